// The squares of ground round the vehicle, each as fine as its distance calls for.
import { groundGeometry, groundMaterial } from "./ground.js";
import { Scenery } from "./scenery.js";

const TILE_M = 512;
/** Squares nearer than these have the first and the second fineness. The third goes out as far as the sights do. */
const FINE_WITHIN_M = [350, 1300];
/** Each frame may spend this long on making squares. */
const BUILDING_MS = 6;

export class Tiles {
  group = new THREE.Group();
  #tiles = new Map();
  /** The squares that are yet to be made, the furthest first. */
  #wanted = [];
  #centre = null;

  constructor(land, materials) {
    this.land = land;
    this.material = groundMaterial(materials, land);
    this.scenery = new Scenery(land, materials);
  }

  /** Keeps the ground round a point: true to the posts within `sight_m`, and coarse out to `horizon_m`. */
  follow([east, north], sight_m, horizon_m) {
    const moved_m = this.#centre ? Math.hypot(east - this.#centre[0], north - this.#centre[1]) : Infinity;
    if (moved_m > TILE_M / 8) this.#plan([east, north], sight_m, horizon_m);
    // A crew that has just arrived must not be shown a world with holes in it.
    const deadline_ms = moved_m > TILE_M ? Infinity : performance.now() + BUILDING_MS;
    while (this.#wanted.length && performance.now() < deadline_ms) this.#build(this.#wanted.pop());
  }

  #plan(centre, sight_m, horizon_m) {
    const [plan, reach] = [new Map(), Math.ceil(horizon_m / TILE_M)];
    const home = centre.map((it, axis) => Math.floor((it - this.land.origin[axis]) / TILE_M));
    for (let index = 0; index < (2 * reach + 1) ** 2; index++) {
      const steps = [index % (2 * reach + 1), Math.floor(index / (2 * reach + 1))];
      const corner = steps.map((it, axis) => this.land.origin[axis] + (home[axis] + it - reach) * TILE_M);
      const distance_m = Math.hypot(...corner.map((it, axis) => Math.max(0, it - centre[axis], centre[axis] - it - TILE_M)));
      const fineness = [...FINE_WITHIN_M, sight_m, horizon_m].findIndex((within_m) => distance_m < within_m);
      if (fineness >= 0) plan.set(corner.join(), { corner, fineness, distance_m });
    }
    [...this.#tiles.keys()].filter((key) => !plan.has(key)).forEach((key) => this.#remove(key));
    const changed = [...plan].filter(([key, it]) => this.#tiles.get(key)?.fineness !== it.fineness);
    this.#wanted = changed.map(([, it]) => it).sort((a, b) => b.distance_m - a.distance_m);
    this.#centre = centre;
  }

  #build({ corner, fineness }) {
    const { spacing_m } = this.land;
    const step_m = [8, Math.min(Math.max(spacing_m, 8), 32), Math.min(Math.max(spacing_m, 16), 32), 64][fineness];
    const ground = new THREE.Mesh(groundGeometry(this.land, corner, TILE_M, step_m), this.material);
    const group = new THREE.Group().add(ground, ...this.scenery.meshes(corner, TILE_M, fineness));
    group.position.set(corner[0], 0, -corner[1]);
    group.updateMatrixWorld();
    group.matrixWorldAutoUpdate = false;
    this.#remove(corner.join());
    this.#tiles.set(corner.join(), { fineness, group });
    this.group.add(group);
  }

  #remove(key) {
    for (const mesh of this.#tiles.get(key)?.group.removeFromParent().children ?? []) {
      mesh.geometry.dispose();
      if (mesh.isInstancedMesh) mesh.dispose();
    }
    this.#tiles.delete(key);
  }
}
