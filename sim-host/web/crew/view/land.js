// The ground as the view needs it: its height and its cover at any point, as the engine has them.
import { clamp } from "../../page.js";

/** The view's x is east, y is up and z is south. */
export const toView = ([east, north, height]) => new THREE.Vector3(east, height, -north);

/** A number from 0 to 1 that depends only on these whole numbers, so that scenery stays where it is. */
export function scatter(a, b, salt = 0) {
  let mixed = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

export class Land {
  constructor({ map, setting }) {
    let height_dm = 0;
    this.heights = Float32Array.from(map.rises_dm, (rise) => (height_dm += rise) / 10);
    this.origin = map.origin_cm.map((cm) => cm / 100);
    this.spacing_m = map.spacing_cm / 100;
    Object.assign(this, { columns: map.columns, rows: map.rows });
    this.cover = setting.cover ?? { cell_m: 1024, columns: 1, kinds: ["open"], cells: [0] };
    this.coverRows = this.cover.cells.length / this.cover.columns;
  }

  /** Off the map it is that of the nearest edge. */
  heightAt(east, north) {
    const x = clamp((east - this.origin[0]) / this.spacing_m, 0, this.columns - 1.0001);
    const y = clamp((north - this.origin[1]) / this.spacing_m, 0, this.rows - 1.0001);
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const along = (first) => this.heights[first] + (this.heights[first + 1] - this.heights[first]) * (x - column);
    const south = along(row * this.columns + column);
    return south + (along((row + 1) * this.columns + column) - south) * (y - row);
  }

  /** The word for what covers a point. Off the map the ground is bare. */
  coverAt(east, north) {
    const { cell_m, columns, kinds, cells } = this.cover;
    const [column, row] = [east, north].map((it, axis) => Math.floor((it - this.origin[axis]) / cell_m));
    return column >= 0 && column < columns && row >= 0 && row < this.coverRows ? kinds[cells[row * columns + column]] : "open";
  }
}
