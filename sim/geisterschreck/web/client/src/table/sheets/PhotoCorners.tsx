import { useRef, useState } from "preact/hooks";
import { MathUtils } from "three";
import { Button } from "../controls";
import { say } from "../link";
import { act } from "../state";
import { isForANewHall } from "../uploads";
import type { Place } from "../view";
import { Sheet } from "./Sheet";

const CORNERS = ["south-west", "south-east", "north-east", "north-west"];
const KEYS: Record<string, Place> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [LOUPE_PIXELS, MAGNIFICATION] = [120, 4];

/** The marks are shares of the photo's width and height. A loupe shows what is under the finger. */
export function PhotoCorners({ photo }: { photo: string }) {
  const picture = useRef<HTMLImageElement>(null);
  const [marks, setMarks] = useState<Place[]>([
    [0.15, 0.85],
    [0.85, 0.85],
    [0.85, 0.15],
    [0.15, 0.15],
  ]);
  const [active, setActive] = useState<number>();
  const { width = 1, height = 1 } = picture.current ?? {};
  const shift = (index: number, right: number, down: number) => {
    const within = (share: number) => MathUtils.clamp(share, 0, 1);
    setActive(index);
    setMarks((all) => all.map(([x, y], each) => (each === index ? [within(x + right), within(y + down)] : [x, y])));
  };
  const drag = (index: number) => (start: PointerEvent) => {
    const element = start.currentTarget as HTMLElement;
    let last = start;
    setActive(index);
    element.setPointerCapture(start.pointerId);
    element.onpointermove = (event) => {
      const { width, height } = picture.current as HTMLImageElement;
      shift(index, (event.clientX - last.clientX) / width, (event.clientY - last.clientY) / height);
      last = event;
    };
    element.onlostpointercapture = () => {
      element.onpointermove = null;
    };
  };
  const press = (index: number) => (event: KeyboardEvent) => {
    const [way, stride] = [KEYS[event.key], event.shiftKey ? 0.001 : 0.01];
    if (!way) return;
    event.preventDefault();
    shift(index, stride * way[0], stride * way[1]);
  };
  const magnified = marks[active ?? -1];
  const footer = (
    <>
      <Button
        icon="left"
        label={say("turn-the-names")}
        onClick={() => setMarks([...marks.slice(1), ...marks.slice(0, 1)])}
      />
      <Button
        kind="primary"
        label={say("lay-photo")}
        onClick={() => act("lay-photo", { corners: marks, in_a_new_hall: isForANewHall })}
      />
    </>
  );
  return (
    <Sheet title={say("mark-corners")} isFull onClose={() => act("drop-unmarked-photo")} footer={footer}>
      <p class="hint">{say("corners-hint")}</p>
      <div class="marking">
        <img ref={picture} src={photo} alt={say("the-photo")} draggable={false} />
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={marks.join(" ")} />
        </svg>
        {marks.map(([x, y], index) => (
          <button
            key={index}
            type="button"
            style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
            onPointerDown={drag(index)}
            onKeyDown={press(index)}
          >
            <span>{say(`corner-${CORNERS[index]}`)}</span>
          </button>
        ))}
        {magnified && (
          <i
            style={{
              backgroundImage: `url(${photo})`,
              backgroundSize: `${MAGNIFICATION * width}px`,
              backgroundPosition: `${LOUPE_PIXELS / 2 - MAGNIFICATION * width * magnified[0]}px ${LOUPE_PIXELS / 2 - MAGNIFICATION * height * magnified[1]}px`,
            }}
          />
        )}
      </div>
    </Sheet>
  );
}
