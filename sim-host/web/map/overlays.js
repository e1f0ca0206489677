// What a map shows under its platforms: smoke, flares, where rounds fell, and the ways that units mean to go.
import { strokeLine, toMetres } from "./ground.js";

const ARROW_PX = 11;
/** A screen must show from under the symbol of whoever laid it. */
const LEAST_SMOKE_PX = 16;
export const [SMOKE_COLOUR, FLARE_COLOUR] = ["#dfe2e6", "#ffd92e"];
const CIRCLE_CORNERS = 48;
const GUN_ROLES = ["howitzer", "mortar"];

function cornersOfArea({ centre_cm, radius_cm, corners_cm }) {
  const onCircle = (_, index) => [Math.sin, Math.cos].map((part, axis) => centre_cm[axis] + radius_cm * part((2 * Math.PI * index) / CIRCLE_CORNERS));
  return (radius_cm ? Array.from({ length: CIRCLE_CORNERS }, onCircle) : corners_cm).map(toMetres);
}

/**
 * A recording's `Overlay` as the map takes it: all of it, or as `side` knew it.
 * With none, as in a recording of 0.1.0, there are only the obstacles, and nothing is said of who had marked them.
 */
export function readOverlay({ legend }, recorded, side) {
  const { smoke_m = [], flares_m = [], marked, lanes = [], riders = [] } = recorded ?? {};
  const disc = ([east, north, radius_m]) => ({ point: [east, north], radius_m });
  const obstacle = ({ kind, area }, number) => {
    const markers = marked?.filter((it) => it[1] === number).map((it) => it[0]);
    const isUnmarked = Boolean(side && markers && !markers.includes(side));
    const mark = side ? isUnmarked && `not marked by ${side}` : markers && `marked by ${markers.join(" and ") || "nobody"}`;
    const name = area.name.includes(kind) ? area.name : `${area.name} (${kind})`;
    return { kind, corners: cornersOfArea(area), isUnmarked, label: [name, mark].filter(Boolean).join(", ") };
  };
  const lane = ({ ends_cm, width_cm, is_open }) => ({ ends: ends_cm.map(toMetres), width_m: width_cm / 100, isOpen: is_open });
  return {
    smoke: smoke_m.map(disc),
    flares: flares_m.map(disc),
    obstacles: legend.obstacles.map(obstacle),
    lanes: lanes.filter((it) => !side || it.side === side).map(lane),
    riders,
  };
}

/** Where an event's round came down, if it is of a shell, or of a round that missed and then met the ground. */
export function impactOf({ kind, source, target, place, strength }, { legend }) {
  if (!["hit", "miss"].includes(kind) || place?.[2] !== 0) return undefined;
  // A gun's shell that misses was fired at no platform.
  const isShell = GUN_ROLES.includes(legend.roles[source]) && (kind === "hit" || target === null);
  return isShell || kind === "miss" ? { point: place.slice(0, 2), isShell, strength } : undefined;
}

/** The discs as one shape, so that where they overlap there is neither an edge nor a deeper colour. */
function fillDiscs(pen, camera, discs, least_px, colour) {
  pen.beginPath();
  for (const { point, radius_m } of discs) {
    const [[x, y], radius] = [camera.toScreen(point), Math.max(least_px, radius_m * camera.scale)];
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  pen.fillStyle = colour;
  pen.fill();
}

function drawStar(pen, [x, y], radius, fillStyle, strokeStyle) {
  pen.beginPath();
  for (let corner = 0; corner < 16; corner++) {
    const [turn, out] = [(corner * Math.PI) / 8, corner % 2 ? radius * 0.45 : radius];
    pen.lineTo(x + out * Math.sin(turn), y + out * Math.cos(turn));
  }
  pen.closePath();
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 1 });
  pen.fill();
  pen.stroke();
}

export function drawSmoke(pen, camera, discs) {
  pen.save();
  Object.assign(pen, { shadowColor: "#39434d", shadowBlur: 4 });
  fillDiscs(pen, camera, discs, LEAST_SMOKE_PX, `${SMOKE_COLOUR}c0`);
  pen.restore();
}

export function drawFlares(pen, camera, flares) {
  fillDiscs(pen, camera, flares, 0, `${FLARE_COLOUR}48`);
  flares.forEach(({ point }) => drawStar(pen, camera.toScreen(point), 8, "#fffbe0", "#9a7400"));
}

/** A star for a shell, and a small cross for any other round. */
export function drawImpact(pen, camera, { point, isShell, strength = 1 }) {
  const [x, y] = camera.toScreen(point);
  pen.globalAlpha = strength;
  if (isShell) drawStar(pen, [x, y], 9, "#f08a00", "#5a2a00");
  else [-3, 3].forEach((way) => strokeLine(pen, [[x - 3, y - way], [x + 3, y + way]], "#5a2a00", 1.5));
  pen.globalAlpha = 1;
}

/** A line with an arrow at its end. A draft is dashed, and a single point is a dot. */
export function drawWay(pen, camera, { points, colour, isDraft }) {
  const spots = points.map((point) => camera.toScreen(point));
  const [end, before] = [spots.at(-1), spots.at(-2)];
  pen.save();
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 2.5, lineJoin: "round" });
  pen.setLineDash(isDraft ? [7, 5] : []);
  pen.beginPath();
  spots.forEach((spot) => pen.lineTo(...spot));
  pen.stroke();
  pen.beginPath();
  if (before) {
    const back = Math.atan2(before[1] - end[1], before[0] - end[0]);
    pen.moveTo(...end);
    for (const turn of [-0.45, 0.45]) pen.lineTo(end[0] + ARROW_PX * Math.cos(back + turn), end[1] + ARROW_PX * Math.sin(back + turn));
  } else {
    pen.arc(...end, 6, 0, 2 * Math.PI);
  }
  pen.fill();
  pen.restore();
}
