// Turning, shifting and zooming a shot by hand.
import { PerspectiveCamera } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { directionOf, eyeOf, type Shot } from "./shot";

/** OrbitControls steers a stand-in camera, since the viewer's own may be flying, or framed off centre. */
export function orbitOn(canvas: HTMLCanvasElement, present: () => Shot, steered: (shot: Shot) => void): OrbitControls {
  const standIn = new PerspectiveCamera(40);
  standIn.up.set(0, 0, 1);
  const controls = new OrbitControls(standIn, canvas);
  Object.assign(controls, { minPolarAngle: 0.002, maxPolarAngle: 1.53, screenSpacePanning: false, rotateSpeed: 0.6 });
  let spread = 1;
  const catchUp = (shot: Shot) => {
    spread = shot.spread;
    standIn.position.copy(eyeOf(shot));
    standIn.lookAt(controls.target.copy(shot.target));
    standIn.updateMatrixWorld();
  };
  controls.addEventListener("start", () => catchUp(present()));
  controls.addEventListener("change", () => {
    const forward = controls.target.clone().sub(standIn.position);
    steered({ target: controls.target.clone(), distance: forward.length(), ...directionOf(forward), spread });
    catchUp(present());
  });
  return controls;
}
