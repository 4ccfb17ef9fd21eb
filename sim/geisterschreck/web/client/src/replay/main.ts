// The offline replay's clock and controls.
import { MathUtils } from "three";
import { around } from "../viewer/keyframes";
import { orbitOn } from "../viewer/orbit";
import { type Shot, shotOf } from "../viewer/shot";
import { Viewer } from "../viewer/viewer";
import { offerClips, showCommand } from "./clip";
import { drawMoment, shotAt } from "./footage";
import { byId, looks, showLooks, showOverlay } from "./overlays";
import { type Overlay, unpacked } from "./timeline";

const timeline = await unpacked(byId("data").textContent);
const canvas = byId<HTMLCanvasElement>("hall");
const [slider, follow] = [byId<HTMLInputElement>("time"), byId<HTMLInputElement>("follow")];
const [play, speed] = [byId("play"), byId<HTMLSelectElement>("speed")];
const length = Number(slider.max);
const overview = shotOf(timeline.overview);

let viewer: Viewer | undefined;
try {
  viewer = new Viewer(canvas);
} catch {
  byId("no-webgl").hidden = false;
}

let ownShot = overview;
let [time, isPlaying, isScheduled] = [0, false, false];
let lastTick: number | undefined;
let shownOverlay: Overlay | undefined;

const minutes = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function redraw(): void {
  if (!isScheduled) requestAnimationFrame(tick);
  isScheduled = true;
}

function tick(now: number): void {
  isScheduled = false;
  if (isPlaying) {
    time = Math.min(time + Math.min((now - (lastTick ?? now)) / 1000, 1) * Number(speed.value), length);
    setPlaying(time < length);
    lastTick = now;
  }
  const { marked } = showText();
  if (viewer) drawMoment(viewer, timeline, time, follow.checked ? shotAt(timeline, time) : ownShot, marked);
}

function showText(): Overlay {
  const [overlay] = around(timeline.overlays, time + 1e-6);
  if (overlay !== shownOverlay) showOverlay(overlay);
  shownOverlay = overlay;
  showLooks(time);
  slider.valueAsNumber = time;
  byId("clock").textContent = `${minutes(time)} / ${minutes(length)}`;
  showCommand(follow.checked ? undefined : ownShot, Number(speed.value));
  return overlay;
}

function setPlaying(playing: boolean): void {
  [isPlaying, lastTick] = [playing, undefined];
  play.textContent = play.dataset[playing ? "pause" : "play"] ?? "";
  if (playing) redraw();
}

function seek(to: number): void {
  time = MathUtils.clamp(to, 0, length);
  showText();
  redraw();
}

/** There is nothing to orbit around at the keyhole, so from there the viewer takes over the overview. */
function shotToSteer(): Shot {
  if (!follow.checked) return ownShot;
  const shot = shotAt(timeline, time);
  return shot.distance < timeline.nearTheKeyhole ? { ...overview, heading: shot.heading } : shot;
}

const orbit = orbitOn(canvas, shotToSteer, (shot) => {
  ownShot = shot;
  follow.checked = false;
  redraw();
});
Object.assign(orbit, { minDistance: 1.1 * timeline.nearTheKeyhole, maxDistance: 3 * overview.distance });

play.onclick = () => {
  if (!isPlaying && time >= length - 1e-3) seek(0);
  setPlaying(!isPlaying);
};
slider.oninput = () => seek(slider.valueAsNumber);
offerClips(() => time, showText);
follow.onchange = speed.onchange = window.onresize = redraw;
for (const look of looks()) {
  look.querySelector("summary")?.addEventListener("click", (event) => {
    event.preventDefault();
    setPlaying(false);
    seek(Number(look.dataset.time));
  });
}
window.onkeydown = (event) => {
  if (event.target instanceof HTMLTextAreaElement) return;
  if (event.key === " " && (event.target === document.body || event.target === slider)) play.click();
  else if (event.key === "ArrowLeft" && event.target !== speed) seek(time - 2);
  else if (event.key === "ArrowRight" && event.target !== speed) seek(time + 2);
  else return;
  event.preventDefault();
};

setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
seek(0);
