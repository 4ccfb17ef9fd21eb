// Sending gestures. In the sandbox they move a piece, and in a game they change the draft.
import { effect } from "@preact/signals";
import { call, Refusal, view } from "./link";
import { act, proposal } from "./state";
import type { Gesture, Preview } from "./view";

function addressed(gesture: Gesture): { gesture: Gesture; turn?: string } {
  const { game } = view();
  return game ? { gesture, turn: game.turn?.name ?? "" } : { gesture };
}

export function make(gesture: Gesture): Promise<boolean> {
  proposal.value = null;
  return act(view().game ? "draft" : "move", addressed(gesture), gesture.piece);
}

/** Show where it would come to rest first. A game's draft is such a preview itself. */
export function tryOut(gesture: Gesture): void {
  if (view().game) make(gesture);
  else propose(gesture);
}

let isAsking = false;

/** One preview is asked for at a time, so a quick drag skips places. The last one stays until the next comes. */
export async function propose(gesture: Gesture, keepsTheLast = false): Promise<void> {
  proposal.value = keepsTheLast ? { ...proposal.peek(), gesture } : { gesture };
  if (isAsking) return;
  isAsking = true;
  for (let asked: Gesture | undefined; proposal.peek() && proposal.peek()?.gesture !== asked; ) {
    asked = proposal.peek()?.gesture as Gesture;
    const outcome = await previewOf(asked);
    const latest = proposal.peek()?.gesture;
    if (latest === asked || (latest && keepsTheLast)) proposal.value = { gesture: latest, ...outcome };
  }
  isAsking = false;
}

async function previewOf(gesture: Gesture): Promise<{ preview?: Preview; refusal?: string }> {
  try {
    if (gesture.kind === "relate" && !view().game) return await preparedPreviewOf(gesture);
    return { preview: await call<Preview>(view().game ? "preview-draft" : "preview", addressed(gesture)) };
  } catch (error) {
    return { refusal: error instanceof Refusal ? error.message : String(error) };
  }
}

/** It may take long, so it is cancelled as soon as the user wants something else. */
async function preparedPreviewOf(gesture: Gesture): Promise<{ preview?: Preview }> {
  const isWanted = () => proposal.value?.gesture === gesture;
  await call("prepare", { gesture });
  const work = view().work?.label;
  await until(() => !view().work || !isWanted());
  if (isWanted()) return { preview: await call<Preview>("preview", { gesture, is_prepared: true }) };
  if (work && view().work?.label === work) await call("cancel");
  return {};
}

function until(condition: () => boolean): Promise<void> {
  let stop = () => {};
  return new Promise<void>((resolve) => {
    stop = effect(() => void (condition() && resolve()));
  }).then(() => stop());
}
