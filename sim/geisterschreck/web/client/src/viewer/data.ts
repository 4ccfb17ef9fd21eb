// What scene/for_browsers.py sends. Lengths are millimetres: x is east, y north and z up.
import { BufferAttribute, BufferGeometry, Color, ColorManagement } from "three";

// The Python renderer multiplies sRGB values by the light, so nothing may be converted here either.
ColorManagement.enabled = false;

export type Point = [number, number, number];
export type Colour = [number, number, number];
/** A centre, then a quaternion as x, y, z, w. */
export type Pose = [number, number, number, number, number, number, number];
export type ShotData = [number, number, number, number, number, number, number];

export interface MeshData {
  corners: string;
  normals: string;
  colours: string;
}

export interface Model {
  mesh: MeshData;
  isGhost: boolean;
  isSheer: boolean;
  glows: boolean;
  glass: [Point, Point, Point, Point] | null;
}

export interface Lighting {
  lamps: { shot: ShotData; colour: Colour; texels: number; lift: number }[];
  backdrop: Colour;
  ambient: Colour;
  fromTheEye: number;
  glassTint: Colour;
  glassHaze: Colour;
  outline: Colour;
  sheerOpacity: number;
  coveredOpacity: number;
}

export const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export const colourOf = ([red, green, blue]: Colour) => new Color(red / 255, green / 255, blue / 255);

const geometries = new WeakMap<MeshData, BufferGeometry>();

export function geometryOf(mesh: MeshData): BufferGeometry {
  const geometry =
    geometries.get(mesh) ??
    new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(bytesOf(mesh.corners).buffer), 3))
      .setAttribute("normal", new BufferAttribute(new Int8Array(bytesOf(mesh.normals).buffer), 3, true))
      .setAttribute("color", new BufferAttribute(bytesOf(mesh.colours), 3, true));
  geometries.set(mesh, geometry);
  return geometry;
}
