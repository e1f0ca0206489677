// The obstacles on the crew's map, as they look on the ground: a fence with signs round mines, the banks of a ditch, and lanes with lamps.
import { distance } from "../../map/camera.js";
import { toDegrees } from "../angles.js";
import { toView } from "./land.js";
import { Shape, surface } from "./shapes.js";

/** They are built for this far round the vehicle, and again when it has gone the second of these. */
const [MARKINGS_REACH_M, MARKINGS_STALE_M] = [1200, 250];
const [PICKET_SPACING_M, BANK_PIECE_M, LAMP_SPACING_M] = [12, 6, 10];
/** A lane's markers begin this far before it, so that a driver can line up on it. */
const LANE_APPROACH_M = 30;
const LANE_STRIPS = 15;
const LAMP_HEIGHT_M = 1.6;
const PICKET = surface([0.85, 0.85, 0.8], 0.6);
const MINE_SIGN = surface([0.85, 0.08, 0.05], 0.7);
const LANE_SIGN = surface([1, 0.95, 0.75], 0.95);
const SPOIL = surface([0.45, 0.34, 0.22], 0.5);
const DARK_SPOIL = surface([0.38, 0.3, 0.2], 0.44);
const PIT = surface([0.05, 0.04, 0.03], 0.1);
const DECK = surface([0.42, 0.44, 0.4], 0.7);
const DARK_DECK = surface([0.34, 0.36, 0.33], 0.62);

/** A straight line on the map. `at(along_m, right_m)` is a point by it. */
function courseBetween(from, to) {
  const length_m = distance(from, to);
  const [east, north] = to.map((it, axis) => (it - from[axis]) / (length_m || 1));
  const at = (along_m, right_m = 0) => [from[0] + east * along_m + north * right_m, from[1] + north * along_m - east * right_m];
  const locate = (point) => {
    const [x, y] = point.map((it, axis) => it - from[axis]);
    return [x * east + y * north, x * north - y * east];
  };
  return { length_m, heading_deg: toDegrees(Math.atan2(east, north)), at, locate };
}

/** The start and the length of each of the equal pieces, of about `piece_m`, that a stretch is cut into. */
function cutUp(from_m, to_m, piece_m) {
  const count = Math.ceil((to_m - from_m) / piece_m);
  return Array.from({ length: count }, (_, index) => [from_m + ((to_m - from_m) * index) / count, (to_m - from_m) / count]);
}

/** Puts things on the ground near one point, about which the shape is built. */
class Site {
  shape = new Shape();
  lamps = [];

  constructor(land, centre, lanes) {
    Object.assign(this, { land, centre });
    this.lanes = lanes.filter((it) => it.isOpen).map((it) => ({ ...it, course: courseBetween(...it.ends) }));
  }

  addObstacle({ kind, corners }) {
    const edges = corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
    // The inside is to the right of each edge if they go clockwise.
    const inward = Math.sign(edges.reduce((sum, [a, b]) => sum + (b[0] - a[0]) * (b[1] + a[1]), 0));
    for (const course of edges.map((edge) => courseBetween(...edge))) {
      for (const piece of cutUp(0, course.length_m, kind === "ditch" ? BANK_PIECE_M : PICKET_SPACING_M)) {
        const middle = course.at(piece[0] + piece[1] / 2);
        if (!this.#isNear(middle) || this.#isInLane(middle, piece[1] / 2)) continue;
        if (kind === "ditch") {
          this.#lay(SPOIL, course, piece, -inward * 1.2, [2.4, 0.7, 0.6]);
          this.#lay(PIT, course, piece, inward * 2, [4, 0.2]);
        } else {
          this.#addPicket(middle, course.heading_deg);
          this.#lay(MINE_SIGN, course, piece, 0, [0.05, 0.06], 0.8);
        }
      }
    }
  }

  addLane({ course, width_m, through }) {
    const [isBridge, strip_m] = [through === "ditch", width_m / LANE_STRIPS];
    // A bridge has treadways side by side, and a plough leaves furrows.
    const [finishes, over_m, size] = isBridge ? [[DECK, DARK_DECK], 4, [strip_m, 0.4]] : [[SPOIL, DARK_SPOIL], 0, [strip_m, 0.25, strip_m * 0.3]];
    for (const piece of cutUp(-over_m, course.length_m + over_m, BANK_PIECE_M).filter(([along_m]) => this.#isNear(course.at(along_m)))) {
      for (let strip = 0; strip < LANE_STRIPS; strip++) this.#lay(finishes[strip % 2], course, piece, (strip + 0.5) * strip_m - width_m / 2, size);
    }
    const pieces = cutUp(-LANE_APPROACH_M, course.length_m + LANE_APPROACH_M, LAMP_SPACING_M);
    const posts = [...pieces.map(([along_m]) => along_m), course.length_m + LANE_APPROACH_M];
    for (const point of posts.flatMap((along_m) => [-0.5, 0.5].map((side) => course.at(along_m, side * width_m))).filter((it) => this.#isNear(it))) {
      this.shape.block(LANE_SIGN, this.#standing(point), [0.25, LAMP_HEIGHT_M, 0.25]);
      this.lamps.push([...point, this.land.heightAt(...point) + LAMP_HEIGHT_M + 0.15]);
    }
  }

  #isNear(point) {
    return distance(point, this.centre) < MARKINGS_REACH_M;
  }

  #isInLane(point, margin_m) {
    return this.lanes.some(({ course, width_m }) => {
      const [along_m, right_m] = course.locate(point);
      return Math.abs(right_m) < width_m / 2 + margin_m / 2 && along_m > -LANE_APPROACH_M && along_m < course.length_m + LANE_APPROACH_M;
    });
  }

  #standing([east, north], above_m = 0) {
    return [east - this.centre[0], this.land.heightAt(east, north) + above_m, north - this.centre[1]];
  }

  /** A post with a red triangle, point down. */
  #addPicket(point, heading_deg) {
    this.shape.block(PICKET, this.#standing(point), [0.1, 1.1, 0.1]);
    this.shape.block(MINE_SIGN, this.#standing(point, 0.9), [0.14, 0.7, 0.02], [0.14, 0.9], [0, -heading_deg, 0]);
  }

  /** A beam along a piece of a course, which follows the ground's slope. Its size is its width, its height, and the width of its top. */
  #lay(finish, course, [from_m, length_m], right_m, [width_m, height_m, top_m = width_m], above_m = 0) {
    const [low, high] = [from_m, from_m + length_m].map((along_m) => this.land.heightAt(...course.at(along_m, right_m)));
    const turn = [toDegrees(Math.atan2(high - low, length_m)), -course.heading_deg, 0];
    this.shape.block(finish, this.#standing(course.at(from_m + length_m / 2, right_m), above_m), [width_m, height_m, length_m], [top_m, length_m], turn);
  }
}

export class Markings {
  /** Where each lamp is: east, north and height. */
  lamps = [];
  #built = {};

  constructor(land, materials) {
    this.land = land;
    this.mesh = new THREE.Mesh(new Shape().geometry(), materials.solid());
  }

  take({ obstacles, lanes, own }) {
    const [key, centre] = [JSON.stringify([obstacles, lanes]), own.position.slice(0, 2)];
    if (key === this.#built.key && distance(centre, this.#built.centre) < MARKINGS_STALE_M) return;
    const site = new Site(this.land, centre, lanes);
    obstacles.forEach((obstacle) => site.addObstacle(obstacle));
    site.lanes.forEach((lane) => site.addLane(lane));
    this.mesh.geometry.dispose();
    this.mesh.geometry = site.shape.geometry();
    this.mesh.position.copy(toView([...centre, 0]));
    [this.lamps, this.#built] = [site.lamps, { key, centre }];
  }
}
