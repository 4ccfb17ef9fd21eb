// Fingers and the mouse on the canvas. A piece is carried, the background turns the hall, and at the keyhole the eye moves.
import { effect } from "@preact/signals";
import { MathUtils, type Vector2 } from "three";
import { orbitOn } from "../../viewer/orbit";
import { directionOf } from "../../viewer/shot";
import { view } from "../link";
import { held, relation } from "../state";
import { area, home, LOWEST_IN_A_GAME, magnified, panSpeed, steered } from "./camera";
import { carry } from "./dragging";
import { canvas } from "./drawing";
import { aimEye, eye, moveEye, zoomEye } from "./eye";
import { casterAt, pixelIn, TAP_PIXELS } from "./picking";
import { movableAt, tap } from "./taps";

export function listenToPointers(): void {
  const pointers = new Map<number, Vector2>();
  let tapStart: Vector2 | undefined;

  const orbit = orbitOn(
    canvas,
    () => steered.peek() ?? home.peek(),
    (shot) => {
      if (tapStart || !orbit.enabled) return;
      const { width } = view().stage.board;
      shot.target.clampScalar(0, width).setZ(0);
      steered.value = shot;
    },
  );
  effect(() => {
    const { distance } = home.value;
    const lowest = view().game?.isRunning ? LOWEST_IN_A_GAME : 4;
    Object.assign(orbit, { minDistance: distance / 10, maxDistance: 1.6 * distance, panSpeed: panSpeed.value });
    orbit.maxPolarAngle = MathUtils.degToRad(90 - lowest);
    orbit.enabled = !eye.value;
    orbit.enablePan = !magnified.value;
  });

  // This runs before the orbit's own listener, so that a piece can keep the event from it.
  window.addEventListener(
    "pointerdown",
    (event) => {
      if (event.target !== canvas) return;
      const isFirst = event.isPrimary && event.button === 0;
      const hit = isFirst && !eye.peek() && !relation.peek() ? movableAt(pixelIn(event)) : undefined;
      if (hit) {
        event.stopPropagation();
        carry(event, hit.piece, hit.height, () => tap(pixelIn(event)));
        return;
      }
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, pixelIn(event));
      tapStart = isFirst ? pixelIn(event) : undefined;
    },
    { capture: true },
  );

  window.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pixelIn(event)];
    if (!before) {
      if (event.target === canvas) canvas.style.cursor = eye.peek() ? "move" : movableAt(now) ? "grab" : "";
      return;
    }
    if (tapStart && now.distanceTo(tapStart) < TAP_PIXELS) return;
    tapStart = undefined;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((pixel) => pixel !== now);
    const mmPerPixel = (3 * view().stage.board.eyeShift) / Math.min(area.peek().width, area.peek().height);
    if (other) zoomEye(now.distanceTo(other) / Math.max(before.distanceTo(other), 1));
    else moveEye((now.x - before.x) * mmPerPixel, (before.y - now.y) * mmPerPixel);
  });

  const end = (event: PointerEvent) => {
    const pixel = pointers.delete(event.pointerId) && event.type === "pointerup" ? tapStart : undefined;
    tapStart = undefined;
    if (!pixel) return;
    const { heading, pitch } = directionOf(casterAt(pixel).ray.direction);
    if (eye.peek()) aimEye(heading, pitch);
    else tap(pixel);
  };
  window.addEventListener("pointerup", end);
  window.addEventListener("pointercancel", end);
  canvas.addEventListener("wheel", (event) => zoomEye(Math.exp(-event.deltaY / 500)), { passive: true });
  // Or the browser takes a quick drag for a fling, and the next tap for stopping it.
  const keepFromFlinging = (event: TouchEvent) => {
    const isDragging = held.peek() || (event.target as Element).closest("#hall, .marking button");
    if (isDragging && event.cancelable) event.preventDefault();
  };
  window.addEventListener("touchmove", keepFromFlinging, { passive: false });
  // Or the tap's click would land on a button that the tap has just brought up.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
