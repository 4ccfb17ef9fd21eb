import { MathUtils, Quaternion } from "three";
import type { Pose } from "./data";

/** A value over time. The first and the last keyframe hold before and after them. */
export interface Track<Key> {
  times: number[];
  keys: Key[];
}

/** The keyframes before and after a time, and how much of the way is done. */
export function around<Key>({ times, keys }: Track<Key>, time: number): [Key, Key, number] {
  const after = times.findIndex((each) => each > time);
  const [first, last] = after > 0 ? [after - 1, after] : [after, after];
  const done = after > 0 ? MathUtils.inverseLerp(times[first] as number, times[last] as number, time) : 0;
  return [keys.at(first) as Key, keys.at(last) as Key, done];
}

export function mixedPoses(from: readonly number[], to: readonly number[], done: number): Pose {
  const centre = [0, 1, 2].map((axis) => MathUtils.lerp(from[axis] as number, to[axis] as number, done));
  const rotation = new Quaternion().fromArray(from, 3).slerp(new Quaternion().fromArray(to, 3), done);
  return [...centre, ...rotation.toArray()] as Pose;
}
