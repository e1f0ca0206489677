// Platforms as APP-6 symbols, their labels, and shots.
import { haloText, strokeLine } from "./ground.js";

/** The flags of a recording's `Pose`. */
export const FLAGS = { destroyed: 1, immobile: 2, disarmed: 4, silent: 8, "off the map": 16, mounted: 128 };
export const SIDE_COLOURS = { blue: "#1663b0", red: "#c0302b", neutral: "#1b7440", unknown: "#7a6200" };
const IDENTITIES = { blue: "F", red: "H", neutral: "N" };
/** For each role: the letters of its symbol's code that follow the identity. */
const FUNCTIONS = {
  tank: "GPEVAT", carrier: "GPEVAA", truck: "GPEVU", infantry: "GPUCI", civilian: "GPEVC",
  gun: "GPEWH", howitzer: "GPEWH", mortar: "GPEWO", "anti-tank-gun": "GPEWG", "air-defence": "GPEWMA",
  engineer: "GPEVEA", "bridge-layer": "GPEVEB",
  helicopter: "APMH", "attack-helicopter": "APMHA", aeroplane: "APMF", drone: "APMFQ",
};
const sprites = new Map();

function sprite(side, kind, size, isDestroyed) {
  const code = `S${IDENTITIES[side] ?? "U"}${FUNCTIONS[kind] ?? "GPE"}`.padEnd(15, "-");
  const key = `${code} ${size} ${isDestroyed}`;
  if (!sprites.has(key)) {
    const colours = isDestroyed ? { fillColor: "#c9ccd0" } : {};
    const symbol = new ms.Symbol(code, { size, strokeWidth: 5, ...colours });
    sprites.set(key, { image: symbol.asCanvas(2), anchor: symbol.getAnchor(), ...symbol.getSize() });
  }
  return sprites.get(key);
}

function ray([x, y], degrees, length) {
  const radians = (degrees * Math.PI) / 180;
  return [[x, y], [x + Math.sin(radians) * length, y - Math.cos(radians) * length]];
}

export function drawRing(pen, [x, y], radius, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** The number of teams aboard, at a symbol's shoulder. */
function drawTeams(pen, [x, y], count, colour) {
  pen.save();
  Object.assign(pen, { fillStyle: colour, font: "bold 9px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.beginPath();
  pen.arc(x, y, 5.5, 0, 2 * Math.PI);
  pen.fill();
  pen.fillStyle = "#fff";
  pen.fillText(count, x, y + 0.5);
  pen.restore();
}

/** One stroke through a symbol means damaged, and a cross destroyed. */
export function drawPlatform(pen, { at, size, side, kind, heading, turret, flags = 0, isFaint, isLive, teams }) {
  const [[x, y], reach, isDestroyed] = [at, size * 0.75, Boolean(flags & FLAGS.destroyed)];
  pen.globalAlpha = isFaint || flags & FLAGS.silent ? 0.5 : 1;
  if (heading !== undefined && !isDestroyed) {
    strokeLine(pen, ray(at, heading, size * 1.25), "#1c2630", 1.2);
    if (turret !== undefined) strokeLine(pen, ray(at, heading + turret, size * 1.05), SIDE_COLOURS[side], 3);
  }
  if (isLive) drawRing(pen, at, size * 0.66, "#fff", 4);
  const { image, anchor, width, height } = sprite(side, kind, size, isDestroyed);
  pen.drawImage(image, x - anchor.x, y - anchor.y, width, height);
  if (flags & (FLAGS.destroyed | FLAGS.immobile | FLAGS.disarmed)) {
    strokeLine(pen, [[x - reach, y + reach], [x + reach, y - reach]], "#1c2630", 1.8);
  }
  if (isDestroyed) strokeLine(pen, [[x - reach, y - reach], [x + reach, y + reach]], "#1c2630", 1.8);
  if (teams.length) drawTeams(pen, [x - reach, y - reach], teams.length, SIDE_COLOURS[side]);
  pen.globalAlpha = 1;
}

/** Labels as many as have room, in the order given. Crews' names may cover other symbols. */
export function drawLabels(pen, marks, obstacles) {
  const boxOf = ({ at: [x, y], size }) => [x - size * 0.6, y - size * 0.6, x + size * 0.6, y + size * 0.6];
  const [symbols, labels] = [obstacles.map(boxOf), []];
  const isClear = (a, boxes) => !boxes.some((b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]);
  for (const { at: [x, y], size, name, side, isLive, isSelected } of marks) {
    const isUrgent = isLive || isSelected;
    pen.font = isUrgent ? "bold 12px system-ui, sans-serif" : "10px system-ui, sans-serif";
    const [width, gap] = [pen.measureText(name).width, size * 0.8 + 2];
    const places = [[x + gap, y - 6], [x - gap - width, y - 6], [x - width / 2, y + gap], [x - width / 2, y - gap - 12]];
    const free = places.map(([left, top]) => [left, top, left + width, top + 12]).filter((box) => isClear(box, labels));
    const box = free.find((it) => isClear(it, symbols)) ?? (isUrgent ? free[0] : undefined);
    if (!box) continue;
    labels.push(box);
    haloText(pen, name, box[0], box[3] - 2, isUrgent ? "#10202e" : SIDE_COLOURS[side]);
  }
}

export function drawShot(pen, camera, { from, to, side, outcome, strength = 1 }) {
  const [end, isMiss] = [camera.toScreen(to), outcome !== "hit" && outcome !== "kill"];
  pen.globalAlpha = strength * (isMiss ? 0.55 : 1);
  if (from) strokeLine(pen, [camera.toScreen(from), end], SIDE_COLOURS[side], isMiss ? 1 : 1.8, isMiss ? [4, 4] : []);
  if (!isMiss) drawRing(pen, end, outcome === "kill" ? 20 : 13, "#f08a00", outcome === "kill" ? 5 : 2.5);
  pen.globalAlpha = 1;
}
