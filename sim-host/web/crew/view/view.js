// The view from the vehicle, in three dimensions.
import { distance } from "../../map/camera.js";
import { clamp, element } from "../../page.js";
import { toDegrees, toRadians } from "../angles.js";
import { Effects } from "./effects.js";
import { Land, toView } from "./land.js";
import { Markings } from "./markings.js";
import { Materials } from "./materials.js";
import { Figure, Platforms } from "./platforms.js";
import { Tiles } from "./tiles.js";

/** The commander's head is out of the hatch, this far above the sights. */
const COMMANDER_ABOVE_M = 0.55;
/** Frames are drawn with fewer pixels while they take longer than the first of these, and with more while under the second. */
const [SLOW_FRAME_S, QUICK_FRAME_S] = [1 / 20, 1 / 40];
const LEAST_SHARPNESS = 0.5;
/** So many frames are timed together. */
const TIMED_FRAMES = 10;
/** The lamps of a lane can be seen from this far. */
const LAMPS_SEEN_M = 600;
const RECOIL_S = 0.35;
const SOFTWARE_RENDERERS = /SwiftShader|llvmpipe|Basic Render/;

const rendererName = (context) => context.getParameter(context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);

export class View {
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera();
  /** The share of the screen's pixels, along each side, that is drawn. */
  #sharpness = 1;
  #frameTimes_s = [];
  #fired_s = -Infinity;

  /** `null` if the browser has no WebGL. */
  static open(canvas, scene, light) {
    const probe = element("canvas").getContext("webgl2");
    if (!probe) return null;
    // Where there is no graphics card, smoothing edges and slanted ground would treble the time of a frame.
    const hasCard = !SOFTWARE_RENDERERS.test(rendererName(probe));
    return new View(new THREE.WebGLRenderer({ canvas, antialias: hasCard }), scene, new Materials(light, hasCard ? 8 : 1));
  }

  constructor(renderer, scene, materials) {
    Object.assign(this, { renderer, materials, land: new Land(scene) });
    this.tiles = new Tiles(this.land, this.materials);
    this.platforms = new Platforms(this.materials);
    this.effects = new Effects(this.materials);
    this.markings = new Markings(this.land, this.materials);
    this.#scene.add(this.tiles.group, this.markings.mesh, this.platforms.group, this.effects.mesh, this.materials.sky());
    this.#camera.rotation.order = "YXZ";
  }

  begin(vehicle) {
    this.own?.group.removeFromParent();
    this.own = new Figure(this.materials.solid(), vehicle.shape);
    this.own.dress(vehicle);
    this.#scene.add(this.own.group);
    this.sight_m = clamp(Math.max(vehicle.day?.range_m ?? 0, vehicle.thermal?.range_m ?? 0), 1500, 8000);
  }

  take(state, now_s, pace) {
    this.platforms.take(state, now_s, pace);
    this.markings.take(state);
    this.effects.take(state, this.markings.lamps.filter((lamp) => distance(lamp, state.own.position) < LAMPS_SEEN_M));
    this.materials.light(state.flares);
    this.renderer.domElement.dataset.platforms = this.platforms.count;
  }

  showGunfire(gunfire) {
    this.effects.add(gunfire);
    const shakes = gunfire.is_heavy && (gunfire.kind === "hit" || (gunfire.kind === "flash" && gunfire.is_own));
    if (shakes) this.#fired_s = this.drawn_s;
  }

  draw(aim, own, now_s, pace) {
    const step_s = now_s - (this.drawn_s ?? now_s);
    this.drawn_s = now_s;
    this.#fitToSpeed(step_s);
    this.#aimCamera(aim, own, now_s);
    this.tiles.follow(own.position, this.sight_m, this.sight_m + 2500);
    this.own.place(own.position, [...own.angles_deg.slice(0, 3), aim.gun.bearing_deg]);
    this.own.group.visible = aim.magnification === 1;
    this.materials.shared.thermal.value = Number(aim.isThermal);
    const pixel = toRadians(this.#camera.fov) / this.renderer.domElement.height;
    this.effects.draw(Math.min(step_s, 0.5) * pace, this.platforms.advance(now_s), own.position, aim.isThermal, pixel);
    this.renderer.render(this.#scene, this.#camera);
  }

  /** How quickly it draws, and with what. */
  describeSpeed() {
    const { width, height, dataset } = this.renderer.domElement;
    return dataset.frameMs ? `A frame of ${width} × ${height} takes ${dataset.frameMs} ms on ${rendererName(this.renderer.getContext())}.` : "";
  }

  #aimCamera(aim, { position, angles_deg: [, , roll_deg], eye_m }, now_s) {
    const [camera, { clientWidth: width, clientHeight: height }] = [this.#camera, this.renderer.domElement];
    const [length_m, width_m] = aim.vehicle.shape.size_m;
    camera.position.copy(toView(position));
    camera.position.y += eye_m + (aim.seat === "commander" ? COMMANDER_ABOVE_M : 0);
    if (aim.seat === "driver") {
      const heading = toRadians(aim.hull.bearing_deg);
      const [ahead_m, left_m] = [length_m * 0.36, width_m * 0.18];
      const [east, north] = [position[0] + Math.sin(heading) * ahead_m - Math.cos(heading) * left_m, position[1] + Math.cos(heading) * ahead_m + Math.sin(heading) * left_m];
      camera.position.copy(toView([east, north, this.land.heightAt(east, north) + eye_m * 0.7]));
    }
    const recoil = Math.max(0, 1 - (now_s - this.#fired_s) / RECOIL_S) ** 2 * aim.field_deg * 0.02;
    const { bearing_deg, elevation_deg } = aim.line;
    camera.rotation.set(toRadians(elevation_deg + recoil), -toRadians(bearing_deg), aim.seat === "driver" ? -toRadians(roll_deg) : 0);
    const halfHeight = (Math.tan(toRadians(aim.field_deg / 2)) * height) / Math.max(width, height);
    // The further the near plane, the finer the depths of what is far off.
    Object.assign(camera, { fov: 2 * toDegrees(Math.atan(halfHeight)), aspect: width / height, near: aim.magnification > 1 ? 2 : 0.4, far: 20_000 });
    camera.updateProjectionMatrix();
  }

  /** A computer that cannot draw every pixel in time gives a softer picture, and not a jerky one. */
  #fitToSpeed(step_s) {
    const canvas = this.renderer.domElement;
    if (this.#frameTimes_s.push(step_s) === TIMED_FRAMES) {
      const median_s = this.#frameTimes_s.splice(0).sort((a, b) => a - b)[TIMED_FRAMES / 2];
      canvas.dataset.frameMs = Math.round(median_s * 1000);
      const change = (median_s > SLOW_FRAME_S && 0.8) || (median_s < QUICK_FRAME_S && 1.1) || 1;
      this.#sharpness = clamp(this.#sharpness * change, LEAST_SHARPNESS / devicePixelRatio, 1);
    }
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.max(1, Math.round(it * devicePixelRatio * this.#sharpness)));
    if (width !== canvas.width || height !== canvas.height) this.renderer.setSize(width, height, false);
  }
}
