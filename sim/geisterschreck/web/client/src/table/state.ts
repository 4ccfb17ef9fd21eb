// What only this page knows: the selection, the open tool or sheet, and the message on show.
import { computed, signal } from "@preact/signals";
import { call, latestView, Refusal, view } from "./link";
import type { Gesture, Handle, Piece, Preview, Relation, ToolName } from "./view";

export type SheetName =
  | "menu"
  | "new-hall"
  | "new-game"
  | "first-photo"
  | "photos"
  | "library"
  | "hall-settings"
  | "exact"
  | "fort"
  | "scores"
  | "invitations"
  | "stop"
  | "help";

export const sheet = signal<SheetName | null>(null);
export const selected = signal<string | null>(null);
export const tool = signal<ToolName | null>(null);
/** With the tool "put", the next piece that is tapped is the other one. */
export const relation = signal<Relation | null>(null);
/** A gesture that is only shown so far. Until the server has tried it, it has neither preview nor refusal. */
export const proposal = signal<{ gesture: Gesture; preview?: Preview; refusal?: string } | null>(null);
/** The piece in the user's hand. */
export const held = signal<Piece | null>(null);
/** The index of the advice that is shown in the hall. */
export const offer = signal(0);
export const toast = signal<{ text: string; piece?: string } | null>(null);

export const handle = computed<Handle | undefined>(() => latestView.value?.stage.handles[selected.value ?? ""]);

export const pieceNamed = (name: string | null) => view().stage.pieces.find((piece) => piece.name === name);

export function select(name: string | null): void {
  if (name !== selected.peek()) useTool(null);
  selected.value = name;
}

export function useTool(name: ToolName | null): void {
  tool.value = name;
  relation.value = proposal.value = null;
}

export const show = (name: SheetName | null) => () => {
  toast.value = null;
  sheet.value = name;
};

/** Have the server do something, and say why if it refuses: at the piece, if it is about one. */
export async function act(name: string, parameters: object = {}, piece?: string): Promise<boolean> {
  toast.value = null;
  try {
    await call(name, parameters);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast.value = { text: error.message, piece };
    return false;
  }
}

/** For a sheet's button: the sheet stays open if the server refuses. */
export async function actAndClose(name: string, parameters: object = {}): Promise<void> {
  const open = sheet.peek();
  if ((await act(name, parameters)) && sheet.peek() === open) sheet.value = null;
}
