import { Color, Matrix4, PlaneGeometry, Vector3 } from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { colourOf, type Lighting, type Model } from "./data";

// Reflector's own shader overlays a colour. Ours tints and hazes, as the Python renderer does.
const SHADER = {
  uniforms: {
    color: { value: null },
    haze: { value: null },
    tDiffuse: { value: null },
    textureMatrix: { value: null },
  },
  vertexShader: `
    uniform mat4 textureMatrix;
    varying vec4 place;
    void main() {
      place = textureMatrix * vec4(position, 1.0);
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `
    uniform vec3 color, haze;
    uniform sampler2D tDiffuse;
    varying vec4 place;
    void main() { gl_FragColor = vec4(texture2DProj(tDiffuse, place).rgb * color + haze, 1.0); }`,
};

/** The reflecting pane, in its piece's frame. */
export function mirrorOf(glass: NonNullable<Model["glass"]>, lighting: Lighting): Reflector {
  const corner = new Vector3(...glass[0]);
  const [right, up] = [new Vector3(...glass[1]).sub(corner), new Vector3(...glass[3]).sub(corner)];
  const shader = { ...SHADER, uniforms: { ...SHADER.uniforms, haze: { value: colourOf(lighting.glassHaze) } } };
  const color = new Color(...lighting.glassTint);
  const pane = new Reflector(new PlaneGeometry(right.length(), up.length()), { shader, color, multisample: 0 });
  pane.position.copy(corner).addScaledVector(right, 0.5).addScaledVector(up, 0.5);
  const normal = right.clone().cross(up).normalize();
  pane.position.addScaledVector(normal, 0.03); // or the piece's own face behind it would flicker through
  pane.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(right.normalize(), up.normalize(), normal));
  return pane;
}
