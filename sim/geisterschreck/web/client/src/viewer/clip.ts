// The command that makes a video of what the viewer shows.
import { MathUtils } from "three";
import { eyeOf, type Shot } from "./shot";

export interface Clip {
  /** A camera's name, or a shot. */
  camera: string | Shot;
  from?: number;
  to?: number;
  speed?: number;
}

const rounded = (value: number, digits: number) => String(Number(value.toFixed(digits)));

function cameraWord(shot: Shot): string {
  const lens = MathUtils.clamp(MathUtils.radToDeg(2 * Math.atan(shot.spread / 2)), 1, 150);
  return [...eyeOf(shot), ...shot.target, lens].map((value) => rounded(value, 1)).join();
}

/** `words` come from replay/command.py, quoted for a shell. What is added here needs no quotes. */
export function clipCommand(words: string, { camera, from, to, speed = 1 }: Clip): string {
  const flags = {
    camera: typeof camera === "string" ? camera !== "director" && camera : cameraWord(camera),
    from: from && rounded(from, 2),
    to: to && rounded(to, 2),
    speed: speed !== 1 && rounded(speed, 3),
  };
  return [words, ...Object.entries(flags).flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []))].join(" ");
}
