// Where the camera wants to be. The canvas fills the screen, and the hall is framed in the part that panels leave free.
import { computed, signal } from "@preact/signals";
import { Box2, MathUtils, Vector2, Vector3 } from "three";
import { eyeOf, forwardOf, rightOf, type Shot } from "../../viewer/shot";
import type { Framing } from "../../viewer/viewer";
import { view } from "../link";
import type { Board, Door, Place, Side } from "../view";
import { eye, shotFrom } from "./eye";

export interface Aim {
  shot: Shot;
  framing: Framing;
}

/** Anticlockwise from east, as headings are. */
const COMPASS: { side: Side; way: Place }[] = [
  { side: "east", way: [1, 0] },
  { side: "north", way: [0, 1] },
  { side: "west", way: [-1, 0] },
  { side: "south", way: [0, -1] },
];
const SPREAD = 0.45;
const HALF_A_BUTTON = 23;
/** With a long lens, this keeps a game's camera at least 35° above every corner. */
export const LOWEST_IN_A_GAME = 48;

/** The free part of the screen. */
export const area = signal(new DOMRect(0, 0, 1, 1));
export const isFromAbove = signal(false);
/** The shot that the user has turned or zoomed to. Its distance stands for the zoom: the camera never comes closer. */
export const steered = signal<Shot | null>(null);
/** A point to magnify. */
export const magnified = signal<Vector3 | null>(null);

const quarterOf = (side: Side) => COMPASS.findIndex((each) => each.side === side);

export function doorPoint({ mark, side }: Door, board: Board): Vector3 {
  const [east, north] = (COMPASS[quarterOf(side)] as (typeof COMPASS)[0]).way;
  return new Vector3(mark[0] + 0.44 * board.field * east, mark[1] + 0.44 * board.field * north, 0);
}

/** On a small screen the view is steep, so that the doors lie a finger's width apart. */
export const home = computed<Shot>(() => {
  const { stage, game } = view();
  const { width } = stage.board;
  const isSmall = Math.min(area.value.width, area.value.height) < 520;
  return {
    target: new Vector3(width / 2, width / 2, 0),
    distance: (isSmall ? 10 : 4.3) * width,
    heading: 90 * quarterOf(game?.side ?? "south") + 180,
    pitch: isFromAbove.value ? -89.9 : isSmall ? -69 : -52,
    spread: SPREAD,
  };
});

/** All doors fit, and on a large screen the far wall too. */
const homeFraming = computed<Framing>(() => {
  const [shot, { board, hotel }, free] = [home.value, view().stage, area.value];
  const [forward, right] = [forwardOf(shot), rightOf(shot)];
  const [up, ahead] = [right.clone().cross(forward), forward.clone().setZ(0).normalize()];
  const points = board.doors.map((door) => doorPoint(door, board));
  const wall = shot.target.clone().addScaledVector(ahead, board.width / 2 + hotel.margin);
  if (shot.pitch > -60) points.push(wall.setZ(1.7 * board.field));
  const box = new Box2().setFromPoints(
    points.map((point) => {
      const offset = point.sub(eyeOf(shot));
      return new Vector2(offset.dot(right), offset.dot(up)).divideScalar(offset.dot(forward));
    }),
  );
  const [size, centre] = [box.getSize(new Vector2()), box.getCenter(new Vector2())];
  const border = 2 * HALF_A_BUTTON + (shot.pitch > -60 ? 40 : 0);
  const scale = Math.max(Math.min((free.width - border) / size.x, (free.height - border) / size.y), 1);
  const [x, y] = [free.x + free.width / 2 - scale * centre.x, free.y + free.height / 2 + scale * centre.y];
  return { x, y, height: scale * SPREAD };
});

/** The orbit reckons with a lens of 40° over the whole canvas. At this speed, the floor follows the fingers. */
export const panSpeed = computed(() => (SPREAD * innerHeight) / homeFraming.value.height / (2 * Math.tan(Math.PI / 9)));

export const wanted = computed<Aim>(() => {
  const [free, fromTheKeyhole] = [area.value, eye.value && shotFrom(eye.value)];
  const middle = { x: free.x + free.width / 2, y: free.y + free.height / 2 };
  if (fromTheKeyhole) return { shot: fromTheKeyhole, framing: { ...middle, height: free.width } };
  const [shot, { distance }] = [steered.value ?? home.value, home.value];
  const spread = (SPREAD * shot.distance) / distance;
  if (!magnified.value) return { shot: { ...shot, distance, spread }, framing: homeFraming.value };
  return {
    shot: { ...shot, target: magnified.value, distance, spread: Math.min(spread, SPREAD / 2.5) },
    framing: { ...homeFraming.value, x: middle.x, y: free.y + 0.38 * free.height },
  };
});

/** What the free part of the screen shows, as a shot for a video. */
export const presentShot = computed<Shot>(() => {
  const [{ shot, framing }, free] = [wanted.value, area.value];
  const [pixel, right] = [shot.spread / framing.height, rightOf(shot)];
  const offset = right.clone().multiplyScalar(free.x + free.width / 2 - framing.x);
  offset.addScaledVector(right.cross(forwardOf(shot)), framing.y - free.y - free.height / 2);
  const target = shot.target.clone().addScaledVector(offset, pixel * shot.distance);
  return { ...shot, target, spread: pixel * Math.min(free.width, free.height) };
});

/** The side of the hall that lies most nearly up (0), left (1), down (2) or right (3) on the screen. */
export function compassOf(arrow: number): { side: Side; way: Place } {
  const quarters = Math.round((steered.value ?? home.value).heading / 90) + arrow;
  return COMPASS[MathUtils.euclideanModulo(quarters, 4)] as (typeof COMPASS)[0];
}
