// Smoke, fire, dust, flashes, flares, lamps and tracers, all drawn as soft discs that face the eye.
//
// A puff is { at: [east, north, height], radius_m, colour, heat, opacity, glows }. One that glows is not dimmed by the dark.
import { distance } from "../../map/camera.js";
import { clamp } from "../../page.js";
import { scatter } from "./land.js";

const MOST_PUFFS = 1500;
/** A round goes on from its last state for this long, and its tracer is as long as it goes in the second of these. */
const [TRACER_AHEAD_S, TRACER_TRAIL_S] = [0.2, 0.03];
const SCREEN_FADE_S = 1.2;
/** How high smoke stands in the engine. */
const SCREEN_HEIGHT_M = 40;
/** A screen that is within this share of its radius of where one was is that one, which the wind has moved. */
const SCREEN_DRIFT_SHARE = 0.4;
const [FLAME, SPARK, DUST, SOOT, WHITE] = [[1, 0.55, 0.12], [1, 0.93, 0.7], [0.62, 0.54, 0.42], [0.13, 0.12, 0.12], [0.9, 0.9, 0.88]];

/** Of each kind of gunfire that is heavy: the radius of its flash, and the colour, height and life of its cloud. */
const BLASTS = {
  flash: [2.4, WHITE, 2.5, 2], impact: [0, DUST, 7, 3.5], strike: [4, SOOT, 8, 4], burst: [7, [0.36, 0.32, 0.27], 17, 7],
};
/** That of a light weapon is this much of the size. */
const LIGHT_SHARE = 0.3;

const moved = (at, by, times = 1) => at.map((it, axis) => it + by[axis] * times);

function* blastPuffs({ kind, at, is_heavy, shot }, age_s) {
  const [flash_m, colour, height_m, life_s] = BLASTS[kind];
  const [size, share] = [is_heavy ? 1 : LIGHT_SHARE, age_s / life_s];
  if (flash_m && age_s < 0.3) {
    const opacity = 1 - age_s / 0.3;
    yield { at: at.position, radius_m: flash_m * size * (1 + 2 * age_s), colour: FLAME, heat: 1.3, opacity, glows: true };
    yield { at: at.position, radius_m: flash_m * size * 0.6, colour: SPARK, heat: 1.5, opacity, glows: true };
  }
  for (let puff = 0; puff < 7; puff++) {
    const [rise, spread] = [(puff + 1) / 7, height_m * size * Math.min(1, share * 8) ** 0.5];
    const by = [(scatter(shot, puff, 1) - 0.5) * 0.5 + share * 0.3, (scatter(shot, puff, 2) - 0.5) * 0.5, rise * 0.8];
    yield { at: moved(at.position, by, spread), radius_m: spread * (0.2 + 0.3 * share), colour, heat: 0.9 - 0.6 * share ** 0.4, opacity: 0.85 * (1 - share) };
  }
}

/** Puffs that rise and fade one after another, for as long as their source lasts. */
function* plume(count, life_s, time_s, make) {
  for (let puff = 0; puff < count; puff++) {
    const share = (time_s / life_s + puff / count) % 1;
    yield make(share, Math.min(1, share * 8) * (1 - share), puff);
  }
}

/** An aircraft that has been hit trails smoke on its way down. */
function* trailPuffs({ position, shape, velocity_m_s }, time_s) {
  const size_m = shape.size_m[0] / 8;
  yield { at: moved(position, [0, 0, shape.size_m[2] / 2]), radius_m: size_m, colour: FLAME, heat: 1.3, opacity: 0.9, glows: true };
  yield* plume(16, 2, time_s, (share, opacity) =>
    ({ at: moved(position, velocity_m_s, -share * 2), radius_m: size_m * (1 + share * 2), colour: SOOT, heat: 0.6, opacity }));
}

/** A glare, and the smoke that rises from it. */
function* flarePuffs({ at }, time_s) {
  yield { at: at.position, radius_m: 16, colour: SPARK, heat: 1, opacity: 0.22, glows: true };
  yield { at: at.position, radius_m: 3.5, colour: [1, 1, 0.95], heat: 1.5, opacity: 1, glows: true };
  yield* plume(8, 10, time_s, (share, opacity) =>
    ({ at: moved(at.position, [Math.sin(share * 6) * 3, 0, 8 + share * 50]), radius_m: 3 + share * 6, colour: WHITE, heat: 0.4, opacity: opacity * 0.4 }));
}

const lampPuff = (at) => ({ at, radius_m: 0.2, colour: [0.35, 1, 0.45], heat: 1.2, opacity: 0.95, glows: true });

function* platformPuffs({ position, shape, track, altitude_m, is_destroyed, speed_m_s, velocity_m_s }, time_s) {
  const [, width_m, height_m] = shape.size_m;
  if (shape.gear === "feet" || height_m < 1.8 && !shape.class) return;
  const jitter = (puff, salt) => scatter(track, puff, salt) - 0.5;
  // A small drone makes a small fire.
  const size = Math.min(1, height_m / 1.5);
  if (is_destroyed && altitude_m > 0) {
    yield* trailPuffs({ position, shape, velocity_m_s }, time_s);
  } else if (is_destroyed) {
    yield* plume(12, 12, time_s, (share, opacity, puff) =>
      ({ at: moved(position, [share ** 1.5 * 16 + jitter(puff, 1) * 2, share * 5, height_m + share * 30], size), radius_m: (1.4 + share * 6) * size, colour: SOOT, heat: 0.5, opacity: opacity * 0.8 }));
    yield* plume(4, 0.7, time_s, (share, opacity, puff) =>
      ({ at: moved(position, [jitter(puff, 2) * 2, jitter(puff, 3) * 2, height_m * (0.8 + share * 0.7)]), radius_m: (1.3 - share * 0.6) * size, colour: FLAME, heat: 1.3, opacity, glows: true }));
  } else if (speed_m_s > 3 && !altitude_m) {
    yield* plume(5, 2, time_s, (share, opacity) =>
      ({ at: moved(moved(position, velocity_m_s, -0.5 - share * 2), [0, 0, 0.6 + share]), radius_m: width_m * (0.35 + share * 0.5), colour: DUST, heat: 0.4, opacity: opacity * 0.3 }));
  }
}

/** A screen is drawn no wider than the engine has it, so that what is in view beside it can be seen. */
function* screenPuffs({ at, radius_m, is_multispectral, density }, time_s, isThermal) {
  const opacity = density * (isThermal && !is_multispectral ? 0.06 : 1);
  const top = clamp(SCREEN_HEIGHT_M / radius_m - 0.5, 0.1, 0.4);
  for (let puff = 0; puff < 13; puff++) {
    const [turn, out] = [puff * 2.4 + Math.sin(time_s * 0.15 + puff) * 0.15, puff < 9 ? 0.55 : 0.25];
    const by = [Math.cos(turn) * out, Math.sin(turn) * out, puff < 9 ? 0.1 : top];
    const shade = 0.86 + 0.14 * scatter(puff, 0);
    yield { at: moved(at.position, by, radius_m), radius_m: radius_m * 0.56, colour: WHITE.map((it) => it * shade), heat: 0.55 * shade, opacity };
  }
}

function puffMesh(materials) {
  const geometry = new THREE.InstancedBufferGeometry().copy(new THREE.PlaneGeometry(2, 2));
  for (const [name, size] of [["disc", 4], ["tint", 4], ["look", 2]]) {
    geometry.setAttribute(name, new THREE.InstancedBufferAttribute(new Float32Array(MOST_PUFFS * size), size));
  }
  const material = materials.make(`
    attribute vec4 disc, tint;
    attribute vec2 look;
    uniform float pixel;
    varying vec4 colour;
    varying vec2 across, grain;
    varying float glows;
    void main() {
      vec4 fromEye = viewMatrix * vec4(disc.xyz, 1.0);
      float range = length(fromEye.xyz);
      // What glows is seen however small it is.
      float radius = max(disc.w, look.y * range * pixel * 2.5);
      colour = vec4(seen(tint.rgb * mix(lightAt(disc.xyz), vec3(1.0), look.y), look.x, range * (1.0 - look.y)), tint.a);
      across = position.xy;
      grain = position.xy * 0.17 + tint.r * 37.0 + disc.w * 0.02;
      glows = look.y;
      gl_Position = projectionMatrix * (fromEye + vec4(position.xy * radius, 0.0, 0.0));
    }`, `
    varying vec4 colour;
    varying vec2 across, grain;
    varying float glows;
    void main() {
      float billow = texture2D(noise, grain).g;
      float body = smoothstep(1.0, 0.55, length(across) + (1.0 - billow) * 0.3 * (1.0 - glows));
      gl_FragColor = vec4(colour.rgb * mix(0.74 + 0.36 * billow + 0.1 * across.y, 1.0, glows), colour.a * body);
    }`,
  { pixel: 0 }, { transparent: true, depthWrite: false });
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false, renderOrder: 2 });
}

export class Effects {
  /** The run's time, as the screen has it. It stops in a pause. */
  #time_s = 0;
  #blasts = [];
  #rounds = [];
  #screens = [];
  #flares = [];
  #lamps = [];

  constructor(materials) {
    this.mesh = puffMesh(materials);
  }

  take({ gunfire, smoke, flares }, lamps) {
    [this.#flares, this.#lamps] = [flares, lamps];
    this.#rounds = gunfire.filter((it) => it.kind === "round").map((it) => ({ ...it, time_s: this.#time_s }));
    const gone = new Set(this.#screens);
    const standing = smoke.map((screen) => {
      const drift = (old) => distance(old.at.position, screen.at.position);
      const [same] = [...gone].filter((old) => drift(old) < screen.radius_m * SCREEN_DRIFT_SHARE).sort((a, b) => drift(a) - drift(b));
      gone.delete(same);
      // It hides what is behind it at once, so it must not take long to look as if it does.
      return { ...screen, density: same?.density ?? 0.5 };
    });
    this.#screens = [...standing, ...[...gone].map((screen) => ({ ...screen, isGone: true }))];
  }

  add(gunfire) {
    // The crew's own flash is all round the sight, where a disc would only blind it.
    const isOwnFlash = gunfire.is_own && gunfire.kind === "flash";
    if (BLASTS[gunfire.kind] && !isOwnFlash) this.#blasts.push({ gunfire, time_s: this.#time_s - Math.max(0, gunfire.age_s - 0.1) });
  }

  /** `pixel` is the angle that one fills, in radians. */
  draw(step_s, platforms, eye, isThermal, pixel) {
    this.#time_s += step_s;
    this.#blasts = this.#blasts.filter((it) => this.#time_s - it.time_s < BLASTS[it.gunfire.kind][3]);
    for (const screen of this.#screens) screen.density = Math.min(1, screen.density + ((screen.isGone ? -1 : 1) * step_s) / SCREEN_FADE_S);
    this.#screens = this.#screens.filter((screen) => screen.density > 0);
    const range = ({ at }) => Math.hypot(at[0] - eye[0], at[1] - eye[1]);
    const puffs = [...this.#puffs(platforms, isThermal)].slice(0, MOST_PUFFS).sort((a, b) => range(b) - range(a));
    const { disc, tint, look } = this.mesh.geometry.attributes;
    puffs.forEach(({ at: [east, north, height], radius_m, colour, heat, opacity, glows }, index) => {
      disc.setXYZW(index, east, height, -north, radius_m);
      tint.setXYZW(index, ...colour, opacity);
      look.setXY(index, heat, Number(glows ?? false));
    });
    [disc, tint, look].forEach((attribute) => (attribute.needsUpdate = true));
    this.mesh.geometry.instanceCount = puffs.length;
    this.mesh.material.uniforms.pixel.value = pixel;
  }

  /** The most telling come first, in case there are too many. */
  *#puffs(platforms, isThermal) {
    for (const screen of this.#screens) yield* screenPuffs(screen, this.#time_s, isThermal);
    for (const flare of this.#flares) yield* flarePuffs(flare, this.#time_s);
    yield* this.#lamps.map(lampPuff);
    for (const { at, velocity_m_s, is_heavy, time_s } of this.#rounds) {
      const ahead_s = Math.min(this.#time_s - time_s, TRACER_AHEAD_S);
      for (let back = 0; back < 1; back += 0.1) {
        const where = moved(at.position, velocity_m_s, ahead_s - back * TRACER_TRAIL_S);
        // Close by it is a streak that the eye does not catch.
        if (at.range_m > 0 || ahead_s > 2 * TRACER_TRAIL_S) {
          yield { at: where, radius_m: is_heavy ? 0.22 : 0.1, colour: [1, 0.35 + 0.3 * (1 - back), 0.2], heat: 1.5, opacity: 1 - back, glows: true };
        }
      }
    }
    for (const { gunfire, time_s } of this.#blasts) yield* blastPuffs(gunfire, this.#time_s - time_s);
    for (const platform of platforms) yield* platformPuffs(platform, this.#time_s);
  }
}
