// Small pictures of the pieces, for the tray.
import {
  AmbientLight,
  DirectionalLight,
  Mesh,
  MeshLambertMaterial,
  OrthographicCamera,
  Scene,
  type WebGLRenderer,
} from "three";
import { geometryOf, type Model } from "../../viewer/data";
import { FULL } from "../../viewer/lights";
import { newRenderer } from "../../viewer/viewer";
import { viewer } from "./drawing";

const PIXELS = 112;
const paint = new MeshLambertMaterial({ vertexColors: true });
const pictures = new WeakMap<Model, string>();
let renderer: WebGLRenderer | undefined;

export function thumbnailOf(model: Model): string | undefined {
  if (viewer && !pictures.has(model)) pictures.set(model, drawn(model));
  return pictures.get(model);
}

function drawn(model: Model): string {
  renderer ??= newRenderer(Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS }), true);
  const geometry = geometryOf(model.mesh);
  geometry.computeBoundingSphere();
  const radius = geometry.boundingSphere?.radius ?? 1;
  const half = model.isGhost ? Math.max(radius, 0.55 * radius + 12) : radius; // so that their sizes show
  const camera = new OrthographicCamera(-half, half, half, -half, 0, 10 * radius);
  camera.up.set(0, 0, 1);
  camera.position.set(1.2, -3, 1.3).multiplyScalar(radius);
  camera.lookAt(0, 0, 0);
  const lamp = new DirectionalLight(0xffffff, 0.7 * FULL);
  lamp.position.set(-1, -2, 2.5);
  renderer.render(new Scene().add(new Mesh(geometry, paint), lamp, new AmbientLight(0xffffff, 0.65 * FULL)), camera);
  return renderer.domElement.toDataURL();
}
