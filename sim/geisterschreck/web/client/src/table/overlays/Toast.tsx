import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../controls";
import { say } from "../link";
import { toast } from "../state";
import { outlineOf, putBeside } from "./placing";

const AT_A_PIECE_MS = 7000;

/** A message about a piece shows at that piece for a while. Any other stays until it is closed or the user goes on. */
export function Toast() {
  const [element, message] = [useRef<HTMLDivElement>(null), toast.value];
  const outline = message?.piece ? outlineOf(message.piece) : undefined;
  const close = () => {
    toast.value = null;
  };
  useLayoutEffect(() => {
    if (element.current && outline) putBeside(element.current, outline, true);
  });
  useEffect(() => {
    const timer = message?.piece ? setTimeout(close, AT_A_PIECE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [message]);
  if (!message) return null;
  return outline ? (
    <div key="at a piece" ref={element} class="floating remark" role="alert">
      {message.text}
    </div>
  ) : (
    <div key="anywhere" class="toast" role="alert">
      <p>{message.text}</p>
      <Button kind="icon" icon="close" label={say("dismiss")} onClick={close} />
    </div>
  );
}
