// The parts of the map that never change: relief, cover, contours, grid, routes, areas and scale.
import { clamp } from "../page.js";
import { CORNERS, heightGrid, labelledPieces, shadeRelief, traceContours } from "./relief.js";

export const COVER_COLOURS = {
  rough: "#d9d3a2", forest: "#a9cc94", buildings: "#b5a7a0", obstacle: "#8b8178", water: "#8cc0e6", road: "#e0a868",
};
export const ROUTE_COLOUR = "#55606b";
export const AREA_COLOUR = "#6b3fa0";

/** The least of 1, 2, 5, 10, 20... that is `least` or more. */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => power * factor >= least);
}

export const toMetres = (point_cm) => point_cm.map((cm) => cm / 100);

/** The cells of one kind, with their corners cut. Whole numbers are the middles of cells. */
function traceCover({ columns, cells }, kind) {
  const [path, rows] = [new Path2D(), cells.length / columns];
  const has = (x, y) => cells[clamp(y, 0, rows - 1) * columns + clamp(x, 0, columns - 1)] === kind;
  for (let y = -1; y < rows; y++) {
    for (let x = -1; x < columns; x++) {
      const first = x;
      while (x < columns && has(x, y) && has(x + 1, y) && has(x, y + 1) && has(x + 1, y + 1)) x++;
      if (x > first) path.rect(first, y, x - first, 1);
      if (!(has(x, y) || has(x + 1, y) || has(x, y + 1) || has(x + 1, y + 1))) continue;
      const points = [];
      CORNERS.forEach(([ax, ay], side) => {
        const [bx, by] = CORNERS[(side + 1) % 4];
        if (has(x + ax, y + ay)) points.push([x + ax, y + ay]);
        if (has(x + ax, y + ay) !== has(x + bx, y + by)) points.push([x + (ax + bx) / 2, y + (ay + by) / 2]);
      });
      points.forEach((point, index) => path[index ? "lineTo" : "moveTo"](...point));
    }
  }
  return path;
}

/** Text with a pale edge, which can be read on any ground. */
export function haloText(pen, text, x, y, colour) {
  Object.assign(pen, { lineWidth: 3, lineJoin: "round", strokeStyle: "#ffffffd8", fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

export function strokeLine(pen, points, colour, width, dash = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.setLineDash(dash);
  pen.beginPath();
  points.forEach((point) => pen.lineTo(...point));
  pen.stroke();
  pen.setLineDash([]);
}

export class Ground {
  constructor({ map, setting, roster, legend }) {
    this.owners = new Set(roster.map((member) => member.unit ?? member.name));
    // An obstacle's area is drawn with the obstacle.
    const areas = setting.areas.filter((area) => !legend.obstacles.some((it) => it.area.name === area.name));
    Object.assign(this, { routes: map.routes, areas, cover: setting.cover });
    this.origin = toMetres(map.origin_cm);
    this.corner = [map.columns, map.rows].map((posts, axis) => this.origin[axis] + ((posts - 1) * map.spacing_cm) / 100);
    this.heights = heightGrid(map);
    this.interval_m = roundStep(Math.max(1, this.heights.span_m / 18));
    this.relief = shadeRelief(this.heights);
    this.contours = traceContours(this.heights, this.interval_m);
    const kinds = this.cover?.kinds ?? [];
    this.patches = Object.keys(COVER_COLOURS)
      .filter((name) => this.cover?.cells.includes(kinds.indexOf(name)))
      .map((name) => ({ name, path: traceCover(this.cover, kinds.indexOf(name)) }));
  }

  contains(point) {
    return point.every((at_m, axis) => at_m >= this.origin[axis] && at_m <= this.corner[axis]);
  }

  heightAt(east, north) {
    return this.heights.heightAt(east - this.origin[0], north - this.origin[1]);
  }

  /** The word for what covers the ground there, such as "forest". */
  coverAt(east, north) {
    if (!this.cover) return "open";
    const { cell_m, columns, kinds, cells } = this.cover;
    const column = Math.min(columns - 1, Math.floor((east - this.origin[0]) / cell_m));
    return kinds[cells[Math.floor((north - this.origin[1]) / cell_m) * columns + column]] ?? "open";
  }

  draw(pen, camera) {
    const [[left, bottom], [right, top]] = [camera.toScreen(this.origin), camera.toScreen(this.corner)];
    pen.save();
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    pen.clip();
    pen.fillStyle = "#f1efe2";
    pen.fill();
    pen.translate(left, bottom);
    if (this.cover) this.#drawCover(pen, this.cover.cell_m * camera.scale);
    this.#drawRelief(pen, this.heights.spacing_m * camera.scale);
    pen.restore();
    this.#labelContours(pen, camera, [left, bottom]);
    pen.font = "11px system-ui, sans-serif";
    this.#drawGrid(pen, camera);
    pen.font = "italic 12px system-ui, sans-serif";
    this.areas.forEach((area) => this.#drawArea(pen, camera, area));
    this.routes.forEach((route) => this.#drawRoute(pen, camera, route));
  }

  drawScale(pen, camera) {
    const length_m = roundStep(70 / camera.scale);
    const [width, y] = [length_m * camera.scale, camera.height - 19];
    const text = `${length_m < 1000 ? `${length_m} m` : `${length_m / 1000} km`}  ·  contours ${this.interval_m} m`;
    pen.font = "12px system-ui, sans-serif";
    pen.fillStyle = "#fffffff0";
    pen.beginPath();
    pen.roundRect(10, y - 17, width + pen.measureText(text).width + 28, 26, 5);
    pen.fill();
    strokeLine(pen, [[20, y - 8], [20, y], [20 + width, y], [20 + width, y - 8]], "#1c2630", 2);
    haloText(pen, text, 28 + width, y, "#1c2630");
  }

  #drawCover(pen, cell_px) {
    pen.save();
    pen.scale(cell_px, -cell_px);
    pen.translate(0.5, 0.5);
    for (const { name, path } of this.patches) {
      pen.fillStyle = COVER_COLOURS[name];
      pen.fill(path);
    }
    pen.restore();
  }

  #drawRelief(pen, post_px) {
    pen.scale(post_px, -post_px);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.relief, -0.5, -0.5);
    this.contours.paths.forEach((path, isIndex) => {
      Object.assign(pen, { strokeStyle: isIndex ? "#96693ca0" : "#96693c58", lineWidth: 1 / post_px });
      pen.stroke(path);
    });
  }

  #labelContours(pen, camera, [left, bottom]) {
    const post_px = this.heights.spacing_m * camera.scale;
    for (const { from, to, height_m } of labelledPieces(this.contours.pieces, post_px)) {
      const [x, y] = [left + from[0] * post_px, bottom - from[1] * post_px];
      if (x < 0 || y < 0 || x > camera.width || y > camera.height) continue;
      pen.save();
      Object.assign(pen, { font: "10px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
      pen.translate(x, y);
      pen.rotate(Math.atan((from[1] - to[1]) / (to[0] - from[0])) || 0);
      haloText(pen, `${height_m}`, 0, 0, "#7a5026");
      pen.restore();
    }
  }

  #drawGrid(pen, camera) {
    const step_m = Math.max(100, roundStep(70 / camera.scale));
    const [[west, north], [east, south]] = [camera.toGround([0, 0]), camera.toGround([camera.width, camera.height])];
    for (let at = Math.ceil(west / step_m) * step_m; at < east; at += step_m) {
      const [x] = camera.toScreen([at, 0]);
      strokeLine(pen, [[x, 0], [x, camera.height]], "#28486828", 1);
      if (x > 50) haloText(pen, `${at + 0} E`, x + 3, 12, "#4a5f74");
    }
    for (let at = Math.ceil(south / step_m) * step_m; at < north; at += step_m) {
      const [, y] = camera.toScreen([0, at]);
      strokeLine(pen, [[0, y], [camera.width, y]], "#28486828", 1);
      if (y > 28) haloText(pen, `${at + 0} N`, 3, y - 3, "#4a5f74");
    }
  }

  #drawArea(pen, camera, { name, centre_cm, radius_cm, corners_cm }) {
    const [x, y] = camera.toScreen(toMetres(centre_cm));
    const radius = (radius_cm / 100) * camera.scale;
    const corners = corners_cm.map((corner) => camera.toScreen(toMetres(corner)));
    pen.beginPath();
    if (radius) pen.arc(x, y, radius, 0, 2 * Math.PI);
    corners.forEach((corner) => pen.lineTo(...corner));
    pen.closePath();
    Object.assign(pen, { strokeStyle: `${AREA_COLOUR}b0`, lineWidth: 1.5 });
    pen.stroke();
    const top = corners.reduce((least, corner) => Math.min(least, corner[1]), y - radius);
    haloText(pen, name, x - pen.measureText(name).width / 2, top - 4, AREA_COLOUR);
  }

  #drawRoute(pen, camera, { name, points_cm }) {
    const points = points_cm.map((point) => camera.toScreen(toMetres(point)));
    // Each unit has its own copy of its route, under its own name, which would pass for a platform's.
    const isCopy = this.owners.has(name);
    strokeLine(pen, points, `${ROUTE_COLOUR}${isCopy ? "58" : "b0"}`, 1.2, [7, 5]);
    if (!isCopy && points.length) haloText(pen, name, points[0][0] + 5, points[0][1] + 22, ROUTE_COLOUR);
  }
}
