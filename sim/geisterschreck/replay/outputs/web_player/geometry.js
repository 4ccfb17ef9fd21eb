// Vectors are arrays of three. Matrices are 4 × 4, column by column, as WebGL wants them.
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const plus = (a, b, times = 1) => a.map((value, axis) => value + times * b[axis]);
const normalised = (a) => a.map((value) => value / Math.hypot(...a));
const mixed = (a, b, done) => a.map((value, index) => value + done * (b[index] - value));
const moved = (matrix, point) => [0, 1, 2].map((row) => dot([matrix[row], matrix[4 + row], matrix[8 + row]], point) + matrix[12 + row]);

// The keyframes before and after a time, and how much of the way is done.
function around({ times, keys }, time) {
  const after = times.findIndex((each) => each > time);
  if (after <= 0) return [keys.at(after), keys.at(after), 0];
  return [keys[after - 1], keys[after], (time - times[after - 1]) / (times[after] - times[after - 1])];
}

// A keyframe is a centre, a quaternion and a scale. Gives a matrix, or null if the actor is not there.
function placingAt(track, time) {
  const [before, after, done] = around(track, time);
  const [east, north, up, , , , , scale] = mixed(before, after, done);
  if (scale <= 1e-3) return null;
  const [first, last] = [before.slice(3, 7), after.slice(3, 7)];
  const sign = dot(first, last) + first[3] * last[3] < 0 ? -1 : 1;
  const [x, y, z, w] = normalised(mixed(first, last.map((value) => sign * value), done));
  const rotation = [
    1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
    2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
    2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0,
  ];
  return [...rotation.map((value) => value * scale), east, north, up, 1];
}

const namedShot = ([x, y, z, distance, heading, pitch, spread]) => ({ target: [x, y, z], distance, heading, pitch, spread });

function shotAt(track, time) {
  const [before, after, done] = around(track, time);
  return namedShot(mixed(before, after, done * done * (3 - 2 * done)));
}

function cameraOf(shot, width, height, narrowest) {
  const [heading, pitch] = [shot.heading, shot.pitch].map((degrees) => (degrees * Math.PI) / 180);
  const forward = [Math.cos(heading) * Math.cos(pitch), Math.sin(heading) * Math.cos(pitch), Math.sin(pitch)];
  const right = [Math.sin(heading), -Math.cos(heading), 0];
  const pixel = shot.spread / Math.min(height, width / narrowest);
  return {
    eye: plus(shot.target, forward, -shot.distance),
    axes: [right, cross(right, forward), forward],
    zoom: [2 / (pixel * width), 2 / (pixel * height)],
    near: Math.max(0.2 * shot.distance - 20, 0.5),
    pixel,
  };
}

function reflectedCamera(camera, normal, point) {
  const reflected = (vector) => plus(vector, normal, -2 * dot(vector, normal));
  return { ...camera, eye: plus(point, reflected(plus(camera.eye, point, -1))), axes: camera.axes.map(reflected) };
}

// With no far plane.
function projectionOf({ eye, axes: [right, up, forward], zoom, near }) {
  const column = (x, y, depth, one) => [zoom[0] * x, zoom[1] * y, depth - 2 * near * one, depth];
  const columns = [0, 1, 2].map((axis) => column(right[axis], up[axis], forward[axis], 0));
  return [...columns.flat(), ...column(-dot(right, eye), -dot(up, eye), -dot(forward, eye), 1)];
}
