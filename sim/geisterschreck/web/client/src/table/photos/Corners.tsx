import { useState } from "preact/hooks";
import { Matrix3, Vector3 } from "three";
import { Button } from "../controls";
import { say, view } from "../link";
import { Work } from "../panels/Work";
import { Sheet } from "../sheets/Sheet";
import { act } from "../state";
import type { Place, Unmarked } from "../view";
import { type Frame, Surface, Tag } from "./Surface";

const KEYS: Record<string, Place> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [RING_PIXELS, LOUPE_PIXELS, MAGNIFICATION] = [22, 60, 3];

/** The user confirms the corners, and says which is A1's. The grid between them shows whether they are right. */
export function Corners({ photo }: { photo: Unmarked }) {
  const [width, height] = photo.size;
  const [corners, setCorners] = useState(photo.corners.map(([x, y]): Place => [x * width, y * height]));
  const [first, setFirst] = useState(photo.isFurther && photo.areFound ? 0 : undefined);
  const [held, setHeld] = useState<{ index: number; by: Place }>();
  const shifted = (index: number, [right, down]: Place) =>
    corners.map(([x, y], each): Place => (each === index ? [x + right, y + down] : [x, y]));
  const shown = held ? shifted(held.index, held.by) : corners;
  const inOrder = shown.map((_, index) => shown[(index + (first ?? 0)) % 4] as Place);

  const drop = (grip: string, by?: Place) => {
    if (by) setCorners(shifted(Number(grip), by));
    setHeld(undefined);
  };
  const press = (index: number) => (event: KeyboardEvent) => {
    const [way, stride] = [KEYS[event.key], (event.shiftKey ? 0.001 : 0.01) * width];
    if (way) setCorners(shifted(index, [stride * way[0], stride * way[1]]));
    else if (["Enter", " "].includes(event.key)) setFirst(index);
    else return;
    event.preventDefault();
  };
  const confirm = (withoutLines: boolean) => () =>
    act("confirm-corners", { corners: inOrder.map(([x, y]) => [x / width, y / height]), corners_only: withoutLines });
  const hint = !photo.areFound ? "corners-not-found" : photo.isFurther ? "corners-of-a-further" : "corners-found";
  const isStuck = first === undefined || !!view().work;
  const footer = (
    <>
      {view().notices.length > 0 && <Button label={say("corners-only")} isDisabled={isStuck} onClick={confirm(true)} />}
      <Button
        kind="primary"
        label={say(first === undefined ? "say-which-is-a1" : "corners-are-right")}
        isDisabled={isStuck}
        onClick={confirm(false)}
      />
    </>
  );
  const picture = <image href={photo.picture} width={width} height={height} />;
  return (
    <Sheet title={say("mark-corners")} isFull onClose={() => act("drop-unmarked-photo")} footer={footer}>
      <p class="hint">{say(hint)}</p>
      <Surface
        label={say("the-photo")}
        frame={photo.areFound ? around(photo) : [0, 0, width, height]}
        onTap={(_, grip) => grip && setFirst(Number(grip))}
        onDrag={(grip, by) => setHeld({ index: Number(grip), by })}
        onDrop={drop}
      >
        {(unit) => (
          <>
            {picture}
            <Grid corners={inOrder} unit={unit} isNamed={first !== undefined} />
            {shown.map(([x, y], index) => (
              // biome-ignore lint/a11y/useSemanticElements: SVG has no button
              <circle
                key={index}
                class="ring"
                role="button"
                tabindex={0}
                aria-label={say("corner", { number: index + 1 })}
                aria-pressed={index === first}
                data-grip={index}
                cx={x}
                cy={y}
                r={RING_PIXELS * unit}
                onKeyDown={press(index)}
              />
            ))}
            {held && (
              <Loupe at={shown[held.index] as Place} unit={unit}>
                {picture}
              </Loupe>
            )}
          </>
        )}
      </Surface>
      <Work />
    </Sheet>
  );
}

function around({ corners, size: [width, height] }: Unmarked): Frame {
  const [xs, ys] = [corners.map(([x]) => x * width), corners.map(([, y]) => y * height)];
  const rim = 0.09 * (Math.max(...xs) - Math.min(...xs));
  return [Math.min(...xs) - rim, Math.min(...ys) - rim, Math.max(...xs) + rim, Math.max(...ys) + rim];
}

function Grid({ corners, unit, isNamed }: { corners: Place[]; unit: number; isNamed: boolean }) {
  const { width, field, sides } = view().stage.board;
  const [count, at] = [Math.round(width / field), perspectiveOf(corners)];
  const steps = Array.from({ length: count + 1 }, (_, step) => step / count);
  const names: [string, Place][] = [
    ["A1", at(0.5 / count, 0.5 / count)],
    [sides.south, at(0.5, -0.07)],
    [sides.north, at(0.5, 1.09)],
  ];
  return (
    <>
      <path
        class="grid"
        d={steps.map((step) => `M${at(step, 0)}L${at(step, 1)}M${at(0, step)}L${at(1, step)}`).join("")}
      />
      {isNamed &&
        names.map(([name, place]) => (
          <Tag key={name} at={place} unit={unit}>
            {name}
          </Tag>
        ))}
    </>
  );
}

/** The map from shares of the hall's width, eastward and northward, to the picture. */
function perspectiveOf(corners: Place[]): (east: number, north: number) => Place {
  const [a, b, c, d] = corners.map(([x, y]) => new Vector3(x, y, 1)) as [Vector3, Vector3, Vector3, Vector3];
  const three = new Matrix3().fromArray([...a, ...b, ...d]);
  const weights = c.clone().applyMatrix3(three.clone().invert());
  return (east, north) => {
    const { x, y, z } = new Vector3(east + north - 1, east, north).multiply(weights).applyMatrix3(three);
    return z ? [x / z, y / z] : [0, 0];
  };
}

/** It shows what is under the finger, above the finger. */
function Loupe({ at: [x, y], unit, children }: { at: Place; unit: number; children: preact.ComponentChildren }) {
  return (
    <g class="loupe" transform={`translate(${x} ${y - 1.8 * LOUPE_PIXELS * unit}) scale(${unit})`}>
      <clipPath id="loupe">
        <circle r={LOUPE_PIXELS} />
      </clipPath>
      <g clip-path="url(#loupe)">
        <g transform={`scale(${MAGNIFICATION / unit}) translate(${-x} ${-y})`}>{children}</g>
      </g>
      <circle r={LOUPE_PIXELS} />
      <path d="M-14 0H14M0 -14V14" />
    </g>
  );
}
