// The hall in WebGL: two lamps with shadows, the mirror, see-through ghosts, and outlines around those that are seen.
const [MATT, GLOWING, GLASS, OUTLINE] = [0, 1, 2, 3];
const UNMOVED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in vec3 cornerColour;
uniform mat4 placing, projection;
uniform float swell;
out vec3 point, normal, colour;
void main() {
  normal = normalize(mat3(placing) * cornerNormal);
  point = (placing * vec4(corner, 1)).xyz;
  point += normal * swell * (projection * vec4(point, 1)).w;
  colour = cornerColour / 255.0;
  gl_Position = projection * vec4(point, 1);
}`;

const SHADOW_SHADER = `#version 300 es
void main() {}`;

const lightShader = ({ look, lamps }) => `#version 300 es
precision highp float;
precision highp sampler2DShadow;
in vec3 point, normal, colour;
uniform vec3 eye;
uniform vec4 cut;
uniform float material, isGhost, opacity;
uniform sampler2D reflection;
uniform sampler2DShadow shadows0, shadows1;
uniform mat4 lamp0, lamp1;
out vec4 pixel;
float lamplight(sampler2DShadow shadows, mat4 lamp, vec3 place, float lift) {
  vec4 seen = lamp * vec4(point + lift * normal, 1);
  vec3 at = seen.xyz / seen.w * 0.5 + 0.5;
  float lit = any(greaterThan(abs(at.xy - 0.5), vec2(0.5))) ? 1.0 : textureLod(shadows, at, 0.0);
  return lit * max(dot(normal, normalize(place - point)), 0.0);
}
void main() {
  if (dot(cut, vec4(point, 1)) < 0.0) discard;
  vec3 shade = colour;
  if (material == ${MATT}.0) {
    vec3 light = vec3(${look.ambient}) + float(${look.ghostsGlow}) * isGhost;
    light += float(${look.fromTheEye}) * abs(dot(normal, normalize(point - eye)));
    ${lamps.map((lamp, n) => `light += vec3(${lamp.colour}) * lamplight(shadows${n}, lamp${n}, vec3(${lamp.place}), float(${lamp.lift}));`).join("\n")}
    shade *= light;
  } else if (material == ${GLASS}.0) {
    shade = texelFetch(reflection, ivec2(gl_FragCoord.xy), 0).rgb * vec3(${look.glassTint}) + vec3(${look.glassHaze}) / 255.0;
  } else if (material == ${OUTLINE}.0) {
    shade = vec3(1, 0.88, 0.3);
  }
  pixel = vec4(shade, opacity);
}`;

class HallView {
  constructor(gl, timeline) {
    Object.assign(this, { gl, timeline });
    this.lit = this.program(lightShader(timeline));
    this.shadowed = this.program(SHADOW_SHADER);
    this.scenery = { actor: { mesh: timeline.scenery }, placing: UNMOVED };
    this.buffers = new Map();
    this.lamps = timeline.lamps.map((lamp, index) => ({
      ...lamp,
      projection: projectionOf(cameraOf(namedShot(lamp.shot), 1, 1, timeline.narrowest)),
      target: this.shadowTarget(lamp.texels, 1 + index),
    }));
    this.mirror = { target: gl.createFramebuffer(), depth: gl.createRenderbuffer(), picture: gl.createTexture() };
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(...timeline.look.backdrop.map((value) => value / 255), 1);
  }

  draw(time, shot, marked) {
    const { gl, timeline } = this;
    const isNear = shot.distance < timeline.nearTheKeyhole;
    const objects = timeline.actors
      .filter((actor) => !(actor.obstructs && (actor.glows ? isNear : shot.distance < timeline.atTheKeyhole)))
      .map((actor) => ({ actor, placing: placingAt(actor.track, time), isMarked: actor.isGhost && marked.includes(actor.name) }))
      .filter(({ placing }) => placing);
    const camera = cameraOf(shot, gl.drawingBufferWidth, gl.drawingBufferHeight, timeline.narrowest);
    this.castShadows(objects);
    const glass = this.reflect(objects, camera);
    this.begin(null, camera, [0, 0, 0, 1]);
    this.drawObjects(objects, camera, glass, !isNear);
  }

  castShadows(objects) {
    const { gl } = this;
    gl.useProgram((this.current = this.shadowed));
    for (const { target, texels, projection } of this.lamps) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.viewport(0, 0, texels, texels);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      this.set({ projection });
      objects.filter(({ actor }) => !actor.glows).forEach((each) => this.drawActor(each));
    }
    gl.useProgram((this.current = this.lit));
    this.lamps.forEach(({ projection }, index) => {
      gl.uniform1i(gl.getUniformLocation(this.lit, `shadows${index}`), 1 + index);
      this.set({ [`lamp${index}`]: projection });
    });
  }

  // Draws what the mirror shows, and gives its pane, if that faces the camera.
  reflect(objects, camera) {
    const { gl, mirror } = this;
    const owner = objects.find(({ actor }) => actor.glass);
    if (!owner) return null;
    const [corner, right, , above] = owner.actor.glass.map((point) => moved(owner.placing, point));
    const normal = normalised(cross(plus(right, corner, -1), plus(above, corner, -1)));
    if (dot(normal, plus(camera.eye, corner, -1)) <= 0) return null;
    const size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    if (String(size) !== mirror.size) this.resizeMirror(size);
    const behind = reflectedCamera(camera, normal, corner);
    gl.bindTexture(gl.TEXTURE_2D, null);
    this.begin(mirror.target, behind, [...normal, -dot(normal, corner) - 0.02]);
    gl.frontFace(gl.CW);
    this.drawObjects(objects, behind, null, false);
    gl.frontFace(gl.CCW);
    gl.bindTexture(gl.TEXTURE_2D, mirror.picture);
    const corners = [0, 1, 2, 0, 2, 3].flatMap((index) => owner.actor.glass[index]);
    mirror.mesh ??= { corners, normals: corners, colours: corners };
    return { actor: mirror, placing: owner.placing };
  }

  begin(target, camera, cut) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.set({ projection: projectionOf(camera), eye: camera.eye, cut });
  }

  drawObjects(objects, camera, glass, seeCovered) {
    const { gl, timeline } = this;
    const ghosts = objects.filter(({ actor }) => actor.isGhost);
    const away = ({ placing }) => Math.hypot(...plus(placing.slice(12, 15), camera.eye, -1));
    [...objects.filter(({ actor }) => !actor.isGhost), this.scenery].forEach((each) => this.drawActor(each));
    if (glass) {
      gl.enable(gl.POLYGON_OFFSET_FILL);
      gl.polygonOffset(-1, -4);
      this.drawActor(glass, { material: GLASS });
      gl.disable(gl.POLYGON_OFFSET_FILL);
    }
    if (seeCovered) {
      gl.depthFunc(gl.GREATER);
      gl.depthMask(false);
      ghosts.forEach((each) => this.drawActor(each, { opacity: timeline.look.covered }));
      gl.depthFunc(gl.LESS);
      gl.depthMask(true);
    }
    for (const each of ghosts.sort((a, b) => a.actor.isSheer - b.actor.isSheer || away(b) - away(a))) {
      this.drawActor(each, { opacity: each.actor.isSheer ? timeline.look.sheer : 1 });
      if (each.isMarked) {
        gl.cullFace(gl.FRONT);
        gl.depthMask(!each.actor.isSheer);
        this.drawActor(each, { material: OUTLINE, swell: (gl.drawingBufferHeight / 240) * camera.pixel });
        gl.depthMask(true);
        gl.cullFace(gl.BACK);
      }
    }
  }

  drawActor({ actor, placing }, manner = {}) {
    const { gl } = this;
    this.set({ placing, material: actor.glows ? GLOWING : MATT, isGhost: actor.isGhost ? 1 : 0, opacity: 1, swell: 0, ...manner });
    if (!this.buffers.has(actor)) this.buffers.set(actor, this.upload(actor.mesh));
    gl.bindVertexArray(this.buffers.get(actor));
    gl.drawArrays(gl.TRIANGLES, 0, actor.mesh.corners.length / 3);
  }

  set(uniforms) {
    for (const [name, value] of Object.entries(uniforms)) {
      const place = (this.current.places[name] ??= this.gl.getUniformLocation(this.current, name));
      if (value.length === 16) this.gl.uniformMatrix4fv(place, false, value);
      else this.gl[`uniform${value.length ?? 1}fv`](place, [value].flat());
    }
  }

  upload({ corners, normals, colours }) {
    const { gl } = this;
    const arrays = gl.createVertexArray();
    gl.bindVertexArray(arrays);
    [corners, normals, colours].forEach((values, index) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(index);
      gl.vertexAttribPointer(index, 3, gl.FLOAT, false, 0, 0);
    });
    return arrays;
  }

  program(fragmentShader) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, fragmentShader]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return Object.assign(program, { places: {} });
  }

  shadowTarget(texels, slot) {
    const { gl } = this;
    const [target, texture] = [gl.createFramebuffer(), gl.createTexture()];
    gl.activeTexture(gl.TEXTURE0 + slot);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, texels, texels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
    return target;
  }

  resizeMirror(size) {
    const { gl, mirror } = this;
    mirror.size = String(size);
    gl.bindTexture(gl.TEXTURE_2D, mirror.picture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, ...size, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.bindRenderbuffer(gl.RENDERBUFFER, mirror.depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, ...size);
    gl.bindFramebuffer(gl.FRAMEBUFFER, mirror.target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, mirror.picture, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, mirror.depth);
  }
}
