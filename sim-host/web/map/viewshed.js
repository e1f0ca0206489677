// What can be seen from a point, by the rules of sight in docs/ground.md. It is a guide for people: the engine never uses it.
import { element } from "../page.js";

/** Both the eye and the target are at the top of a tank, or as far above an aircraft's altitude. */
const VIEWSHED_HEIGHT_M = 2.6;
const VIEWSHED_REACH_M = 4000;
const VIEWSHED_CELL_M = 40;
/** How high each kind of cover stands, and how much of it hides all. */
const SCREENS = { forest: { height_m: 15, opaque_m: 100 }, buildings: { height_m: 8, opaque_m: 50 } };
const MOST_SIGHT_SAMPLES = 96;
export const HIDDEN_COLOUR = "#1c263070";

export class Viewshed {
  #ground;
  #eye_m;
  /** One pixel for each cell, from the north-west, and dark where it is hidden. */
  #shade;

  constructor(ground, from, altitude_m = 0) {
    [this.#ground, this.from, this.altitude_m] = [ground, from, altitude_m];
    this.#eye_m = ground.heightAt(...from) + altitude_m + VIEWSHED_HEIGHT_M;
    const side = (2 * VIEWSHED_REACH_M) / VIEWSHED_CELL_M;
    this.#shade = element("canvas", { width: side, height: side });
    const pen = Object.assign(this.#shade.getContext("2d"), { fillStyle: HIDDEN_COLOUR });
    const offset_m = (cell) => (cell + 0.5) * VIEWSHED_CELL_M - VIEWSHED_REACH_M;
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const to = [from[0] + offset_m(column), from[1] - offset_m(row)];
        if (this.#rangeTo(to) <= VIEWSHED_REACH_M && ground.contains(to) && !this.#sees(to)) pen.fillRect(column, row, 1, 1);
      }
    }
  }

  /** Whether something so high over a point can be seen, and how far off it is, in words. */
  describe(to, altitude_m = 0) {
    const from = this.altitude_m ? ` from ${Math.round(this.altitude_m)} m up` : "";
    const what = altitude_m ? `aircraft ${Math.round(altitude_m)} m up ` : "";
    return `${what}${this.#sees(to, altitude_m) ? "in sight" : "hidden"} at ${Math.round(this.#rangeTo(to))} m${from}`;
  }

  draw(pen, camera) {
    const [[x, y], reach_px] = [camera.toScreen(this.from), VIEWSHED_REACH_M * camera.scale];
    pen.drawImage(this.#shade, x - reach_px, y - reach_px, 2 * reach_px, 2 * reach_px);
    Object.assign(pen, { strokeStyle: "#1c2630", lineWidth: 1.5 });
    for (const radius of [reach_px, 7, 2]) {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.stroke();
    }
  }

  #rangeTo(to) {
    return Math.hypot(to[0] - this.from[0], to[1] - this.from[1]);
  }

  #sees(to, altitude_m = 0) {
    const [ground, from, range_m] = [this.#ground, this.from, this.#rangeTo(to)];
    const rise_m = ground.heightAt(to[0], to[1]) + altitude_m + VIEWSHED_HEIGHT_M - this.#eye_m;
    const step_m = Math.min(ground.heights.post_m, ground.cover?.cell_m ?? Infinity) / 2;
    const samples = Math.min(MOST_SIGHT_SAMPLES, Math.ceil(range_m / step_m));
    let opacity = 0;
    for (let sample = 0; sample < samples; sample++) {
      const share = (sample + 0.5) / samples;
      const east = from[0] + (to[0] - from[0]) * share;
      const north = from[1] + (to[1] - from[1]) * share;
      const clearance_m = this.#eye_m + rise_m * share - ground.heightAt(east, north);
      const screen = SCREENS[ground.coverAt(east, north)];
      if (screen && clearance_m < screen.height_m) opacity += range_m / samples / screen.opaque_m;
      if (clearance_m < 0 || opacity >= 1) return false;
    }
    return true;
  }
}
