// Shortcuts. Everything else is a button that Tab reaches.
import { compassOf } from "./hall/camera";
import { eye, moveEye, toggleKeyhole, turnEye, zoomEye } from "./hall/eye";
import { view } from "./link";
import { make } from "./moves";
import { act, handle, pieceNamed, select, selected, tool, useTool } from "./state";

const ARROWS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
export const NUDGE_MM = 0.5;
const STRIDE_MM = 5;

export function onKey(event: KeyboardEvent): void {
  if (document.querySelector("dialog[open]") || event.altKey) return;
  const action = event.ctrlKey || event.metaKey ? controlAction(event) : plainAction(event);
  if (!action) return;
  event.preventDefault();
  action();
}

function controlAction({ key, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
  const letter = key.toLowerCase();
  if (key === "Enter") return () => document.querySelector<HTMLElement>(".panel footer .primary")?.click();
  if (letter === "z" || letter === "y") return () => act(letter === "y" || shiftKey ? "redo" : "undo");
}

function plainAction({ key, shiftKey, target }: KeyboardEvent): (() => unknown) | undefined {
  if (target instanceof HTMLInputElement && target.type !== "checkbox") return;
  const [arrow, letter, { replay }] = [ARROWS.indexOf(key), key.toLowerCase(), view()];
  if (letter === "k") return toggleKeyhole;
  if (eye.value) return keyholeAction(key, arrow, shiftKey);
  if (replay && arrow % 2 === 1) return () => act("go-to", { moment: replay.moment + arrow - 2 });
  if (key === "Escape") return () => (tool.value ? useTool(null) : select(null));
  const [piece, tools] = [selected.value, handle.value?.tools ?? []];
  if (!piece || !pieceNamed(piece)) return;
  if (arrow >= 0 && tools.includes("nudge")) {
    const [{ way }, mm] = [compassOf(arrow), shiftKey || tool.value === "nudge" ? NUDGE_MM : STRIDE_MM];
    return () => make({ kind: "nudge", piece, by: [mm * way[0], mm * way[1]] });
  }
  if (letter === "r" && tools.includes("turn"))
    return () => make({ kind: "turn", piece, degrees: shiftKey ? 15 : -15 });
  if (["Delete", "Backspace"].includes(key) && tools.includes("remove")) return () => make({ kind: "remove", piece });
}

function keyholeAction(key: string, arrow: number, shiftKey: boolean): (() => unknown) | undefined {
  if (key === "Escape") return toggleKeyhole;
  if (key === "+" || key === "-") return () => zoomEye(key === "+" ? 1.5 : 1 / 1.5);
  if (arrow < 0) return;
  const [right, up] = arrow % 2 ? [arrow - 2, 0] : [0, 1 - arrow];
  return shiftKey ? () => turnEye(right, up) : () => moveEye(right * NUDGE_MM, up * NUDGE_MM);
}
