import { Button } from "../controls";
import { say } from "../link";
import { act } from "../state";
import type { Outline } from "../view";

const TURN_DEGREES = { snapping: 30, byHand: 5 };

interface OutlineToolsProps {
  outline: Outline;
  photo: number;
  snaps: boolean;
  setSnaps: (snaps: boolean) => void;
  onLeftOut: () => void;
}

export function OutlineTools({ outline, photo, snaps, setSnaps, onLeftOut }: OutlineToolsProps) {
  const [piece, step] = [outline.name, snaps ? TURN_DEGREES.snapping : TURN_DEGREES.byHand];
  const turn = (degrees: number) => () => act("turn-outline", { piece, photo, degrees, snaps });
  const leaveOut = () => {
    onLeftOut();
    act("leave-out", { piece });
  };
  return (
    <>
      <div class="buttons">
        <Button kind="icon" icon="left" label={say("turn-to-the-left", { degrees: step })} onClick={turn(step)} />
        <Button kind="icon" icon="right" label={say("turn-to-the-right", { degrees: step })} onClick={turn(-step)} />
        {!outline.isGhost && (
          <Button kind="tile" icon="turn" short="180°" label={say("turn-round")} onClick={turn(180)} />
        )}
        <Button kind="icon" icon="remove" label={say("leave-out")} onClick={leaveOut} />
        <Button kind="tile" icon="magnet" label={say("snap")} isPressed={snaps} onClick={() => setSnaps(!snaps)} />
        {outline.isInDoubt && (
          <Button
            kind="tile"
            icon="check"
            label={say("it-is-right")}
            onClick={() => act("confirm-outline", { piece })}
          />
        )}
      </div>
      <p role="status">
        <small>{outline.about}</small>
      </p>
    </>
  );
}
