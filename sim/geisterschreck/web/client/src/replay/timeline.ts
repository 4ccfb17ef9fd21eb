// What replay/outputs/web_page.py puts into the page.
import { bytesOf, type Colour, type Lighting, type MeshData, type Model, type ShotData } from "../viewer/data";
import type { Track } from "../viewer/keyframes";

export interface MidnightCard {
  title: string;
  effect: string;
}

export type Card =
  | ({ kind: "MidnightCard" } & MidnightCard)
  | { kind: "MovementCard"; colour: Colour; steps: number; steps_word: string; furniture: [string, string][] }
  | { kind: "Dice"; rolls: [Colour, number][] }
  | { kind: "Banner"; headline: string; detail: string; remark: string }
  | { kind: "DotMap"; label: string; dots: { x: number; y: number; is_lit: boolean }[]; ringed: number | null };

export interface Seat {
  name: string;
  colour: Colour;
  detail: string;
  score: number;
  ghosts: [string, string][];
  is_active: boolean;
}

export interface Overlay {
  title: string;
  heading: string;
  seats: Seat[];
  midnight: MidnightCard | null;
  caption: string;
  caption_colour: Colour | null;
  card: Card | null;
  marked: string[];
  warnings: string[];
}

export interface Timeline {
  scenery: MeshData;
  lighting: Lighting;
  /** An actor's keyframe is a pose, then a scale. */
  actors: { name: string; model: Model; track: Track<number[]>; obstructs: boolean }[];
  shots: Track<ShotData>;
  overview: ShotData;
  overlays: Track<Overlay>;
  atTheKeyhole: number;
  nearTheKeyhole: number;
  narrowest: number;
}

export function unpacked(base64: string): Promise<Timeline> {
  return new Response(new Blob([bytesOf(base64)]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
