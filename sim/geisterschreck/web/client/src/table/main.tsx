import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { startDrawing } from "./hall/drawing";
import { listenToPointers } from "./hall/pointers";
import { onKey } from "./keys";
import { connect, latestView } from "./link";
import { startReacting } from "./reactions";
import { act } from "./state";
import { upload } from "./uploads";

/** An invitation is in the fragment, which no link preview fetches, and so none uses it up. */
function followTheLink(): void {
  const wish = new URLSearchParams(location.hash.slice(1));
  const [game, invitation] = wish.get("seat")?.split(".") ?? [];
  history.replaceState(null, "", location.pathname + location.search);
  if (game) act("join", { game, invitation: invitation ?? "" });
  else if (wish.has("start")) act("open-the-start");
}

function openDroppedFile(event: DragEvent): void {
  event.preventDefault();
  const file = event.type === "drop" && event.dataTransfer?.files[0];
  if (file) upload(file);
}

function start(): void {
  startDrawing();
  startReacting();
  listenToPointers();
  render(<App />, document.getElementById("table") as HTMLElement);
  followTheLink();
  window.onhashchange = followTheLink;
  window.onkeydown = onKey;
  window.ondragover = window.ondrop = openDroppedFile;
}

const stopWaiting = effect(() => {
  if (!latestView.value) return;
  stopWaiting();
  queueMicrotask(start);
});
connect();
