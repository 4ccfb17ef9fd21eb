// Draws the hall whenever something in it has changed, and for as long as something moves.
import { effect, signal, untracked } from "@preact/signals";
import { MathUtils, type Vector2, type Vector3 } from "three";
import { mixedShots, turnBetween } from "../../viewer/shot";
import { Viewer } from "../../viewer/viewer";
import { view } from "../link";
import { handle, held, offer, proposal, selected } from "../state";
import { type Aim, isFromAbove, magnified, wanted } from "./camera";
import { eye } from "./eye";
import { Marks } from "./marks";
import { isCalm, Movements } from "./movements";

const FLIGHT_S = 0.6;

export const canvas = document.getElementById("hall") as HTMLCanvasElement;
/** It is missing if the browser has no WebGL 2. */
export let viewer: Viewer | undefined;
/** It counts the frames, so that what is laid over the hall can follow them. */
export const frame = signal(0);
export const showsPhotoThrough = signal(true);

const [movements, marks] = [new Movements(), new Marks(redraw)];
let shown: Aim | undefined;
let flight: { from: Aim; start: number } | undefined;
let isScheduled = false;

const seconds = () => performance.now() / 1000;

export const pixelOf = (point: Vector3): Vector2 | null => viewer?.pixelOf(point) ?? null;

export function startDrawing(): void {
  try {
    viewer = new Viewer(canvas);
  } catch {
    return;
  }
  viewer.scene.add(marks);
  effect(() => {
    movements.head(view().stage, seconds());
    if (held.value) movements.hold(held.value, seconds());
    redraw();
  });
  let last = "";
  effect(() => {
    const now = [!eye.value, isFromAbove.value, magnified.value?.x, view().game?.side].join();
    if (now !== last || eye.value?.flies) untracked(fly);
    last = now;
  });
  for (const source of [wanted, selected, proposal, offer, showsPhotoThrough]) source.subscribe(redraw);
  canvas.addEventListener("webglcontextrestored", redraw);
}

/** Go to wherever the camera wants to be next by a flight, and not at once. */
export function fly(): void {
  if (flight && seconds() - flight.start < 0.02) return;
  flight = shown && !isCalm() ? { from: shown, start: seconds() } : undefined;
  redraw();
}

function redraw(): void {
  if (!isScheduled) requestAnimationFrame(draw);
  isScheduled = true;
  canvas.ariaBusy = "true";
}

function draw(): void {
  isScheduled = false;
  if (!viewer) return;
  const [now, { stage, look }] = [seconds(), view()];
  shown = aimAt(now);
  const keyhole = shown.shot.distance < stage.board.field ? stage.keyhole : null;
  const { scenery, fromTheKeyhole, lighting } = stage.hotel;
  viewer.setScenery(keyhole ? fromTheKeyhole : scenery, keyhole?.lighting ?? lighting);

  const placed = movements.placed(now);
  for (const ghost of look?.ghosts ?? []) {
    const figure = placed.get(ghost.name);
    if (figure) figure.isOutlined = ghost.isSeen && !held.value;
  }
  const props = keyhole ? [] : [...stage.props, ...(stage.keyhole ? [stage.keyhole.stand] : [])];
  for (const [index, prop] of props.entries()) placed.set(` prop ${index}`, prop); // no name begins with a space
  viewer.place(placed);
  mark(viewer, movements.areUnderWay(now));
  viewer.aim(shown.shot, shown.framing);
  viewer.draw(!keyhole);
  frame.value++;
  if (flight || movements.areUnderWay(now)) redraw();
  else canvas.ariaBusy = "false";
}

function aimAt(now: number): Aim {
  const to = wanted.value;
  if (flight && now >= flight.start + FLIGHT_S) flight = undefined;
  if (!flight) return to;
  const [{ from }, done] = [flight, MathUtils.smoothstep(now - flight.start, 0, FLIGHT_S)];
  const heading = to.shot.heading + turnBetween(to.shot.heading, from.shot.heading);
  const mixed = (key: "x" | "y" | "height") => MathUtils.lerp(from.framing[key], to.framing[key], done);
  return {
    shot: mixedShots({ ...from.shot, heading }, to.shot, done),
    framing: { x: mixed("x"), y: mixed("y"), height: mixed("height") },
  };
}

function mark({ figures }: Viewer, arePiecesMoving: boolean): void {
  const { stage, look, sandbox, game } = view();
  marks.clear();
  if (stage.floor) marks.picture("photo", stage.floor, stage.board, -0.05, showsPhotoThrough.value);
  if (sandbox?.answer?.heat) marks.picture("heat", sandbox.answer.heat.picture, stage.board, 0.05, true);
  for (const field of Object.keys(handle.value?.fields ?? {})) marks.field(field, stage.board);
  for (const [name, figure] of figures) {
    if (name === selected.value && handle.value) marks.ring(figure, "selected");
    else if (stage.handles[name] && game && game.turn?.kind !== "correction") marks.ring(figure, "movable");
  }
  if (!held.value && !arePiecesMoving) for (const { path } of look?.ghosts ?? []) marks.sightLine(path ?? []);
  const preview = proposal.value ? proposal.value.preview : sandbox?.answer?.offers[offer.value]?.preview;
  for (const piece of preview?.pieces ?? []) marks.preview(piece);
}
