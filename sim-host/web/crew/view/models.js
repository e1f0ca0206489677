// The platforms' models. They are made up, as their figures are: each class has an outline of its own, and no real type's.
//
// A model has a `hull`, the `size_m` that it is built at as length, width and height, and perhaps a `turret` or a `rotor` that turns about `pivot`.
import { aircraftModel } from "./aircraft.js";
import { Shape, surface } from "./shapes.js";

const ARMOUR = surface([1, 1, 1], 0.66, true);
const SHADED_ARMOUR = surface([0.8, 0.8, 0.8], 0.6, true);
const ENGINE = surface([0.55, 0.55, 0.55], 1, true);
const TRACK = surface([0.13, 0.12, 0.11], 0.78);
const ROAD_WHEEL = surface([0.62, 0.62, 0.62], 0.95, true);
const TYRE = surface([0.1, 0.1, 0.1], 0.88);
const STEEL = surface([0.6, 0.6, 0.6], 0.72, true);
const GLASS = surface([0.12, 0.17, 0.22], 0.36);
const CANVAS = surface([1.12, 1.08, 0.98], 0.46, true);
const UNIFORM = surface([0.85, 0.85, 0.8], 0.86, true);
const SKIN = surface([0.76, 0.58, 0.46], 1);

function addTracks(shape, length, width, wheelCount) {
  for (const side of [-1, 1]) shape.block(TRACK, [side * (width / 2 - 0.33), 0, 0], [0.58, 0.95, length - 1.9], [0.58, length - 0.2]);
  for (let wheel = 0; wheel < wheelCount; wheel++) {
    shape.wheels(ROAD_WHEEL, [width / 2, (wheel / (wheelCount - 1) - 0.5) * (length - 2.3)], 0.33, 0.3, 0.4);
  }
  return shape.block(SHADED_ARMOUR, [0, 0.45, 0], [width - 1.2, 0.55, length - 1.2], [width - 1.2, length]);
}

function addSoldier(shape, x, forward, isKneeling = false) {
  const hip = isKneeling ? 0.4 : 0.85;
  for (const side of [-1, 1]) shape.block(UNIFORM, [x + side * 0.11, 0, forward + side * 0.12], [0.16, hip, 0.18], [0.18, 0.2, -side * 0.12]);
  shape.block(UNIFORM, [x, hip, forward], [0.4, 0.6, 0.26], [0.52, 0.28]).lump(SKIN, [x, hip + 0.7, forward], [0.11, 0.13, 0.11]);
  return shape.lump(SHADED_ARMOUR, [x, hip + 0.78, forward], [0.15, 0.1, 0.16]).barrel(TRACK, [x + 0.15, hip + 0.4, forward], [0.035, 0.8]);
}

/** Low and long, with a wide turret and a gun that reaches well past the hull. */
function tankModel() {
  const hull = addTracks(new Shape(), 7.5, 3.6, 6)
    .block(ARMOUR, [0, 0.95, 0], [3.6, 0.62, 7.5], [3.4, 5.8, -0.75])
    .block(ENGINE, [0, 1.2, -2.75], [2.8, 0.46, 2.05]);
  const turret = new Shape()
    .block(ARMOUR, [0, 1.57, 0.2], [3, 0.75, 3.5], [2.4, 2.4, -0.35])
    .block(SHADED_ARMOUR, [0, 1.75, -1.95], [2.4, 0.5, 1])
    .block(SHADED_ARMOUR, [0, 1.72, 1.6], [0.7, 0.5, 0.8])
    .tube(SHADED_ARMOUR, [0.55, 2.3, -0.4], [0.42, 0.22])
    .block(GLASS, [-0.6, 2.3, 0.6], [0.45, 0.26, 0.4])
    .tube(STEEL, [-0.95, 2.2, -2], [0.02, 1.7], [0, 0, 0], 3)
    .barrel(STEEL, [0, 2, 1.9], [0.12, 4.3, 0.085]).barrel(STEEL, [0, 2, 3.6], [0.16, 0.7]);
  return { size_m: [7.5, 3.6, 2.6], hull, turret, pivot: 0.2 };
}

/** A tank's hull with no turret, and room on it for a tool. */
const engineerHull = (length) => addTracks(new Shape(), length, 3.6, 6)
  .block(ARMOUR, [0, 0.95, 0], [3.6, 0.75, length], [3.4, length - 1.6, -0.7])
  .block(ENGINE, [0, 1.3, 1.05 - length / 2], [2.8, 0.46, 2.05]);

/** A low cab, and a plough like an arrowhead in front. */
function engineerModel() {
  const hull = engineerHull(7).block(ARMOUR, [0, 1.7, 0.6], [2.4, 0.9, 2.6], [2, 2, -0.2]);
  for (const side of [-1, 1]) hull.block(STEEL, [side, 0, 4.1], [2.3, 1.1, 0.2], undefined, [-15, -side * 28, 0]);
  return { size_m: [9, 4, 2.6], hull };
}

/** The two halves of a bridge, folded on its back. */
function bridgeLayerModel() {
  const hull = engineerHull(7.5).block(STEEL, [0, 1.9, 0], [4, 0.9, 5], [4, 11]).block(SHADED_ARMOUR, [0, 2.9, 0], [4, 0.9, 11], [4, 5]);
  return { size_m: [11, 4, 3.8], hull };
}

/** A turret with a raised launcher to each side, and a radar on top. */
function airDefenceModel() {
  const turret = new Shape().block(ARMOUR, [0, 1.7, 0], [1.9, 1.1, 2.4], [1.7, 1.8]).block(SHADED_ARMOUR, [0, 2.9, -0.8], [1.8, 0.7, 0.15]);
  for (const side of [-1, 1]) turret.barrel(STEEL, [side * 1.3, 2.1, -0.9], [0.3, 2.8], 28);
  return { size_m: [7, 3.2, 3.6], hull: engineerHull(7), turret, pivot: -0.3 };
}

const ROLE_MODELS = { engineer: engineerModel, "bridge-layer": bridgeLayerModel, "air-defence": airDefenceModel };

const smallTurret = (base) => new Shape()
  .block(ARMOUR, [0, base, 0], [1.6, 0.55, 1.7], [1.2, 1.1, -0.1])
  .block(GLASS, [0.3, base + 0.55, 0.1], [0.3, 0.15, 0.3])
  .barrel(STEEL, [0, base + 0.3, 0.7], [0.055, 2]);

/** A tall box with a long sloping nose, a small turret and a thin gun. */
function trackedCarrierModel() {
  const hull = addTracks(new Shape(), 6.5, 3.2, 5)
    .block(ARMOUR, [0, 0.95, 0], [3.2, 1.05, 6.5], [2.7, 4.3, -1.05])
    .block(ENGINE, [0.75, 1.2, 1.75], [1.2, 0.5, 1.5], [1.1, 0.6, -0.45])
    .block(SHADED_ARMOUR, [0, 0.7, -3.22], [1.5, 1.15, 0.12]);
  return { size_m: [6.5, 3.2, 2.7], hull, turret: smallTurret(2), pivot: -0.3 };
}

function wheeledCarrierModel() {
  const hull = new Shape()
    .block(SHADED_ARMOUR, [0, 0.45, 0], [1.7, 0.7, 4.3], [2.4, 5.5])
    .block(ARMOUR, [0, 1.15, 0], [2.4, 0.5, 5.5], [1.8, 3.7, -0.5])
    .block(GLASS, [0, 1.4, 1.55], [1.3, 0.24, 0.6], [1.2, 0.1, -0.25])
    .block(ENGINE, [0, 1.3, -2.1], [1.6, 0.4, 1]);
  for (const forward of [-1.55, 1.55]) hull.wheels(TYRE, [1.25, forward], 0.56, 0.4);
  return { size_m: [5.5, 2.4, 2.3], hull, turret: smallTurret(1.62), pivot: 0 };
}

/** A bonnet, a cab and a covered back. One that is much taller than that carries a mast with an aerial. */
function truckModel(hasMast) {
  const hull = new Shape()
    .block(TRACK, [0, 0.6, 0], [1.2, 0.45, 7.3])
    .block(ENGINE, [0, 1, 3.05], [1.9, 0.8, 1.4], [1.7, 1.3])
    .block(ARMOUR, [0, 1, 1.7], [2.3, 1.5, 1.4], [2.1, 1.15, -0.1])
    .block(GLASS, [0, 1.85, 1.7], [2.24, 0.5, 1.36], [2.16, 1.24, -0.05])
    .block(SHADED_ARMOUR, [0, 1.1, -1.45], [2.5, 0.7, 4.6])
    .block(CANVAS, [0, 1.8, -1.45], [2.46, 1.2, 4.55], [2.1, 4.5]);
  for (const forward of [2.7, -1.3, -2.6]) hull.wheels(TYRE, [1.25, forward], 0.56, 0.4);
  if (!hasMast) return { size_m: [7.5, 2.5, 3], hull };
  const turret = new Shape().tube(STEEL, [0, 3, 0], [0.12, 1.8]).block(SHADED_ARMOUR, [0, 4.6, 0.15], [2.4, 0.9, 0.15]);
  return { size_m: [7.5, 2.5, 5.5], hull, turret, pivot: -1.4 };
}

/** A large box at the back of a tracked hull, with its barrel raised. */
function selfPropelledGunModel() {
  const hull = addTracks(new Shape(), 7, 3.2, 6)
    .block(ARMOUR, [0, 0.95, 0], [3.2, 0.7, 7], [3.1, 6, -0.5])
    .block(ENGINE, [0.7, 1.5, 1.7], [1.3, 0.22, 1.5]);
  const turret = new Shape()
    .block(ARMOUR, [0, 1.65, -0.2], [3.1, 1.45, 3.8], [2.7, 3.1, -0.3])
    .barrel(STEEL, [0, 2.35, 1.3], [0.17, 5.6, 0.11], 18);
  return { size_m: [7, 3.2, 3.2], hull, turret, pivot: -1.4 };
}

/** A shield between two wheels, with trails behind and a crew. */
function towedGunModel() {
  const turret = new Shape()
    .block(ARMOUR, [0, 0.45, 0.3], [1.7, 1, 0.08], [1.4, 0.08, -0.25])
    .barrel(STEEL, [0, 1.1, -0.6], [0.09, 3.4, 0.06])
    .wheels(TYRE, [1, 0], 0.45, 0.22);
  for (const side of [-1, 1]) addSoldier(turret.tube(STEEL, [side * 0.3, 0.5, 0], [0.06, 2], [102, side * 22, 0]), side * 0.6, -0.9, true);
  return { size_m: [3, 2, 1.5], hull: new Shape(), turret, pivot: 0 };
}

function mortarModel() {
  const turret = new Shape().barrel(STEEL, [0, 0, -0.3], [0.08, 1.6], 58).barrel(STEEL, [0, 0, 0.7], [0.03, 1], 112);
  return { size_m: [2, 2, 1.5], hull: addSoldier(addSoldier(new Shape(), -0.7, -0.2, true), 0.7, -0.4, true), turret, pivot: 0 };
}

function teamModel(isPair) {
  const places = isPair ? [[-0.6, 0.3, true], [0.6, -0.4]] : [[-1.2, -0.3], [-0.35, 1.1], [0.45, -1.1], [1.2, 0.4, true]];
  return { size_m: isPair ? [2, 2, 1.7] : [3, 3, 1.7], hull: places.reduce((shape, place) => addSoldier(shape, ...place), new Shape()) };
}

function carModel() {
  const hull = new Shape()
    .block(surface([1, 1, 1], 0.55, true), [0, 0.3, 0], [1.8, 0.62, 4.4], [1.7, 4.2])
    .block(surface([1, 1, 1], 0.9, true), [0, 0.5, 1.6], [1.6, 0.45, 1.22])
    .block(GLASS, [0, 0.92, -0.35], [1.66, 0.5, 2.8], [1.4, 1.7, -0.1])
    .block(surface([1, 1, 1], 0.5, true), [0, 1.42, -0.45], [1.42, 0.06, 1.75]);
  for (const forward of [-1.35, 1.35]) hull.wheels(TYRE, [0.92, forward], 0.33, 0.22);
  return { size_m: [4.4, 1.8, 1.5], hull };
}

/** Something is there, too far off to say what. */
const blurModel = () => ({ size_m: [2, 2, 1], hull: new Shape().lump(surface([0.8, 0.8, 0.8], 0.8, true), [0, 0.35, 0], [1, 0.65, 1], 1) });

function chooseModel({ class: kind, role, gear, size_m: [length, , height] }) {
  if (!kind) return blurModel();
  if (gear === "tracks" && ROLE_MODELS[role]) return ROLE_MODELS[role]();
  if (kind === "gun") return { tracks: selfPropelledGunModel, wheels: selfPropelledGunModel, feet: mortarModel }[gear]?.() ?? towedGunModel();
  if (kind === "infantry" || gear === "feet") return teamModel(length < 2.5);
  if (kind === "tank") return tankModel();
  if (kind === "carrier") return gear === "wheels" ? wheeledCarrierModel() : trackedCarrierModel();
  return kind === "civilian" && length < 6 ? carModel() : truckModel(height > 4.2);
}

const builtModels = new Map();

/** The geometries for a shape that the node has described. Every blur shares one. */
export function modelOf(shape) {
  const key = shape.class ? JSON.stringify(shape) : "";
  if (!builtModels.has(key)) {
    const model = aircraftModel(shape) ?? chooseModel(shape);
    builtModels.set(key, { ...model, hull: model.hull.geometry(), turret: model.turret?.geometry(), rotor: model.rotor?.geometry() });
  }
  return builtModels.get(key);
}
