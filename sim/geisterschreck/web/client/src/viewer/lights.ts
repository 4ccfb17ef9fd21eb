import { AmbientLight, Color, DirectionalLight, Group } from "three";
import type { Lighting } from "./data";
import { eyeOf, shotOf } from "./shot";

// three.js divides a matt surface's light by π.
export const FULL = Math.PI;

export function lightsOf({ ambient, lamps }: Lighting): Group {
  const lights = new Group().add(new AmbientLight(new Color(...ambient), FULL));
  for (const { shot: numbers, colour, texels, lift } of lamps) {
    const shot = shotOf(numbers);
    const lamp = new DirectionalLight(new Color(...colour), FULL);
    lamp.position.copy(eyeOf(shot));
    lamp.target.position.copy(shot.target);
    lamp.castShadow = true;
    lamp.shadow.mapSize.setScalar(texels);
    lamp.shadow.normalBias = lift / 2;
    const half = 0.6 * shot.spread * shot.distance;
    Object.assign(lamp.shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 2 * shot.distance });
    lights.add(lamp, lamp.target);
  }
  return lights;
}
