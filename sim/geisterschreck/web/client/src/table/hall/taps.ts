// What a tap on a piece, a field or a door means on each screen.
import type { Vector2 } from "three";
import { say, view } from "../link";
import { make, tryOut } from "../moves";
import { act, handle, pieceNamed, relation, select, selected, toast } from "../state";
import type { Door, Piece } from "../view";
import { toggleKeyhole } from "./eye";
import { doorAt, isOnAField, pieceAt, pointAt } from "./picking";

export function tap(pixel: Vector2): void {
  const [piece, { handles }, onTheFloor] = [selected.peek(), view().stage, pointAt(pixel)];
  const isSeekingAField = !relation.peek() && Object.keys(handle.peek()?.fields ?? {}).length > 0;
  if (piece && isSeekingAField && onTheFloor && isOnAField(onTheFloor)) {
    const ghost = pieceAt(pixel, ({ name, model }) => model.isGhost && name in handles);
    // One from the tray may want to join that ghost, to merge with it.
    if (ghost?.isDirect && pieceNamed(piece)) select(ghost.piece.name);
    else make({ kind: "drop", piece, at: [onTheFloor.x, onTheFloor.y] });
    return;
  }
  const support = relation.peek() && pieceAt(pixel, ({ name, model }) => name !== piece && !model.isGhost);
  const hit = support || (movableAt(pixel) ?? pieceAt(pixel));
  const door = doorAt(pixel);
  if (hit) tapPiece(hit.piece);
  else if (door && takesDoors()) tapDoor(door);
  else select(null);
}

export const movableAt = (pixel: Vector2) => pieceAt(pixel, ({ name }) => name in view().stage.handles);

export function tapPiece({ name, label }: Piece): void {
  const [piece, how] = [selected.peek(), relation.peek()];
  toast.value = null;
  if (piece && how && name !== piece) tryOut({ kind: "relate", piece, relation: how, other: name });
  else if (name in view().stage.handles) select(name);
  else toast.value = { text: view().game?.turn ? say("cannot-be-moved", { piece: label }) : label, piece: name };
}

export const takesDoors = () => !!view().sandbox || view().game?.turn?.kind === "keyhole";

export function tapDoor({ name }: Door): void {
  const { game, look } = view();
  if (game) act("choose", { turn: game.turn?.name, answer: { do: "pick", option: name } });
  else if (name === look?.door) toggleKeyhole();
  else act("look-from", { door: name });
}
