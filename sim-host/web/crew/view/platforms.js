// The platforms in view. One that the latest state lacks is not drawn.
import { toRadians } from "../angles.js";
import { Motion } from "../motion.js";
import { FLYING_GEAR } from "./aircraft.js";
import { toView } from "./land.js";
import { modelOf } from "./models.js";

/** Paint tells sides apart, once the node says that a platform is near enough for that. */
const PAINTS = { blue: [0.35, 0.44, 0.29], red: [0.66, 0.55, 0.36], neutral: [0.85, 0.87, 0.92] };
const UNKNOWN_PAINT = [0.33, 0.33, 0.3];
const FADE_IN_S = 0.25;
/** Far slower than a real rotor, whose blades would stand still or run backwards between frames. */
const ROTOR_DEG_S = 500;
/** How far a wrecked aircraft lies over on the ground. */
const WRECK_ROLL_DEG = 28;

/** One platform's meshes. */
export class Figure {
  group = new THREE.Group();

  constructor(material, shape) {
    const model = modelOf(shape);
    Object.assign(this, { material, model });
    this.group.rotation.order = "YXZ";
    this.body = new THREE.Group().add(new THREE.Mesh(model.hull, material));
    this.turret = new THREE.Mesh(model.turret ?? model.rotor, material);
    this.turret.position.z = -(model.pivot ?? 0);
    this.group.add(model.turret || model.rotor ? this.body.add(this.turret) : this.body);
  }

  /** A wreck is black and burning, and its turret is askew. People just lie down, and an aircraft lies over. */
  dress({ shape, side, is_destroyed, altitude_m }) {
    const [length, width, height] = shape.size_m.map((it, axis) => it / this.model.size_m[axis]);
    const hasFallen = is_destroyed && shape.gear === "feet";
    this.body.scale.set(width, height * (hasFallen ? 0.2 : 1), length);
    this.turret.rotation.z = is_destroyed ? 0.16 : 0;
    this.body.rotation.z = is_destroyed && FLYING_GEAR.includes(shape.gear) && !altitude_m ? toRadians(WRECK_ROLL_DEG) : 0;
    const { paint, soot, warmth } = this.material.uniforms;
    [paint.value, soot.value, warmth.value] = [PAINTS[side] ?? UNKNOWN_PAINT, is_destroyed ? 0.72 : 0, hasFallen ? 0.4 : 1];
  }

  place(position, [heading, pitch, roll, turret]) {
    this.group.position.copy(toView(position));
    this.group.rotation.set(toRadians(pitch), -toRadians(heading), -toRadians(roll));
    this.turret.rotation.y = -toRadians(turret - heading);
  }
}

export class Platforms {
  group = new THREE.Group();
  #shown = new Map();
  /** Materials of platforms that have gone. Disposing of the last would throw its compiled shader away. */
  #spare = [];

  constructor(materials) {
    this.materials = materials;
  }

  get count() {
    return this.#shown.size;
  }

  take({ platforms, t_s }, now_s, pace) {
    const before = this.#shown;
    this.#shown = new Map(platforms.map((seen) => {
      const old = before.get(seen.track);
      const isSameModel = old?.figure.model === modelOf(seen.shape);
      if (isSameModel) before.delete(seen.track);
      const [figure, motion] = isSameModel ? [old.figure, old.motion] : [this.#newFigure(seen.shape), new Motion()];
      motion.update({ ...seen, t_s }, now_s, pace);
      figure.dress(seen);
      return [seen.track, { seen, figure, motion }];
    }));
    for (const { figure } of before.values()) {
      figure.group.removeFromParent();
      this.#spare.push(figure.material);
    }
  }

  /** Moves them all on, and gives each as it was seen, with where it is drawn. */
  advance(now_s) {
    return [...this.#shown.values()].map(({ seen, figure, motion }) => {
      const shown = motion.at(now_s);
      const [heading, pitch, roll, turret] = shown.angles_deg;
      const rotor = seen.is_destroyed ? heading + 30 : now_s * ROTOR_DEG_S;
      figure.place(shown.position, [heading, pitch, roll, figure.model.rotor ? rotor : turret]);
      figure.material.uniforms.opacity.value = Math.min(1, (now_s - motion.appeared_s) / FADE_IN_S);
      return { ...seen, ...shown };
    });
  }

  #newFigure(shape) {
    const figure = new Figure(this.#spare.pop() ?? Object.assign(this.materials.solid(), { transparent: true }), shape);
    this.group.add(figure.group);
    return figure;
  }
}
