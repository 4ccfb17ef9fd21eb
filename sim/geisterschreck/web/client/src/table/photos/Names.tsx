import { useEffect, useRef } from "preact/hooks";
import { thumbnailOf } from "../hall/thumbnails";
import { Icon } from "../icons";
import { say, view } from "../link";
import type { Backdrop, TablePhotos } from "../view";

const BADGES = { sure: "check", unsure: "warning", "by-hand": "pencil", spare: "plus" } as const;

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
  const strip = useRef<HTMLDivElement>(null);
  useEffect(() => {
    strip.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  const stateOf = (name: string) =>
    pieces.length
      ? (backdrop?.pieces.find((each) => each.name === name)?.state ?? "spare")
      : photos.taps[name] && "sure";
  return (
    <div ref={strip} class="tray" role="toolbar" aria-label={say("the-pieces")}>
      {[...pieces, ...spare].map(({ name, label, model }) => {
        const state = stateOf(name);
        return (
          <button
            key={name}
            type="button"
            aria-pressed={name === chosen}
            onClick={() => pick(name === chosen && pieces.length ? null : name)}
          >
            <img src={thumbnailOf(model)} alt="" draggable={false} />
            <span>{label}</span>
            {state && (
              <b class={state}>
                <Icon name={BADGES[state]} />
              </b>
            )}
          </button>
        );
      })}
    </div>
  );
}
