// Sending gestures. In the sandbox they move a piece, and in a game they change the draft.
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
    return { preview: await call<Preview>(view().game ? "preview-draft" : "preview", addressed(gesture)) };
  } catch (error) {
    return { refusal: error instanceof Refusal ? error.message : String(error) };
  }
}
