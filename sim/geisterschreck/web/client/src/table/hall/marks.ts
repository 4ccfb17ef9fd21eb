// What helps the user in the hall and is not part of it: rings, fields, sight lines, previews and pictures.
import {
  Box3,
  CylinderGeometry,
  GreaterDepth,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
  RingGeometry,
  type Texture,
  TextureLoader,
  Vector3,
} from "three";
import { geometryOf, type Point } from "../../viewer/data";
import { AIDS, type Figure } from "../../viewer/figure";
import type { Board, Piece } from "../view";

const flat = (color: number, opacity = 1) => new MeshBasicMaterial({ color, opacity, transparent: true });
const PAINTS = {
  selected: flat(0x28c8ff),
  movable: flat(0x17825a, 0.9),
  reachable: flat(0x46dc82, 0.3),
  sightLine: flat(0xffb81f, 0.85),
  preview: new MeshLambertMaterial({ color: 0x2fb4f0, emissive: 0x04202e, opacity: 0.82, transparent: true }),
  coveredPreview: Object.assign(flat(0x4fd8ff, 0.22), { depthFunc: GreaterDepth, depthWrite: false }),
};
const [RING, SQUARE] = [new RingGeometry(0.92, 1, 56), new PlaneGeometry()];
const ROD = new CylinderGeometry(0.6, 0.6, 1, 6).rotateX(Math.PI / 2).translate(0, 0, 0.5);

export const boxOf = (figure: Figure) => new Box3().setFromObject(figure.body);

/** The circle around a piece's foot. */
export function circleOf(figure: Figure): { centre: Vector3; radius: number } {
  const box = boxOf(figure);
  const { x, y } = box.getSize(new Vector3());
  const radius = figure.model.isGhost ? Math.max(x, y) / 2 + 4 : Math.hypot(x, y) / 2 + 3;
  return { centre: box.getCenter(new Vector3()).setZ(Math.max(box.min.z, 0) + 0.4), radius };
}

/** It is filled anew for each frame. Geometries and paints are shared, so nothing needs disposing of. */
export class Marks extends Group {
  private readonly pictures = new Map<string, MeshBasicMaterial>();

  constructor(private readonly loaded: () => void) {
    super();
  }

  ring(figure: Figure, paint: "selected" | "movable"): void {
    const { centre, radius } = circleOf(figure);
    this.aid(new Mesh(RING, PAINTS[paint]), centre).scale.setScalar(radius);
  }

  field(name: string, { fields, field }: Board): void {
    const centre = new Vector3(...(fields[name] ?? [0, 0]), 0.1);
    this.aid(new Mesh(SQUARE, PAINTS.reachable), centre).scale.setScalar(0.95 * field);
  }

  sightLine(path: Point[]): void {
    for (const [index, end] of path.slice(1).entries()) {
      const rod = this.aid(new Mesh(ROD, PAINTS.sightLine), new Vector3().fromArray(path[index] as Point));
      rod.lookAt(...end);
      rod.scale.z = rod.position.distanceTo(new Vector3(...end));
    }
  }

  preview({ model, pose }: Piece): void {
    for (const paint of [PAINTS.coveredPreview, PAINTS.preview]) {
      const mesh = this.aid(new Mesh(geometryOf(model.mesh), paint), new Vector3().fromArray(pose));
      mesh.quaternion.fromArray(pose, 3);
      mesh.renderOrder = paint === PAINTS.preview ? 6 : 5;
    }
  }

  /** With `showsThrough`, it shows faintly through the furniture as well. */
  picture(role: string, address: string, { width }: Board, height: number, showsThrough: boolean): void {
    const paint = this.paintOf(role, address);
    if (!paint.map?.image) return;
    const layers = showsThrough ? [paint, paint.userData.through] : [paint];
    for (const each of layers) {
      this.aid(new Mesh(SQUARE, each), new Vector3(width / 2, width / 2, height)).scale.setScalar(width);
    }
  }

  private paintOf(role: string, address: string): MeshBasicMaterial {
    const known = this.pictures.get(role);
    if (known?.userData.address === address) return known;
    known?.map?.dispose();
    const map: Texture = new TextureLoader().load(address, this.loaded);
    const paint = new MeshBasicMaterial({ map, transparent: true, depthWrite: false });
    paint.userData = { address, through: Object.assign(paint.clone(), { opacity: 0.42, depthFunc: GreaterDepth }) };
    this.pictures.set(role, paint);
    return paint;
  }

  private aid<Kind extends Object3D>(object: Kind, position: Vector3): Kind {
    object.position.copy(position);
    object.layers.set(AIDS);
    this.add(object);
    return object;
  }
}
