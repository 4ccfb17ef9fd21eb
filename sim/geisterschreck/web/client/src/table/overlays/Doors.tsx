import { doorPoint } from "../hall/camera";
import { takesDoors, tapDoor } from "../hall/taps";
import { Icon } from "../icons";
import { say, view } from "../link";
import { held, pieceNamed, selected } from "../state";
import type { Door } from "../view";
import { inPixels, over } from "./placing";

export function Doors() {
  return (
    <div class={held.value ? "doors idle" : "doors"}>
      {view().stage.board.doors.map((door) => (
        <DoorMark key={door.name} door={door} />
      ))}
    </div>
  );
}

/** With a ghost selected, each door shows by an open or a shut eye whether it sees that ghost. */
function DoorMark({ door }: { door: Door }) {
  const { stage, sandbox, game } = view();
  const place = over(doorPoint(door, stage.board));
  if (!place) return null;
  const isChosen = [door.name, door.side].includes(game?.turn?.drafted?.option as string);
  const isCurrent = stage.keyhole?.door === door.name;
  const ghost = pieceNamed(selected.value);
  const sees = ghost?.model.isGhost ? sandbox?.seenByDoor?.[door.name]?.includes(ghost.name) : undefined;
  const classes = ["door", isCurrent && "current", isChosen && "chosen", sees && "sees"].filter(Boolean).join(" ");
  const face = (
    <span>
      {sees === undefined ? isCurrent && <Icon name="keyhole" /> : <Icon name={sees ? "seen" : "hidden"} />}
      {door.short}
    </span>
  );
  if (!takesDoors()) {
    return (
      <div class={classes} style={inPixels(place)} aria-hidden="true">
        {face}
      </div>
    );
  }
  const key = sees === undefined ? "door" : sees ? "door-sees" : "door-does-not-see";
  return (
    <button
      type="button"
      class={classes}
      style={inPixels(place)}
      aria-label={say(key, { door: door.label, ghost: ghost?.label ?? "" })}
      aria-current={isCurrent}
      onClick={() => tapDoor(door)}
    >
      {face}
    </button>
  );
}
