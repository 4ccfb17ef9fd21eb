// What the page does by itself when the view changes.
import { computed, effect, untracked } from "@preact/signals";
import { Vector3 } from "three";
import { isFromAbove, magnified, steered } from "./hall/camera";
import { fly } from "./hall/drawing";
import { eye, lookThrough } from "./hall/eye";
import { view } from "./link";
import { handle, held, offer, pieceNamed, proposal, select, selected, sheet, toast, tool } from "./state";

/** The ghosts glide to their places before the camera goes to the keyhole. */
const BEFORE_A_LOOK_MS = 1300;

/** React at once, and whenever this value changes. */
function whenever<Value>(read: () => Value, react: (value: Value) => void): void {
  const watched = computed(read);
  effect(() => {
    const { value } = watched;
    untracked(() => react(value));
  });
}

export function startReacting(): void {
  whenever(() => view().language.code, setLanguage);
  whenever(() => view().sandbox?.id ?? view().game?.id ?? view().replay?.title, startAfresh);
  whenever(() => view().game?.turn?.name, beginTurn);
  whenever(() => !held.value && (view().sandbox ? !pieceNamed(selected.value) : !handle.value), dropSelection);
  whenever(() => view().look?.door, followTheDoor);
  whenever(() => view().game?.lookLine, showTheLook);
  whenever(() => (tool.value === "nudge" ? selected.value : null), magnify);
  whenever(() => JSON.stringify(view().stage.pieces.map((piece) => piece.pose)), dropProposal);
  whenever(() => view().sandbox?.answer?.title, showTheAnswer);
  whenever(() => view().notices.join(" "), showNotice);
  whenever(() => !!view().game?.invitations.some((each) => each.open), showInvitations);
  whenever(() => view().stage.floor, lookAtThePhoto);
  whenever(() => !view().sandbox?.photos.unmarked && isWaitingForTaps() && view().sandbox?.id, showThePhotos);
}

function setLanguage(code: string): void {
  document.documentElement.lang = code;
}

function startAfresh(): void {
  select(null);
  fly();
  eye.value = steered.value = null;
}

function beginTurn(): void {
  const { stage, game } = view();
  select(game?.turn?.kind === "put" ? (Object.keys(stage.handles)[0] ?? null) : null);
}

function dropSelection(isGone: boolean): void {
  if (isGone) select(null);
}

function followTheDoor(door: string | undefined): void {
  if (door && eye.value) lookThrough();
  else eye.value = null;
}

function showTheLook(line: number | null | undefined): void {
  if (line) setTimeout(() => view().game?.lookLine === line && !eye.value && lookThrough(), BEFORE_A_LOOK_MS);
}

function magnify(name: string | null): void {
  const piece = pieceNamed(name);
  magnified.value = piece ? new Vector3().fromArray(piece.pose) : null;
}

function dropProposal(): void {
  if (!held.value) proposal.value = null;
}

/** The selected piece's buttons would cover it. */
function showTheAnswer(title: string | undefined): void {
  offer.value = 0;
  if (title && view().sandbox?.answer?.offers.length) select(null);
}

function showNotice(text: string): void {
  if (text) toast.value = { text };
}

function showInvitations(areOpen: boolean): void {
  if (areOpen) sheet.value = "invitations";
  else if (sheet.value === "invitations") sheet.value = null;
}

const isWaitingForTaps = () => !!view().sandbox?.photos.names.length && !view().stage.pieces.length;

function showThePhotos(hall: string | false | undefined): void {
  if (hall) sheet.value = "photos";
}

function lookAtThePhoto(floor: string | null): void {
  isFromAbove.value = !!floor;
}
