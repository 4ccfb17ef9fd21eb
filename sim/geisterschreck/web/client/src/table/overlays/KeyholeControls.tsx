import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls";
import { centreEye, eye, turnEye, zoomEye } from "../hall/eye";
import { call, say, view } from "../link";

const REST_MS = 120;

export function KeyholeControls() {
  const [right, up] = eye.value?.shift ?? [0, 0];
  const [{ stage, sandbox }, isCentred] = [view(), Math.hypot(right, up) < 0.005];
  const [peek, setPeek] = useState("");
  useEffect(() => {
    let isCurrent = true;
    const ask = () => call<string>("peek", { shift: [right, up] }).then((text) => isCurrent && setPeek(text));
    const timer = sandbox && !isCentred ? setTimeout(() => ask().catch(() => {}), REST_MS) : undefined;
    setPeek("");
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [right, up, stage.pieces]);
  const share = 13 / (stage.board.eyeShift || 1);
  return (
    <div class="keyhole">
      <p role="status">{isCentred ? say("keyhole-hint") : sandbox ? peek || "…" : say("eye-is-shifted")}</p>
      <div class="buttons">
        <Button kind="icon" icon="minus" label={say("zoom-out")} onClick={() => zoomEye(1 / 1.5)} />
        <Button kind="icon" icon="back" label={say("look-left")} onClick={() => turnEye(-1, 0)} />
        <button
          type="button"
          class="hole"
          aria-label={say("centre-the-eye")}
          title={say("centre-the-eye")}
          onClick={centreEye}
        >
          <i style={{ translate: `${share * right}px ${-share * up}px` }} />
        </button>
        <Button kind="icon" icon="onward" label={say("look-right")} onClick={() => turnEye(1, 0)} />
        <Button kind="icon" icon="plus" label={say("zoom-in")} onClick={() => zoomEye(1.5)} />
      </div>
    </div>
  );
}
