// Laying elements over the hall.
import { Box2, MathUtils, Vector2, Vector3 } from "three";
import { area } from "../hall/camera";
import { frame, pixelOf, viewer } from "../hall/drawing";
import { boxOf } from "../hall/marks";

/** The style that centres an element on a point of the hall, if that is in view. It follows the frames. */
export function over(point: Vector3): { left: number; top: number } | undefined {
  const [pixel, free] = [frame.value ? pixelOf(point) : null, area.value];
  if (!pixel || pixel.x < free.left || pixel.x > free.right || pixel.y < free.top || pixel.y > free.bottom) return;
  return { left: pixel.x - free.left, top: pixel.y - free.top };
}

export const inPixels = ({ left, top }: { left: number; top: number }) => ({ left: `${left}px`, top: `${top}px` });

/** The part of the screen that a piece takes up. It follows the frames. */
export function outlineOf(name: string): Box2 | undefined {
  const figure = frame.value ? viewer?.figures.get(name) : undefined;
  if (!figure) return;
  const { min, max } = boxOf(figure);
  const corners = [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => [x, y, z])));
  return new Box2().setFromPoints(corners.flatMap((corner) => pixelOf(new Vector3().fromArray(corner)) ?? []));
}

const [GAP, DOOR_ROW] = [10, 48];

/** Put an element below a piece, or else above it, clear of the doors if there is room. */
export function putBeside(element: HTMLElement, outline: Box2, prefersAbove = false): void {
  const [free, { offsetWidth: width, offsetHeight: height }] = [area.peek(), element];
  const tops = [outline.max.y + GAP, outline.min.y - GAP - height];
  if (prefersAbove) tops.reverse();
  const fits = (border: number) => (top: number) => top >= free.top + border && top + height <= free.bottom - border;
  const top = tops.find(fits(DOOR_ROW)) ?? tops.find(fits(0)) ?? free.bottom - height - 4;
  const border = MathUtils.clamp((free.width - width) / 2, 0, DOOR_ROW);
  const middle = outline.getCenter(new Vector2()).x;
  element.style.left = `${MathUtils.clamp(middle - width / 2, free.left + border, free.right - border - width)}px`;
  element.style.top = `${top}px`;
}

/** Put an element just outside the hall, over the panel. */
export function putOnThePanel(element: HTMLElement): void {
  const [free, { offsetWidth: width, offsetHeight: height }] = [area.peek(), element];
  const isBeside = free.right < innerWidth - 1;
  element.style.left = `${isBeside ? Math.min(free.right + 4, innerWidth - width - 4) : (innerWidth - width) / 2}px`;
  element.style.top = `${isBeside ? Math.max((free.height - height) / 2, 0) : free.bottom + 4}px`;
}
