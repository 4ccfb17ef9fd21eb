import { useEffect, useRef, useState } from "preact/hooks";
import { clipCommand } from "../../viewer/clip";
import { Button, Switch } from "../controls";
import { presentShot } from "../hall/camera";
import { eye } from "../hall/eye";
import { call, say } from "../link";
import type { Replay } from "../view";

interface Cut {
  words: string;
  from: number;
  to?: number;
}

/** The command for a video of the marked moments, as the hall is seen just now. */
export function Clip({ replay: { moment, last: end } }: { replay: Replay }) {
  const [[first, last], setRange] = useState([0, end]);
  const [isAutomatic, setAutomatic] = useState(false);
  const [cut, setCut] = useState<Cut | string>("");
  useEffect(() => {
    call<Cut>("cut", { first, last }).then(setCut, (refusal: Error) => setCut(refusal.message));
  }, [first, last, say("clip")]);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.scrollIntoView({ block: "nearest" }), []);
  const camera = isAutomatic ? "director" : eye.value ? "keyhole" : presentShot.value;
  return (
    <section class="clip" aria-label={say("clip")}>
      <div class="questions">
        <Button label={say("clip-from")} onClick={() => setRange([moment, last < moment ? end : last])} />
        <Button label={say("clip-to")} onClick={() => setRange([first > moment ? 0 : first, moment])} />
      </div>
      <textarea
        ref={field}
        readOnly
        rows={3}
        aria-label={say("clip-command")}
        value={typeof cut === "string" ? cut : clipCommand(cut.words, { ...cut, camera })}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Switch label={say("clip-automatic")} isOn={isAutomatic} onChange={setAutomatic} />
      <p class="hint">{say("clip-hint")}</p>
    </section>
  );
}
