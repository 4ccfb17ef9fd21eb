// What lies under a finger.
import { MathUtils, Plane, Raycaster, Vector2, Vector3 } from "three";
import { view } from "../link";
import { selected } from "../state";
import type { Door, Piece } from "../view";
import { canvas, pixelOf, viewer } from "./drawing";

/** Half of the least size of a target. */
const REACH_PIXELS = 22;
/** A pointer that strays less has tapped. */
export const TAP_PIXELS = 7;

export const pixelIn = (event: MouseEvent) => new Vector2(event.clientX, event.clientY);

export function casterAt({ x, y }: Vector2): Raycaster {
  const caster = new Raycaster();
  const onScreen = new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight);
  if (viewer) caster.setFromCamera(onScreen, viewer.camera);
  return caster;
}

export const pointAt = (pixel: Vector2, height = 0) =>
  casterAt(pixel).ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -height), new Vector3());

export interface Hit {
  piece: Piece;
  /** The height at which it was touched. */
  height: number;
  isDirect: boolean;
}

/** Ghosts show through furniture and are small, so they come first, and need not be hit exactly. */
export function pieceAt(pixel: Vector2, among: (piece: Piece) => boolean = () => true): Hit | undefined {
  const caster = casterAt(pixel);
  const hits = view()
    .stage.pieces.filter(among)
    .flatMap((piece) => {
      const body = viewer?.figures.get(piece.name)?.body;
      const [hit] = body ? caster.intersectObject(body, false) : [];
      const miss = pixelOf(new Vector3().fromArray(piece.pose))?.distanceTo(pixel) ?? Infinity;
      if (!hit && miss > REACH_PIXELS) return [];
      const { isGhost } = piece.model;
      const rank = hit ? (isGhost ? 0 : piece.name === selected.peek() ? 1 : 3) : isGhost ? 2 : 4;
      return [{ piece, height: hit?.point.z ?? piece.pose[2], isDirect: !!hit, rank, distance: hit?.distance ?? miss }];
    });
  return hits.sort((one, other) => one.rank - other.rank || one.distance - other.distance)[0];
}

export function isOnAField({ x, y }: Vector3): boolean {
  return Math.min(x, y) >= 0 && Math.max(x, y) < view().stage.board.width;
}

/** A door is drawn on its wall, and marked on the carpet before it. */
export function doorAt(pixel: Vector2): Door | undefined {
  const [{ board, hotel }, { ray }, onTheFloor] = [view().stage, casterAt(pixel), pointAt(pixel)];
  if (onTheFloor && isOnAField(onTheFloor)) return;
  const [low, high] = [-hotel.margin, board.width + hotel.margin];
  const exits = (["x", "y"] as const).map(
    (axis) => ((ray.direction[axis] > 0 ? high : low) - ray.origin[axis]) / ray.direction[axis],
  );
  const onAWall = ray.at(Math.min(...exits), new Vector3());
  const point = onAWall.z > 0 ? onAWall : onTheFloor;
  if (!point || point.z > 2 * board.field) return;
  const [x, y] = [MathUtils.clamp(point.x, 0, board.width), MathUtils.clamp(point.y, 0, board.width)];
  const isInACorner = x !== point.x && y !== point.y;
  if (isInACorner || Math.hypot(x - point.x, y - point.y) > hotel.margin + 1) return;
  const distance = ({ mark }: Door) => Math.hypot(mark[0] - x, mark[1] - y);
  return board.doors.toSorted((one, other) => distance(one) - distance(other))[0];
}
