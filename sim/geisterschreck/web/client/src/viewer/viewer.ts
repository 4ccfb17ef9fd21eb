// The hall in 3D, for the table and the offline replay. It decides nothing, and draws only when it is asked to.
import {
  DirectionalLight,
  Group,
  LinearSRGBColorSpace,
  MathUtils,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { colourOf, geometryOf, type Lighting, type MeshData } from "./data";
import { AIDS, Figure, Paints, type Placed } from "./figure";
import { FULL, lightsOf } from "./lights";
import { eyeOf, forwardOf, rightOf, type Shot } from "./shot";

const OUTLINE_PIXELS = 2.5;

/** The part of the canvas that a shot is framed in, in CSS pixels. Its `height` spans the shot's `spread`. */
export interface Framing {
  x: number;
  y: number;
  height: number;
}

export function newRenderer(canvas: HTMLCanvasElement, alpha = false): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas, alpha, antialias: true });
  renderer.outputColorSpace = LinearSRGBColorSpace;
  return renderer;
}

export class Viewer {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera();
  readonly figures = new Map<string, Figure>();
  private readonly renderer: WebGLRenderer;
  private readonly fromTheEye = new DirectionalLight();
  private readonly surroundings = new Group();
  private arrangement?: string;
  private setting?: { scenery: MeshData; paints: Paints };

  /** Throws if the browser has no WebGL 2. */
  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = newRenderer(canvas);
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.camera.up.set(0, 0, 1);
    this.scene.add(this.surroundings, this.fromTheEye, this.fromTheEye.target);
  }

  setScenery(scenery: MeshData, lighting: Lighting): void {
    if (this.setting?.scenery === scenery && this.setting.paints.lighting === lighting) return;
    const paints = new Paints(lighting);
    this.setting = { scenery, paints };
    this.surroundings.traverse((each) => each instanceof DirectionalLight && each.dispose());
    const hotel = Object.assign(new Mesh(geometryOf(scenery), paints.matt), { receiveShadow: true });
    this.surroundings.clear().add(lightsOf(lighting), hotel);
    this.scene.background = colourOf(lighting.backdrop);
    this.fromTheEye.intensity = FULL * lighting.fromTheEye;
    this.arrangement = undefined;
    this.place(new Map());
  }

  /** Have these objects in the hall, and no others. */
  place(objects: ReadonlyMap<string, Placed>): void {
    for (const [name, figure] of this.figures) {
      if (objects.get(name)?.model === figure.model) continue;
      figure.removeFromParent().mirror?.dispose();
      this.figures.delete(name);
    }
    for (const [name, placed] of objects) {
      const figure = this.figures.get(name) ?? (this.setting && new Figure(placed.model, this.setting.paints));
      if (!figure) continue;
      figure.place(placed);
      this.figures.set(name, figure);
      this.scene.add(figure);
    }
    this.scene.updateMatrixWorld();
    // Shadows cost about as much as the picture, and stay the same while only the camera moves.
    const arrangement = [...this.figures.values()].map(({ id, matrix }) => `${id} ${matrix.elements}`).join();
    this.renderer.shadowMap.needsUpdate ||= arrangement !== this.arrangement;
    this.arrangement = arrangement;
  }

  aim(shot: Shot, framing: Framing): void {
    const { camera } = this;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [right, back] = [rightOf(shot), forwardOf(shot).negate()];
    camera.position.copy(eyeOf(shot));
    camera.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(right, back.clone().cross(right), back));
    camera.fov = MathUtils.radToDeg(2 * Math.atan((shot.spread * height) / framing.height / 2));
    camera.near = Math.max(0.2 * shot.distance - 20, 0.5);
    camera.far = 10_000 + 2 * shot.distance;
    camera.setViewOffset(width, height, width / 2 - framing.x, height / 2 - framing.y, width, height);
    camera.updateMatrixWorld();
    this.fromTheEye.position.copy(back);
    if (this.setting) this.setting.paints.swell.value = (OUTLINE_PIXELS * shot.spread) / framing.height;
  }

  /** Where a point shows on the canvas, in CSS pixels; null if it is behind the camera. */
  pixelOf(point: Vector3): Vector2 | null {
    const { x, y, z } = new Vector3().copy(point).project(this.camera);
    return z > 1
      ? null
      : new Vector2(((1 + x) * this.canvas.clientWidth) / 2, ((1 - y) * this.canvas.clientHeight) / 2);
  }

  /** With `withAids`, ghosts show faintly through furniture. From the keyhole, nothing may. */
  draw(withAids: boolean): void {
    const { renderer, canvas, camera } = this;
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight).multiplyScalar(Math.min(devicePixelRatio, 2));
    size.round();
    if (canvas.width !== size.x || canvas.height !== size.y) renderer.setSize(size.x, size.y, false);
    camera.layers.set(0);
    for (const { mirror } of this.figures.values()) {
      mirror?.getRenderTarget().setSize(size.x, size.y);
      mirror?.getReflectionCamera(camera); // it takes the camera's layers, once
    }
    if (withAids) camera.layers.enable(AIDS);
    renderer.render(this.scene, camera);
  }
}
