import { Button, Row, Switch } from "../controls";
import { say } from "../link";
import { act } from "../state";
import type { Outline } from "../view";

const TURN_DEGREES = { snapping: 30, byHand: 5 };

interface OutlineToolsProps {
  outline: Outline;
  photo: number;
  snaps: boolean;
  setSnaps: (snaps: boolean) => void;
}

export function OutlineTools({
  outline: { name, label, doubts, tolerance, isGhost },
  photo,
  snaps,
  setSnaps,
}: OutlineToolsProps) {
  const step = snaps ? TURN_DEGREES.snapping : TURN_DEGREES.byHand;
  const turn = (degrees: number) => () => act("turn-outline", { piece: name, photo, degrees, snaps });
  return (
    <>
      <Row>
        <Button kind="icon" icon="left" label={say("turn-to-the-left", { degrees: step })} onClick={turn(step)} />
        <Button kind="icon" icon="right" label={say("turn-to-the-right", { degrees: step })} onClick={turn(-step)} />
        {!isGhost && <Button short="180°" label={say("turn-round")} onClick={turn(180)} />}
        <Button kind="icon" icon="remove" label={say("leave-out")} onClick={() => act("leave-out", { piece: name })} />
        {doubts.length > 0 && <Button kind="icon" icon="check" label={say("it-is-right")} onClick={turn(0)} />}
        <Switch label={say("snap")} isOn={snaps} onChange={setSnaps} />
      </Row>
      <p role="status">
        <small>{doubts.join(" ") || `${label}: ${tolerance}`}</small>
      </p>
    </>
  );
}
