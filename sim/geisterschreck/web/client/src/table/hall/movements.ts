// How pieces get from one view to the next: they glide, fall as physics had them fall, or grow and shrink.
import { MathUtils } from "three";
import type { Model, Pose } from "../../viewer/data";
import type { Placed } from "../../viewer/figure";
import { around, mixedPoses, type Track } from "../../viewer/keyframes";
import type { Piece, Stage } from "../view";

const [GLIDE_S, LIFT_S, GROW_S] = [0.45, 0.12, 0.25];
const SLOW_MOTION = 2;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Its keys are a pose and then a scale. */
type Movement = { model: Model; track: Track<number[]>; isLeaving?: boolean };

export class Movements {
  private readonly all = new Map<string, Movement>();

  /** Times are in seconds. */
  head({ pieces, motion }: Stage, now: number): void {
    const isAtOnce = isCalm() || !this.all.size;
    for (const { name, model, pose } of pieces) {
      const [before, last] = [this.all.get(name), [...pose, 1]];
      if (before) before.model = model;
      if (before?.track.keys.at(-1)?.every((number, index) => number === last[index])) continue;
      const [first, fall] = [before ? keyAt(before.track, now) : [...pose, 0], motion?.[name]];
      const track = isAtOnce
        ? { times: [now], keys: [last] }
        : fall && before
          ? falling(first, fall, last, now)
          : { times: [now, now + (before ? GLIDE_S : GROW_S)], keys: [first, last] };
      this.all.set(name, { model, track });
    }
    for (const [name, { model, track, isLeaving }] of this.all) {
      if (isLeaving || pieces.some((piece) => piece.name === name)) continue;
      const first = keyAt(track, now);
      const times = [now, now + (isAtOnce ? 0 : GROW_S)];
      this.all.set(name, { model, track: { times, keys: [first, [...first.slice(0, 7), 0]] }, isLeaving: true });
    }
  }

  hold({ name, model, pose }: Piece, now: number): void {
    this.all.set(name, { model, track: { times: [now], keys: [[...pose, 1]] } });
  }

  placed(now: number): Map<string, Placed> {
    const placed = new Map<string, Placed>();
    for (const [name, { model, track, isLeaving }] of this.all) {
      const key = keyAt(track, now);
      if (isLeaving && !isUnderWay(track, now)) this.all.delete(name);
      else placed.set(name, { model, pose: key.slice(0, 7) as Pose, scale: Math.max(key[7] as number, 0.01) });
    }
    return placed;
  }

  areUnderWay(now: number): boolean {
    return [...this.all.values()].some(({ track }) => isUnderWay(track, now));
  }
}

const isUnderWay = ({ times }: Track<unknown>, now: number) => now < (times.at(-1) as number);

function keyAt(track: Track<number[]>, now: number): number[] {
  const [from, to, done] = around(track, now);
  const eased = track.keys.length === 2 ? MathUtils.smoothstep(done, 0, 1) : done;
  return [...mixedPoses(from, to, eased), MathUtils.lerp(from[7] as number, to[7] as number, eased)];
}

function falling(first: number[], fall: Track<Pose>, last: number[], now: number): Track<number[]> {
  const times = fall.times.map((time) => now + LIFT_S + SLOW_MOTION * time);
  return { times: [now, ...times], keys: [first, ...fall.keys.slice(0, -1).map((pose) => [...pose, 1]), last] };
}
