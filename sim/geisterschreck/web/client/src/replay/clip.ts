// The range that the viewer has marked, and the command for it.
import { clipCommand } from "../viewer/clip";
import type { Shot } from "../viewer/shot";
import { byId } from "./overlays";

const field = byId<HTMLTextAreaElement | null>("command");
let [from, to]: (number | undefined)[] = [];

/** A page without a file behind it has no command. A mark on the wrong side of the other one removes that. */
export function offerClips(now: () => number, changed: () => void): void {
  if (!field) return;
  field.onfocus = () => field.select();
  byId("clip-from").onclick = () => {
    [from, to] = [now(), to !== undefined && to > now() ? to : undefined];
    changed();
  };
  byId("clip-to").onclick = () => {
    [from, to] = [from !== undefined && from < now() ? from : undefined, now() || undefined];
    changed();
  };
}

/** The page may itself be a part of a replay, at another speed. */
export function showCommand(ownShot: Shot | undefined, speed: number): void {
  if (!field) return;
  const { words = "", camera = "", start, end, speed: pace } = field.dataset;
  const inTheWhole = (time: number) => Number(start) + time * Number(pace);
  const range = { from: inTheWhole(from ?? 0), to: to === undefined ? Number(end) : inTheWhole(to) };
  const command = clipCommand(words, { camera: ownShot ?? camera, ...range, speed: speed * Number(pace) });
  if (field.value !== command) field.value = command;
}
