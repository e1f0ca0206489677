// How surfaces look by eye and in thermal. Each has a colour and a heat from 0 to 1, and one switch changes them all.
import { scatter } from "./land.js";

/** For each light: its brightness, and the sky's colour at the horizon and overhead. */
const LIGHTS = {
  day: [1, [0.74, 0.81, 0.87], [0.3, 0.5, 0.8]],
  dusk: [0.45, [0.55, 0.42, 0.36], [0.1, 0.15, 0.32]],
  night: [0.075, [0.035, 0.045, 0.075], [0.005, 0.01, 0.03]],
};
const NOISE_TEXELS = 256;
/** As many as the engine has burning at once. */
const MOST_FLARES = 8;

/** What every shader has. `lightAt` gives the light on a point, and `seen` a surface's look through the air between it and the eye. */
export const SHADER_HEAD = `
  uniform float thermal, brightness, hazeRange;
  uniform vec3 horizon, zenith;
  uniform sampler2D noise;
  uniform vec3 flares[${MOST_FLARES}];
  uniform int flareCount;
  const vec3 FLARE_LIGHT = vec3(0.9, 0.78, 0.58);
  const vec3 SUN = vec3(-0.55, 0.68, 0.48);
  const vec3 PHOSPHOR = vec3(0.93, 1.0, 0.94);
  const float AIR_HEAT = 0.24;
  float sunlight(vec3 normal) { return max(0.0, dot(normal, SUN)); }
  vec3 lightAt(vec3 point) {
    float glow = 0.0;
    for (int flare = 0; flare < flareCount; flare++) {
      // All within its radius must be lit well enough to see by, as the engine has it.
      float share = distance(point.xz, flares[flare].xy) / flares[flare].z;
      glow = max(glow, (1.0 - smoothstep(0.9, 1.15, share)) * (1.0 - 0.35 * share * share));
    }
    return max(vec3(brightness), FLARE_LIGHT * glow);
  }
  vec3 lit(vec3 colour, vec3 normal, vec3 light) {
    return colour * light * (vec3(0.62, 0.65, 0.7) * (0.88 + 0.12 * normal.y) + vec3(0.58, 0.54, 0.44) * sunlight(normal));
  }
  vec3 seen(vec3 colour, float heat, float range) {
    float haze = 1.0 - exp(-range / hazeRange);
    return mix(mix(colour, horizon, haze), PHOSPHOR * mix(heat, AIR_HEAT, haze), thermal);
  }`;

/** Soft noise that tiles: three sizes of it in red, green and blue. */
function noiseTexels() {
  const smooth = (x, y, cells, salt) => {
    const [u, v] = [x, y].map((it) => (it * cells) / NOISE_TEXELS);
    const [s, t] = [u % 1, v % 1].map((it) => it * it * (3 - 2 * it));
    const corner = (i, j) => scatter((Math.floor(u) + i) % cells, (Math.floor(v) + j) % cells, salt);
    return (corner(0, 0) * (1 - s) + corner(1, 0) * s) * (1 - t) + (corner(0, 1) * (1 - s) + corner(1, 1) * s) * t;
  };
  return new Uint8Array(NOISE_TEXELS ** 2 * 4).map((_, index) => {
    const [x, y, channel] = [(index >> 2) % NOISE_TEXELS, Math.floor((index >> 2) / NOISE_TEXELS), index % 4];
    const cells = 4 << channel;
    return 255 * (0.5 * smooth(x, y, cells, channel) + 0.3 * smooth(x, y, cells * 2, 5) + 0.2 * smooth(x, y, cells * 8, 6));
  });
}

export class Materials {
  constructor(light, anisotropy) {
    this.anisotropy = anisotropy;
    const [brightness, horizon, zenith] = LIGHTS[light];
    const values = { thermal: 0, brightness, hazeRange: 9000, horizon, zenith, flares: new Float32Array(MOST_FLARES * 3), flareCount: 0, noise: this.tiledTexture(noiseTexels()) };
    this.shared = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
  }

  /** Has these flares light every surface beneath them. */
  light(flares) {
    const burning = flares.slice(0, MOST_FLARES);
    this.shared.flares.value.set(burning.flatMap(({ at: { position: [east, north] }, radius_m }) => [east, -north, radius_m]));
    this.shared.flareCount.value = burning.length;
  }

  /** A square texture that repeats. */
  tiledTexture(texels) {
    const side = Math.sqrt(texels.length / 4);
    const settings = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, generateMipmaps: true, needsUpdate: true };
    const filters = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter, anisotropy: this.anisotropy };
    return Object.assign(new THREE.DataTexture(texels, side, side), settings, filters);
  }

  make(vertexShader, fragmentShader, values = {}, settings = {}) {
    const own = Object.entries(values).map(([name, value]) => [name, { value }]);
    const uniforms = { ...this.shared, ...Object.fromEntries(own) };
    return new THREE.ShaderMaterial({ uniforms, vertexShader: SHADER_HEAD + vertexShader, fragmentShader: SHADER_HEAD + fragmentShader, ...settings });
  }

  /**
   * For shapes from `Shape`. `paint` colours their painted parts, `warmth` scales their heat above the air's,
   * `soot` blackens them, and `opacity` fades them in.
   */
  solid() {
    return this.make(`
      attribute vec3 tint;
      attribute vec2 look;
      uniform vec3 paint;
      uniform float warmth, soot;
      varying vec3 colour;
      void main() {
        mat4 place = modelMatrix;
        vec3 own = tint * mix(vec3(1.0), paint, look.y) * (1.0 - soot);
        float heat = AIR_HEAT + (look.x - AIR_HEAT) * warmth;
        #ifdef USE_INSTANCING
          place = place * instanceMatrix;
          own *= instanceColor;
          heat *= 0.5 + 0.5 * instanceColor.g;
        #endif
        vec3 facing = normalize(mat3(place) * normal);
        vec4 world = place * vec4(position, 1.0), fromEye = viewMatrix * world;
        colour = seen(lit(own, facing, lightAt(world.xyz)), heat * (0.84 + 0.24 * sunlight(facing)), length(fromEye.xyz));
        gl_Position = projectionMatrix * fromEye;
      }`, `
      uniform float opacity;
      varying vec3 colour;
      void main() { gl_FragColor = vec4(colour, opacity); }`,
    { paint: [1, 1, 1], warmth: 1, soot: 0, opacity: 1 });
  }

  /** A dome that goes with the camera, behind everything else. */
  sky() {
    const material = this.make(`
      varying vec3 way;
      void main() {
        way = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`, `
      varying vec3 way;
      void main() {
        float up = max(0.0, normalize(way).y);
        float cloud = smoothstep(0.5, 0.75, texture2D(noise, normalize(way).xz / (up + 0.09) * 0.11).r) * smoothstep(0.0, 0.05, up);
        vec3 colour = mix(mix(horizon, zenith, pow(up, 0.55)), vec3(0.97) * sqrt(brightness) * min(1.0, brightness * 3.0), cloud * 0.8);
        gl_FragColor = vec4(mix(colour, PHOSPHOR * (AIR_HEAT * (1.0 - 0.85 * pow(up, 0.3)) + cloud * 0.05), thermal), 1.0);
      }`, {}, { side: THREE.BackSide, depthWrite: false });
    return Object.assign(new THREE.Mesh(new THREE.SphereGeometry(1, 16, 8), material), { frustumCulled: false, renderOrder: 1 });
  }
}
