// One piece or prop in the scene.
import { BackSide, GreaterDepth, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, ShaderMaterial } from "three";
import type { Reflector } from "three/addons/objects/Reflector.js";
import { colourOf, geometryOf, type Lighting, type Model, type Pose } from "./data";
import { mirrorOf } from "./mirror";

/** What is on this layer helps the viewer, and does not show in the mirror. */
export const AIDS = 1;

// Ghosts come after all furniture, so that only furniture makes one count as covered.
const ORDER = { covered: 1, solidGhost: 2, sheerGhost: 3, outline: 4 };

export interface Placed {
  model: Model;
  pose: Pose;
  scale?: number;
  isOutlined?: boolean;
}

export class Paints {
  readonly matt = new MeshLambertMaterial({ vertexColors: true });
  readonly glowing = new MeshBasicMaterial({ vertexColors: true });
  readonly solidGhost = new MeshLambertMaterial({ vertexColors: true, transparent: true, emissive: 0x0c0c0c });
  readonly sheerGhost = this.solidGhost.clone();
  readonly covered = this.solidGhost.clone();
  /** The outline's width at a depth of one. */
  readonly swell = { value: 0 };
  readonly outline: ShaderMaterial;

  constructor(readonly lighting: Lighting) {
    this.sheerGhost.opacity = lighting.sheerOpacity;
    this.covered.setValues({ opacity: lighting.coveredOpacity, depthFunc: GreaterDepth, depthWrite: false });
    this.outline = new ShaderMaterial({
      uniforms: { swell: this.swell, colour: { value: colourOf(lighting.outline) } },
      vertexShader: `
        uniform float swell;
        void main() {
          vec4 point = modelViewMatrix * vec4(position, 1.0);
          point.xyz -= normalize(normalMatrix * normal) * swell * point.z;
          gl_Position = projectionMatrix * point;
        }`,
      fragmentShader: "uniform vec3 colour; void main() { gl_FragColor = vec4(colour, 1.0); }",
      side: BackSide,
      transparent: true,
    });
  }
}

export class Figure extends Group {
  readonly body: Mesh;
  readonly mirror?: Reflector;
  private readonly covered?: Mesh;
  private readonly outline?: Mesh;

  constructor(
    readonly model: Model,
    paints: Paints,
  ) {
    super();
    const geometry = geometryOf(model.mesh);
    const part = (key: keyof typeof ORDER) =>
      Object.assign(new Mesh(geometry, paints[key]), { renderOrder: ORDER[key] });
    if (model.isGhost) {
      this.body = part(model.isSheer ? "sheerGhost" : "solidGhost");
      this.covered = part("covered");
      this.covered.layers.set(AIDS);
      this.outline = part("outline");
      this.add(this.covered, this.outline);
    } else {
      this.body = new Mesh(geometry, model.glows ? paints.glowing : paints.matt);
    }
    this.body.castShadow = this.body.receiveShadow = !model.glows;
    this.add(this.body);
    if (model.glass) {
      this.mirror = mirrorOf(model.glass, paints.lighting);
      this.add(this.mirror);
    }
  }

  place({ pose, scale = 1, isOutlined = false }: Placed): void {
    this.position.fromArray(pose);
    this.quaternion.fromArray(pose, 3).normalize();
    this.scale.setScalar(scale);
    if (this.outline) this.outline.visible = isOutlined;
  }
}
