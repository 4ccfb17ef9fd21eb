import { thumbnailOf } from "../hall/thumbnails";
import { Icon } from "../icons";
import { say, view } from "../link";
import { pieceNamed } from "../state";
import type { Backdrop, TablePhotos } from "../view";

interface NamesProps {
  backdrop?: Backdrop;
  photos: TablePhotos;
  chosen?: string;
  pick: (name: string | null) => void;
}

/** Ghosts need no tap, so they are offered only once the fit may have missed one. */
export function Names({ backdrop, photos, chosen, pick }: NamesProps) {
  const { pieces, tray } = view().stage;
  const spare = tray
    .filter((piece) => pieces.length || !piece.model.isGhost)
    .map((each) => ({ ...each, label: each.pile }));
  const isUnsure = (name: string) => !!backdrop?.pieces.find((each) => each.name === name)?.doubts.length;
  return (
    <div class="tray" role="toolbar" aria-label={say("the-pieces")}>
      {[...pieces, ...spare].map(({ name, label, model }) => (
        <button
          key={name}
          type="button"
          class={pieces.length && !pieceNamed(name) ? "spare" : ""}
          aria-pressed={name === chosen}
          onClick={() => pick(name === chosen && pieces.length ? null : name)}
        >
          <img src={thumbnailOf(model)} alt="" draggable={false} />
          <span>{label}</span>
          {(pieces.length > 0 || photos.taps[name]) && (
            <b class={isUnsure(name) ? "unsure" : ""}>
              <Icon name={isUnsure(name) ? "warning" : pieces.length && !pieceNamed(name) ? "plus" : "check"} />
            </b>
          )}
        </button>
      ))}
    </div>
  );
}
