// The clock, the controls, and the viewer's own camera.
const packed = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const timeline = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

const [canvas, slider, follow] = ["hall", "time", "follow"].map(byId);
const gl = canvas.getContext("webgl2", { alpha: false });
const view = gl && new HallView(gl, timeline);
byId("no-webgl").hidden = Boolean(gl);

const length = Number(slider.max);
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
let ownShot = namedShot(timeline.overview);
let [time, isPlaying, lastTick, shownOverlay, isScheduled] = [0, false, null, null, false];

function redraw() {
  if (!isScheduled) requestAnimationFrame(tick);
  isScheduled = true;
}

function tick(now) {
  isScheduled = false;
  if (isPlaying) {
    time = Math.min(time + Math.min((now - (lastTick ?? now)) / 1000, 1) * byId("speed").value, length);
    setPlaying(time < length);
    lastTick = now;
  }
  const overlay = showText();
  const size = [canvas.clientWidth, canvas.clientHeight].map((pixels) => Math.round(pixels * Math.min(devicePixelRatio, 2)));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  view?.draw(time, follow.checked ? shotAt(timeline.shots, time) : ownShot, overlay.marked);
}

function showText() {
  const [overlay] = around(timeline.overlays, time + 1e-6);
  if (overlay !== shownOverlay) showOverlay((shownOverlay = overlay));
  showLooks(time);
  slider.value = time;
  byId("clock").textContent = `${minutes(time)} / ${minutes(length)}`;
  return overlay;
}

function setPlaying(playing) {
  [isPlaying, lastTick] = [playing, null];
  byId("play").textContent = byId("play").dataset[playing ? "pause" : "play"];
  if (playing) redraw();
}

function seek(to) {
  time = clamped(to, 0, length);
  showText();
  redraw();
}

function steer(turn, tilt, zoom) {
  if (follow.checked) {
    const shot = shotAt(timeline.shots, time);
    ownShot = shot.distance < timeline.nearTheKeyhole ? { ...namedShot(timeline.overview), heading: shot.heading } : shot;
    follow.checked = false;
  }
  ownShot.heading += turn;
  ownShot.pitch = clamped(ownShot.pitch + tilt, -90, -2);
  ownShot.distance = clamped(ownShot.distance * zoom, 1.1 * timeline.nearTheKeyhole, 3 * namedShot(timeline.overview).distance);
  redraw();
}

const fingers = new Map();
const fingerSpan = ([[x, y], [otherX, otherY]] = fingers.values()) => Math.hypot(x - otherX, y - otherY) + 1;
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, [event.clientX, event.clientY]);
};
canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
canvas.onpointermove = ({ pointerId, clientX, clientY }) => {
  if (!fingers.has(pointerId)) return;
  const [[x, y], span] = [fingers.get(pointerId), fingers.size > 1 && fingerSpan()];
  fingers.set(pointerId, [clientX, clientY]);
  if (span) steer(0, 0, span / fingerSpan());
  else steer(0.35 * (x - clientX), 0.35 * (y - clientY), 1);
};
canvas.onwheel = (event) => {
  event.preventDefault();
  steer(0, 0, Math.exp(clamped(event.deltaY, -200, 200) / 800));
};

byId("play").onclick = () => {
  if (!isPlaying && time >= length - 1e-3) seek(0);
  setPlaying(!isPlaying);
};
slider.oninput = () => seek(Number(slider.value));
follow.onchange = window.onresize = redraw;
for (const look of byId("looks").children) {
  look.querySelector("summary").onclick = (event) => {
    event.preventDefault();
    setPlaying(false);
    seek(Number(look.dataset.time));
  };
}
window.onkeydown = (event) => {
  if (event.key === " " && [document.body, slider].includes(event.target)) byId("play").click();
  else if (["ArrowLeft", "ArrowRight"].includes(event.key) && event.target !== byId("speed")) seek(time + (event.key === "ArrowLeft" ? -2 : 2));
  else return;
  event.preventDefault();
};

setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
seek(0);
