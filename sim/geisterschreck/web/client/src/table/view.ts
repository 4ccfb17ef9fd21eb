// What web/views/ sends. The server decides everything; the page only shows it.
import type { Lighting, MeshData, Model, Point, Pose, ShotData } from "../viewer/data";
import type { Track } from "../viewer/keyframes";

export type Place = [number, number];
export type Side = "south" | "west" | "north" | "east";
export type Face = "back" | "front" | "left" | "right" | "top";
export type Relation = "lean" | "on" | "inside" | "under";
export type ToolName = "turn" | "lay" | "put" | "knock" | "nudge" | "leave" | "remove";
/** An action as a record holds it. */
export type Action = { do: string } & Record<string, unknown>;

export type Gesture = { piece: string } & (
  | { kind: "drop"; at?: Place }
  | { kind: "nudge"; by: Place }
  | { kind: "turn" | "tilt"; degrees: number }
  | { kind: "lay"; face: Face | null }
  | { kind: "relate"; relation: Relation; other: string }
  | { kind: "knock"; toward: Side }
  | { kind: "exact"; at: Place; turn: number; tilt: number; face: Face | null }
  | { kind: "merge"; other: string }
  | { kind: "remove" | "leave" }
);

export interface Door {
  name: string;
  label: string;
  short: string;
  side: Side;
  mark: Place;
}

export interface Board {
  width: number;
  field: number;
  eyeShift: number;
  fields: Record<string, Place>;
  doors: Door[];
  sides: Record<Side, string>;
}

export interface Prop {
  model: Model;
  pose: Pose;
}

export interface Piece extends Prop {
  name: string;
  label: string;
}

export interface Handle {
  tools: ToolName[];
  /** The steps to each field that the ghost can reach. */
  fields: Record<string, number>;
  partners: string[];
}

export interface Stage {
  board: Board;
  hotel: { margin: number; scenery: MeshData; fromTheKeyhole: MeshData; lighting: Lighting };
  pieces: Piece[];
  props: Prop[];
  keyhole: { door: string; stand: Prop; shot: ShotData; lighting: Lighting } | null;
  handles: Record<string, Handle>;
  tray: (Piece & { pile: string; count: number })[];
  motion: Record<string, Track<Pose>> | null;
  floor: string | null;
}

export interface Preview {
  pieces: Piece[];
  warnings: string[];
}

export interface Sighting {
  name: string;
  label: string;
  colour: string;
  isSeen: boolean;
  verdict: string;
  reason: string;
  closeUp: ShotData | null;
  path: Point[] | null;
}

export interface Look {
  door: string;
  headline: string;
  ghosts: Sighting[];
  cautions: string[];
}

export interface Answer {
  title: string;
  lines: string[];
  offers: { label: string; lines: string[]; preview: Preview }[];
  heat: { picture: string; colours: string[] } | null;
  hasReport: boolean;
}

/** A photo whose corners are to be confirmed. They are shares of its width and height. */
export interface Unmarked {
  picture: string;
  size: Place;
  corners: Place[];
  areFound: boolean;
  isFurther: boolean;
}

export interface TablePhotos {
  names: string[];
  eyes: Point[];
  most: number;
  taps: Record<string, { photo: number; at: Place }>;
  unmarked: Unmarked | null;
}

/** A piece as a photo's camera sees it. Its lines are SVG paths. */
export interface Outline {
  name: string;
  label: string;
  isGhost: boolean;
  hull: Place[];
  outline: string;
  creases: string;
  hidden: string;
  isInDoubt: boolean;
  state: "sure" | "unsure" | "by-hand";
  about: string;
}

export interface Backdrop {
  number: number;
  picture: string;
  size: Place;
  frame: [number, number, number, number];
  firstField: Place | null;
  pieces: Outline[];
  remarks: string[];
}

export interface Sandbox {
  id: string;
  title: string;
  seenByDoor: Record<string, string[]> | null;
  answer: Answer | null;
  photos: TablePhotos;
}

export interface Scores {
  heading: string;
  players: {
    colour: string;
    paint: string;
    name: string;
    detail: string;
    score: number;
    card: string;
    /** The sizes of the ghosts in the supply, in the hall and out. */
    ghosts: Record<string, string[]>;
  }[];
  midnight: { title: string; effect: string } | null;
  notes: string[];
}

export interface Turn {
  name: string;
  kind: string;
  prompt: string;
  confirm: string | null;
  isHandedIn: boolean;
  drafted: Action | null;
  options: { label: string; answer: Action; isChosen: boolean }[];
  walks: { piece: string | null; label: string }[];
  /** The steps that the deck's cards have. */
  cardSteps: number[];
  asMeasured: boolean;
}

export interface Invitation {
  colour: string;
  name: string;
  isHere: boolean;
  open: { link: string; code: string; secret: string } | null;
}

export interface Game {
  id: string;
  side: Side;
  status: string;
  note: string;
  deciding: string[];
  turn: Turn | null;
  lookLine: number | null;
  hasLook: boolean;
  /** The latest comes first. */
  log: { text: string; isUndone: boolean }[];
  isRunning: boolean;
  isReal: boolean;
  isHost: boolean;
  mayAmend: boolean;
  invitations: Invitation[];
  fault: string | null;
}

export interface Replay {
  title: string;
  moment: number;
  last: number;
  caption: string;
  looks: number[];
}

export interface HouseRules {
  mirror: boolean;
  ghosts_give_cover: boolean;
  eye: "middle" | "any";
}

export interface View {
  language: {
    code: string;
    all: Record<string, string>;
    words: Record<string, string>;
    bots: Record<string, { name: string; about: string }>;
  };
  largestUpload: number;
  isPrivate: boolean;
  box: { colours: { name: string; label: string; paint: string }[]; rules: HouseRules; houseRules: string };
  canUndo: boolean;
  canRedo: boolean;
  work: { label: string; share: number } | null;
  notices: string[];
  document: { title: string; isPicture: boolean } | null;
  stage: Stage;
  look: Look | null;
  scores?: Scores;
  sandbox?: Sandbox;
  game?: Game;
  replay?: Replay;
}

export interface LibraryEntry {
  kind: "hall" | "game" | "record";
  id: string;
  time: number;
  title: string;
  detail: string;
  isOpen: boolean;
  isRunning: boolean;
}
