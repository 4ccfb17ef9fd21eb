import { carryFromTheTray } from "../hall/dragging";
import { eye } from "../hall/eye";
import { thumbnailOf } from "../hall/thumbnails";
import { say, view } from "../link";
import { make } from "../moves";
import { select, selected } from "../state";
import type { Piece } from "../view";

/** A piece is dragged into the hall, or tapped to find a place by itself. In a game, a tapped ghost waits for its field. */
export function Tray() {
  const { stage, game } = view();
  const take = async ({ name, model }: Piece) => {
    eye.value = null;
    if ((game && model.isGhost) || (await make({ kind: "drop", piece: name }))) select(name);
  };
  return stage.tray.length ? (
    <div class="tray" role="toolbar" aria-label={say("tray")}>
      {stage.tray.map((piece) => (
        <button
          key={piece.name}
          type="button"
          aria-label={say("in-the-tray", { piece: piece.label })}
          aria-pressed={piece.name === selected.value}
          onPointerDown={(event) => event.button === 0 && !eye.value && carryFromTheTray(event, piece)}
          onClick={() => take(piece)}
        >
          <img src={thumbnailOf(piece.model)} alt="" draggable={false} />
          <span>{piece.pile}</span>
          {piece.count > 1 && <b>{piece.count}</b>}
        </button>
      ))}
    </div>
  ) : null;
}
