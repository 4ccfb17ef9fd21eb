// Carrying a piece, from the hall or the tray, and turning it by its knob.
import { MathUtils, Quaternion, type Vector2, Vector3 } from "three";
import { geometryOf, type Pose } from "../../viewer/data";
import { make, propose } from "../moves";
import { held, proposal, select, toast, useTool } from "../state";
import type { Gesture, Piece } from "../view";
import { area } from "./camera";
import { pixelIn, pointAt, TAP_PIXELS } from "./picking";

const LIFT_MM = 5;

/** It gives the pose and the gesture for a place on the screen, or nothing where letting go means "never mind". */
type Follow = (pixel: Vector2) => { pose: Pose; gesture: Gesture } | undefined;

/** Follow a pointer until it is let go. A second finger calls the drag off. */
function drag(start: PointerEvent, piece: Piece, follow: Follow, tapped?: () => void): void {
  const listening = new AbortController();
  const on = (
    type: "pointermove" | "pointerup" | "pointercancel" | "pointerdown",
    hear: (event: PointerEvent) => void,
  ) => window.addEventListener(type, hear, { signal: listening.signal, capture: true });
  let gesture: Gesture | undefined;
  let hasMoved = false;
  const putDown = () => {
    held.value = null;
  };
  const callOff = () => {
    listening.abort();
    proposal.value = null;
    putDown();
  };

  on("pointermove", (event) => {
    if (event.pointerId !== start.pointerId) return;
    if (!hasMoved && pixelIn(event).distanceTo(pixelIn(start)) < TAP_PIXELS) return;
    if (!hasMoved) {
      select(piece.name);
      toast.value = null;
    }
    hasMoved = true;
    const next = follow(pixelIn(event));
    gesture = next?.gesture;
    held.value = next ? { ...piece, pose: next.pose } : null;
    if (gesture) propose(gesture, true);
    else proposal.value = null;
  });
  on("pointerup", (event) => {
    if (event.pointerId !== start.pointerId) return;
    listening.abort();
    if (!hasMoved) return tapped?.();
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(50) });
    if (gesture) make(gesture).then(putDown);
    else useTool(null);
  });
  on("pointercancel", callOff);
  on("pointerdown", (event) => event !== start && callOff());
}

export function carry(start: PointerEvent, piece: Piece, height: number, tapped: () => void): void {
  const grip = pointAt(pixelIn(start), height)?.sub(new Vector3().fromArray(piece.pose));
  if (grip) drag(start, piece, (pixel) => over(piece, pointAt(pixel, height)?.sub(grip), piece.pose[2]), tapped);
}

export function carryFromTheTray(start: PointerEvent, piece: Piece): void {
  const geometry = geometryOf(piece.model.mesh);
  geometry.computeBoundingBox();
  const height = -(geometry.boundingBox?.min.z ?? 0);
  const isOverTheHall = ({ x, y }: Vector2) => x < area.peek().right && y < area.peek().bottom;
  drag(start, piece, (pixel) => (isOverTheHall(pixel) ? over(piece, pointAt(pixel), height) : undefined));
}

function over({ name, pose }: Piece, point: Vector3 | null | undefined, height: number): ReturnType<Follow> {
  if (!point) return;
  const [x, y] = [Math.round(10 * point.x) / 10, Math.round(10 * point.y) / 10];
  return {
    pose: [x, y, height + LIFT_MM, ...pose.slice(3)] as Pose,
    gesture: { kind: "drop", piece: name, at: [x, y] },
  };
}

/** It turns in steps of five degrees. */
export function twist(start: PointerEvent, piece: Piece, height: number): void {
  const angleAt = (pixel: Vector2) => {
    const { x, y } = pointAt(pixel, height)?.sub(new Vector3().fromArray(piece.pose)) ?? { x: 1, y: 0 };
    return MathUtils.radToDeg(Math.atan2(y, x));
  };
  const first = angleAt(pixelIn(start));
  drag(start, piece, (pixel) => {
    const degrees = 5 * Math.round((angleAt(pixel) - first) / 5);
    const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), MathUtils.degToRad(degrees));
    const pose = [...piece.pose.slice(0, 3), ...turn.multiply(new Quaternion().fromArray(piece.pose, 3)).toArray()];
    return { pose: pose as Pose, gesture: { kind: "turn", piece: piece.name, degrees } };
  });
}
