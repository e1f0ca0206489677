// The models of what flies. A helicopter's `rotor` spins about its middle, and reaches beyond the size that it is built at.
import { Shape, surface } from "./shapes.js";

export const FLYING_GEAR = ["rotary", "fixed-wing"];
const FUSELAGE = surface([0.8, 0.8, 0.8], 0.7, true);
const WING = surface([0.9, 0.9, 0.9], 0.58, true);
const EXHAUST = surface([0.35, 0.35, 0.35], 1, true);
const CANOPY = surface([0.16, 0.24, 0.32], 0.4);
const BLADE = surface([0.12, 0.12, 0.12], 0.55);

/** A wing or a tailplane to each side, whose tips are narrower and so far back. */
function addWings(shape, [height, forward], [span, chord, thickness], tipChord = chord, sweep = 0) {
  for (const side of [-1, 1]) shape.block(WING, [0, height, forward], [thickness, span / 2, chord], [thickness, tipChord, -sweep], [0, 0, side * 90]);
  return shape;
}

function blades(height, radius, chord) {
  const rotor = new Shape().tube(BLADE, [0, height - 0.7, 0], [0.15, 0.8]);
  for (const turn of [0, 90]) rotor.block(BLADE, [0, height, 0], [2 * radius, 0.14, chord], undefined, [0, turn, 0]);
  return rotor;
}

/** A narrow cabin, a long boom, and stub wings with pods under them. */
function helicopterModel() {
  const hull = new Shape()
    .lump(FUSELAGE, [0, 1.7, 1.6], [1, 1.25, 4.2], 1)
    .lump(CANOPY, [0, 2.2, 3.6], [0.7, 0.85, 1.8], 1)
    .barrel(FUSELAGE, [0, 2, -7], [0.22, 6, 0.6])
    .block(WING, [0, 1.9, -6.4], [0.16, 2, 1.2], [0.12, 0.6, -0.5])
    .block(EXHAUST, [0, 2.5, 0], [2, 0.7, 2.6], [1.4, 2]);
  addWings(addWings(hull, [1.6, 0.6], [4, 1, 0.16]), [2, -5.6], [2.6, 0.6, 0.1]);
  for (const side of [-1, 1]) hull.barrel(BLADE, [side * 1.6, 1.2, -0.2], [0.26, 1.7]).tube(BLADE, [side * 0.8, 0, 2], [0.12, 0.9]);
  return { size_m: [14, 4, 4], hull, rotor: blades(3.8, 6.6, 0.5), pivot: 0.6 };
}

/** Swept wings and a tall fin. */
function aeroplaneModel() {
  const hull = new Shape()
    .barrel(FUSELAGE, [0, 1, -6.4], [0.7, 10.4, 0.85]).barrel(FUSELAGE, [0, 1, 4], [0.85, 3.5, 0.05])
    .barrel(EXHAUST, [0, 1, -7.5], [0.55, 1.2, 0.7])
    .lump(CANOPY, [0, 1.8, 3.4], [0.5, 0.5, 1.5], 1)
    .block(WING, [0, 1.5, -5.2], [0.2, 2.5, 2.8], [0.1, 1, -1.6]);
  return { size_m: [15, 12, 4], hull: addWings(addWings(hull, [0.9, 0], [12, 4.4, 0.22], 1.3, 2.6), [1.1, -6], [5, 2, 0.14], 0.8, 1) };
}

/** A pod under a long straight wing, with a thin boom. */
function wingedDroneModel() {
  const hull = new Shape()
    .lump(FUSELAGE, [0, 0.3, 0.55], [0.22, 0.22, 0.7], 1).lump(CANOPY, [0, 0.1, 0.85], [0.1, 0.1, 0.1])
    .lump(EXHAUST, [0, 0.35, -0.15], [0.13, 0.13, 0.2])
    .barrel(FUSELAGE, [0, 0.35, -1.25], [0.04, 1.2])
    .block(WING, [0, 0.35, -1.1], [0.04, 0.45, 0.3]);
  return { size_m: [2.5, 4, 0.8], hull: addWings(addWings(hull, [0.5, 0.35], [4, 0.45, 0.07], 0.3), [0.38, -1.1], [1.1, 0.28, 0.04]) };
}

/** Four arms, with a rotor's disc at the end of each. */
function hoveringDroneModel() {
  const hull = new Shape().lump(EXHAUST, [0, 0.17, 0], [0.16, 0.14, 0.2], 1);
  for (const turn of [45, -45]) hull.block(FUSELAGE, [0, 0.22, 0], [0.9, 0.05, 0.06], undefined, [0, turn, 0]);
  for (const x of [-0.3, 0.3]) [-0.3, 0.3].forEach((forward) => hull.tube(BLADE, [x, 0.32, forward], [0.2, 0.02]));
  return { size_m: [1, 1, 0.35], hull };
}

/** Undefined for a class that does not fly. */
export function aircraftModel({ class: kind, gear }) {
  const drone = gear === "rotary" ? hoveringDroneModel : wingedDroneModel;
  return { helicopter: helicopterModel, aeroplane: aeroplaneModel, drone }[kind]?.();
}
