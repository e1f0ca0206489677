// Minefields, ditches and the lanes through them, in the green that maps give to obstacles.
import { distance } from "./camera.js";
import { haloText, strokeLine } from "./ground.js";

export const OBSTACLE_COLOUR = "#1b7440";
export const LANE_COLOUR = "#fff6d8";
const MINE_SPACING_PX = 13;
/** A lane through a ditch is only some metres long, and must still be found on a small map. */
const [LEAST_LANE_PX, LANE_OVERHANG_PX] = [6, 8];

/** Mines are dots on a lattice that moves with the field. Only those on the screen are drawn. */
function drawMines(pen, camera, spots) {
  const [xs, ys] = [camera.width, camera.height].map((size_px, axis) => {
    const [low, high] = [Math.min, Math.max].map((pick) => pick(...spots.map((spot) => spot[axis])));
    const middle = (low + high) / 2;
    const [first, last] = [Math.max(low, 0), Math.min(high, size_px)].map((it) => Math.round((it - middle) / MINE_SPACING_PX));
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, step) => middle + (first + step) * MINE_SPACING_PX);
  });
  pen.save();
  pen.clip();
  pen.fillStyle = `${OBSTACLE_COLOUR}90`;
  pen.beginPath();
  for (const x of xs) ys.forEach((y) => pen.roundRect(x - 2, y - 2, 4, 4, 2));
  pen.fill();
  pen.restore();
}

/** One that the viewer's side has not marked is only a faint dashed outline. */
export function drawObstacle(pen, camera, { kind, corners, label = kind, isUnmarked }) {
  const spots = corners.map((corner) => camera.toScreen(corner));
  const [outline, colour] = [[...spots, spots[0]], `${OBSTACLE_COLOUR}${isUnmarked ? "90" : ""}`];
  if (kind === "ditch" && !isUnmarked) strokeLine(pen, outline, colour, 7, [2, 9]);
  strokeLine(pen, outline, colour, isUnmarked ? 1 : 1.5, isUnmarked ? [5, 5] : []);
  if (!isUnmarked) {
    pen.fillStyle = `${OBSTACLE_COLOUR}${kind === "ditch" ? "" : "20"}`;
    pen.fill();
    if (kind === "minefield") drawMines(pen, camera, spots);
  }
  const [x, y] = spots.reduce((best, spot) => (spot[0] + spot[1] < best[0] + best[1] ? spot : best));
  pen.font = "italic 12px system-ui, sans-serif";
  haloText(pen, label, x, y - 7, colour);
}

/** A pale strip between two rails. Until it is open there are only the rails, dashed. */
export function drawLane(pen, camera, { ends, width_m, isOpen }) {
  const [from, to] = ends.map((end) => camera.toScreen(end));
  const along = to.map((it, axis) => (it - from[axis]) / (distance(from, to) || 1));
  const width_px = Math.max(LEAST_LANE_PX, width_m * camera.scale);
  const line = (right_px) => [[from, -LANE_OVERHANG_PX], [to, LANE_OVERHANG_PX]]
    .map(([[x, y], on_px]) => [x + along[0] * on_px - along[1] * right_px, y + along[1] * on_px + along[0] * right_px]);
  if (isOpen) strokeLine(pen, line(0), LANE_COLOUR, width_px);
  for (const side of [-0.5, 0.5]) strokeLine(pen, line(side * width_px), "#1c2630", 1.6, isOpen ? [] : [3, 3]);
}
