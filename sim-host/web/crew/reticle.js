// What is drawn on the glass: the sight's surround, the reticle in mils, the compass, and where the turret and the threats are.
import { MILS_PER_DEGREE, milsText, toRadians, turnBetween } from "./angles.js";

const THREAT_LIFE_S = 6;

export class Reticle {
  /** Whence rounds have lately come, and when. */
  #threats = [];

  /** In the dark the reticle is lit. */
  constructor(canvas, isDark) {
    Object.assign(this, { canvas, isDark });
  }

  noteThreat(bearing_deg, now_s) {
    this.#threats.push({ bearing_deg, now_s });
  }

  draw(aim, heading_deg, now_s) {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    this.#threats = this.#threats.filter((it) => now_s - it.now_s < THREAT_LIFE_S);
    const scene = [width, height, aim.seat, aim.zoom, aim.isThermal, this.#threats.length, ...[aim.line.bearing_deg, aim.gun.bearing_deg, heading_deg].map(milsText)].join();
    if (scene === this.drawn) return;
    this.drawn = scene;
    Object.assign(canvas, { width: Math.ceil(width * devicePixelRatio), height: Math.ceil(height * devicePixelRatio) });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(width / 2, height / 2);
    Object.assign(pen, { font: "600 12px system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
    const focal_px = Math.max(width, height) / 2 / Math.tan(toRadians(aim.field_deg / 2));
    if (aim.magnification > 1) drawSurround(pen, width, height);
    if (aim.seat !== "driver") drawGraticule(pen, aim, aim.isThermal || this.isDark, focal_px, Math.min(width, height));
    drawCompass(pen, aim.line.bearing_deg, Math.min(width * 0.2, 260), 8 - height / 2);
    this.#threats.forEach((it) => drawThreat(pen, turnBetween(aim.line.bearing_deg, it.bearing_deg), Math.min(width, height) * 0.3));
    pen.translate(width / 2 - 52, 52 - height / 2);
    drawTurretClock(pen, aim, heading_deg);
  }
}

function drawSurround(pen, width, height) {
  pen.save();
  pen.scale(width / 2, height / 2);
  const shade = pen.createRadialGradient(0, 0, 0.9, 0, 0, 1.3);
  [[0, "#0000"], [0.55, "#000b"], [1, "#000"]].forEach((stop) => shade.addColorStop(...stop));
  pen.fillStyle = shade;
  pen.fillRect(-1, -1, 2, 2);
  pen.restore();
}

/** The aiming mark has an open middle, so that it hides no target. */
function drawGraticule(pen, aim, isLit, focal_px, room_px) {
  const at = (mils) => focal_px * Math.tan(toRadians(mils / MILS_PER_DEGREE));
  const step = [2.5, 5, 10, 25, 50].find((mils) => at(mils) >= 22) ?? 100;
  const [ink, edge] = isLit ? ["#8dff9e", "#000b"] : ["#10100c", "#ffffff70"];
  const [path, labels, gap_px] = [new Path2D(), [], 9];
  const line = (...ends) => [path.moveTo(ends[0], ends[1]), path.lineTo(ends[2], ends[3])];
  // The naked eye has no scale.
  const [count, depth] = aim.magnification > 1 ? [2 * Math.floor((room_px * 0.46) / at(2 * step)), 4] : [0, 0];
  for (const way of [-1, 1]) {
    line(way * gap_px, 0, way * at(Math.max(1, count) * step), 0);
    line(0, way * gap_px, 0, way * at(Math.max(1, way * depth) * step));
    for (let mark = 1; mark <= count; mark++) {
      line(way * at(mark * step), 0, way * at(mark * step), mark % 2 ? 5 : 10);
      if (mark % 2 === 0) labels.push([mark * step, way * at(mark * step), 24]);
    }
  }
  for (let mark = 1; mark <= depth; mark++) {
    line(mark % 2 ? -4 : -8, at(mark * step), mark % 2 ? 4 : 8, at(mark * step));
    if (mark % 2 === 0) labels.push([mark * step, 24, at(mark * step) + 4]);
  }
  path.rect(-0.4, -0.4, 0.8, 0.8);
  for (const [strokeStyle, lineWidth] of [[edge, 2.6], [ink, 1.2]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke(path);
  Object.assign(pen, { strokeStyle: edge, fillStyle: ink, lineWidth: 2 });
  labels.forEach((label) => [pen.strokeText(...label), pen.fillText(...label)]);
}

/** A tape of bearings, in hundreds of mils. */
function drawCompass(pen, bearing_deg, half_px, top) {
  const [middle, px_per_mil] = [bearing_deg * MILS_PER_DEGREE, 0.42];
  pen.fillStyle = "#0b1116c4";
  pen.beginPath();
  pen.roundRect(-half_px, top, 2 * half_px, 26, 5);
  pen.roundRect(-30, top + 24, 60, 21, 5);
  pen.fill();
  pen.fillStyle = "#dfe9e2";
  const reach = (half_px - 12) / px_per_mil;
  for (let mils = Math.ceil((middle - reach) / 100) * 100; mils <= middle + reach; mils += 100) {
    const [x, hundreds] = [(mils - middle) * px_per_mil, (((mils / 100) % 64) + 64) % 64];
    pen.fillRect(x - 0.5, top + 19, 1, 6);
    if (hundreds % 2 === 0) pen.fillText("NESW"[hundreds / 16] ?? String(hundreds).padStart(2, "0"), x, top + 15);
  }
  Object.assign(pen, { fillStyle: "#ffc247", font: "700 15px ui-monospace, 'Liberation Mono', monospace" });
  pen.fillRect(-1, top + 16, 2, 11);
  pen.fillText(milsText(bearing_deg), 0, top + 40);
}

function drawThreat(pen, right_deg, radius_px) {
  const middle = toRadians(right_deg - 90);
  pen.beginPath();
  pen.arc(0, 0, radius_px, middle - 0.2, middle + 0.2);
  pen.lineTo(Math.cos(middle) * (radius_px + 26), Math.sin(middle) * (radius_px + 26));
  pen.fillStyle = "#ff2a1ad0";
  pen.fill();
}

/** The hull from above with its front up, the gun on it, and the view as a wedge. */
function drawTurretClock(pen, aim, heading_deg) {
  const [view, half] = [toRadians(aim.line.bearing_deg - heading_deg - 90), toRadians(aim.field_deg / 2)];
  for (const [colour, from, to] of [["#0b1116c4", 0, 2 * Math.PI], ["#ffc24770", view - half, view + half]]) {
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, 44, from, to);
    pen.fillStyle = colour;
    pen.fill();
  }
  Object.assign(pen, { strokeStyle: "#dfe9e2", fillStyle: "#dfe9e2", lineWidth: 1.5 });
  pen.stroke(new Path2D("M-12 20V-16L-7-22H7L12-16V20Z"));
  pen.rotate(toRadians(aim.gun.bearing_deg - heading_deg));
  pen.fill(new Path2D("M-7 9V-5L-1.5-9V-36H1.5V-9L7-5V9Z"));
}
