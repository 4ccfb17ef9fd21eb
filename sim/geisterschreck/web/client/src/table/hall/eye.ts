// The eye at the keyhole: where in the hole it is, and where it looks.
import { signal } from "@preact/signals";
import { MathUtils, Vector2, Vector3 } from "three";
import { directionOf, rightOf, type Shot, shotOf, turnBetween } from "../../viewer/shot";
import { view } from "../link";
import type { Place, Sighting } from "../view";

const [NARROWEST, WIDEST] = [0.02, 4];

export interface Eye {
  /** Millimetres right of the keyhole's middle, and above it. */
  shift: Place;
  heading: number;
  pitch: number;
  /** The picture's width at a depth of one. */
  spread: number;
  /** Whether the camera flies there, or follows at once as under a finger. */
  flies: boolean;
}

/** It is null while the hall is seen from outside. */
export const eye = signal<Eye | null>(null);

/** Only a look may be seen through the keyhole, so that nobody tries a view in a game. */
function middle(): Shot | undefined {
  const { look, stage } = view();
  return look && stage.keyhole ? shotOf(stage.keyhole.shot) : undefined;
}

export function shotFrom({ shift, heading, pitch, spread }: Eye): Shot | undefined {
  const shot = middle();
  shot?.target.addScaledVector(rightOf(shot), shift[0]).add(new Vector3(0, 0, shift[1]));
  return shot && { ...shot, heading, pitch, spread };
}

/** Look from the middle, and take in the hall's centre and as many of the ghosts as fit. */
export function lookThrough(): void {
  const [shot, { stage, look }] = [middle(), view()];
  if (!shot) return;
  const turnTo = (point: readonly number[]) =>
    turnBetween(shot.heading, directionOf(new Vector3().fromArray(point).sub(shot.target)).heading);
  const ghosts = stage.pieces.filter((piece) => piece.model.isGhost).map((piece) => piece.pose);
  const glimpses = look?.ghosts.flatMap((ghost) => ghost.path?.slice(1, 2) ?? []) ?? [];
  const turns = [[stage.board.width / 2, stage.board.width / 2, 0], ...ghosts, ...glimpses].map(turnTo);
  const [least, most] = [Math.min(...turns), Math.max(...turns)];
  const spread = 2 * Math.tan(MathUtils.degToRad(MathUtils.clamp(most - least + 30, 70, 125) / 2));
  eye.value = { shift: [0, 0], heading: shot.heading + (least + most) / 2, pitch: 0, spread, flies: true };
}

export function toggleKeyhole(): void {
  if (eye.peek()) eye.value = null;
  else lookThrough();
}

/** Look at what shows of a seen ghost, from the place that sees it; or toward a hidden one. */
export function lookAt({ name, closeUp }: Sighting): void {
  const [shot, ghost] = [middle(), view().stage.pieces.find((piece) => piece.name === name)];
  if (!shot || !ghost) return;
  const toward = directionOf(new Vector3().fromArray(ghost.pose).sub(shot.target));
  const { target, heading, pitch, spread } = closeUp ? shotOf(closeUp) : { ...shot, ...toward, spread: 0.9 };
  const offset = target.clone().sub(shot.target);
  eye.value = { shift: [offset.dot(rightOf(shot)), offset.z], heading, pitch, spread, flies: true };
}

function change(changes: (present: Eye) => Partial<Eye>): void {
  const present = eye.peek();
  if (present) eye.value = { ...present, flies: false, ...changes(present) };
}

export const moveEye = (right: number, up: number) =>
  change(({ shift }) => ({
    shift: new Vector2(shift[0] + right, shift[1] + up).clampLength(0, view().stage.board.eyeShift).toArray(),
  }));

export const centreEye = () => change(() => ({ shift: [0, 0], flies: true }));

export const zoomEye = (factor: number) =>
  change(({ spread }) => ({ spread: MathUtils.clamp(spread / factor, NARROWEST, WIDEST) }));

export function aimEye(heading: number, pitch: number): void {
  const inward = middle()?.heading ?? 0;
  const turn = MathUtils.clamp(turnBetween(inward, heading), -85, 85);
  change(() => ({ heading: inward + turn, pitch: MathUtils.clamp(pitch, -60, 60), flies: true }));
}

/** Turn by a third of the picture. */
export function turnEye(right: number, up: number): void {
  const present = eye.peek();
  if (!present) return;
  const degrees = MathUtils.radToDeg(2 * Math.atan(present.spread / 2)) / 3;
  aimEye(present.heading - right * degrees, present.pitch + up * degrees);
}
