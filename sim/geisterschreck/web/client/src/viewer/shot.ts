// A camera `distance` before a target, as in scene/camera.py. Mixing two shots gives a natural flight.
import { MathUtils, Vector3 } from "three";
import type { ShotData } from "./data";

export interface Shot {
  target: Vector3;
  distance: number;
  /** Degrees anticlockwise from east. */
  heading: number;
  /** Degrees upward. */
  pitch: number;
  /** The picture's height at a depth of one. */
  spread: number;
}

export function shotOf([x, y, z, distance, heading, pitch, spread]: ShotData): Shot {
  return { target: new Vector3(x, y, z), distance, heading, pitch, spread };
}

export function forwardOf({ heading, pitch }: Shot): Vector3 {
  const [around, up] = [MathUtils.degToRad(heading), MathUtils.degToRad(pitch)];
  return new Vector3(Math.cos(around) * Math.cos(up), Math.sin(around) * Math.cos(up), Math.sin(up));
}

export function rightOf({ heading }: Shot): Vector3 {
  return new Vector3(Math.sin(MathUtils.degToRad(heading)), -Math.cos(MathUtils.degToRad(heading)), 0);
}

export const eyeOf = (shot: Shot) => shot.target.clone().addScaledVector(forwardOf(shot), -shot.distance);

export function directionOf({ x, y, z }: Vector3): { heading: number; pitch: number } {
  return { heading: MathUtils.radToDeg(Math.atan2(y, x)), pitch: MathUtils.radToDeg(Math.atan2(z, Math.hypot(x, y))) };
}

/** The turn from one heading to another, the shorter way round. */
export const turnBetween = (from: number, to: number) => MathUtils.euclideanModulo(to - from + 180, 360) - 180;

export function mixedShots(from: Shot, to: Shot, done: number): Shot {
  const mixed = (key: Exclude<keyof Shot, "target">) => MathUtils.lerp(from[key], to[key], done);
  return {
    target: from.target.clone().lerp(to.target, done),
    distance: mixed("distance"),
    heading: mixed("heading"),
    pitch: mixed("pitch"),
    spread: mixed("spread"),
  };
}
