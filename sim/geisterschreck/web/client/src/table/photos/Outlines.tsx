import { view } from "../link";
import type { Backdrop, Outline, Place } from "../view";
import { Tag } from "./Surface";

interface OutlinesProps {
  backdrop: Backdrop;
  unit: number;
  chosen?: string;
  /** The piece that is being dragged, or is waiting to snap. */
  held?: { name: string; by: Place };
  /** The next tap says where a piece is, so nothing can be dragged. */
  isTapping: boolean;
}

/** A photo with the hall's pieces as its camera sees them, and the taps that wait to be fitted. */
export function Outlines({ backdrop, unit, chosen, held, isTapping }: OutlinesProps) {
  const { stage, sandbox } = view();
  const [width, height] = backdrop.size;
  const waiting = stage.pieces.length ? [] : stage.tray;
  // The chosen piece must be within reach wherever it is, and a small ghost wherever it shows.
  const rank = ({ name, isGhost, outline, hidden }: Outline) =>
    name === chosen ? 2 : !isGhost ? 0 : 3 * outline.length > hidden.length ? 1 : -1;
  return (
    <>
      <image href={backdrop.picture} width={width} height={height} />
      {backdrop.firstField && (
        <Tag at={backdrop.firstField} unit={unit}>
          A1
        </Tag>
      )}
      {[...backdrop.pieces]
        .sort((one, other) => rank(one) - rank(other))
        .map(({ name, hull, outline, creases, hidden, state, isGhost }) => (
          <g
            key={name}
            class={`outline ${name === chosen ? "chosen" : ""} ${state}`}
            transform={held?.name === name ? `translate(${held.by})` : undefined}
          >
            <polygon points={hull.join(" ")} data-grip={isTapping ? undefined : name} />
            <path class="halo" d={outline} />
            <path class="creases" d={creases} />
            {(isGhost || name === chosen) && <path class="hidden" d={hidden} />}
            <path d={outline} />
          </g>
        ))}
      {waiting.map(({ name, label }) => {
        const tap = sandbox?.photos.taps[name];
        return (
          tap?.photo === backdrop.number && (
            <g key={name}>
              <circle class="pin" cx={tap.at[0]} cy={tap.at[1]} r={5 * unit} />
              <Tag at={tap.at} unit={unit} below={17}>
                {label}
              </Tag>
            </g>
          )
        );
      })}
    </>
  );
}
