// What stands on the ground. Trees are about 15 m high and houses 8 m, as the engine's lines of sight take them to be.
import { scatter } from "./land.js";
import { Shape, surface } from "./shapes.js";

const BARK = surface([0.27, 0.21, 0.15], 0.34);
const NEEDLES = surface([0.15, 0.29, 0.17], 0.27);
const LEAVES = surface([0.27, 0.42, 0.18], 0.31);
const WALL = surface([0.82, 0.78, 0.68], 0.5);
const WINDOW = surface([0.14, 0.17, 0.2], 0.62);
const ROOF = surface([0.55, 0.26, 0.19], 0.42);

function house() {
  const shape = new Shape().block(WALL, [0, -2, 0], [8, 7.2, 12]).block(ROOF, [0, 5.2, 0], [8.8, 2.8, 12.6], [0.1, 12.6]);
  for (const height of [0.9, 3.4]) {
    for (const along of [-3.8, 0, 3.8]) shape.block(WINDOW, [0, height, along], [8.1, 1.2, 1.1]);
    for (const across of [-1.9, 1.9]) shape.block(WINDOW, [across, height, 0], [1.1, 1.2, 12.1]);
  }
  return shape;
}

function tuft() {
  const [shape, grass] = [new Shape(), surface([0.36, 0.45, 0.2], 0.33)];
  for (const lean of [-24, 0, 28]) shape.tube(grass, [lean / -200, -0.05, 0], [0.11, 0.42, 0], [0, lean * 3, lean], 3);
  return shape;
}

const SCENERY = {
  fir: () => new Shape().tube(BARK, [0, -1, 0], [0.3, 4, 0], [0, 0, 0], 3).tube(NEEDLES, [0, 2, 0], [3.6, 9, 0], [0, 0, 0], 6).tube(NEEDLES, [0, 7, 0], [2.5, 8, 0], [0, 30, 0], 6),
  oak: () => new Shape().tube(BARK, [0, -1, 0], [0.45, 9, 0], [0, 0, 0], 4).lump(LEAVES, [0, 8.8, 0], [4.8, 6, 4.8]),
  // Far off, one of these stands for several trees.
  firs: () => new Shape().tube(NEEDLES, [0, -1, 0], [4.6, 16, 0], [0, 0, 0], 5),
  oaks: () => new Shape().lump(LEAVES, [0, 6, 0], [5, 9, 5]),
  house,
  bush: () => new Shape().lump(surface([0.3, 0.38, 0.19], 0.3), [0, 0.3, 0], [1.3, 0.8, 1.1]),
  rock: () => new Shape().lump(surface([0.5, 0.48, 0.45], 0.46), [0, 0.1, 0], [1.4, 0.8, 1]),
  tuft,
};

/** For each fineness of square, the lattices that things stand on: their spacing, and what stands on each kind of cover. */
const LATTICES = [
  [[10, { forest: ["fir", "oak"], rough: ["bush"], obstacle: ["rock"], open: ["tuft"] }]],
  [[16, { forest: ["fir", "oak"], rough: ["bush"], obstacle: ["rock"] }]],
  [[21.33, { forest: ["firs", "oaks"] }]],
  [[42.66, { forest: ["firs", "oaks"] }]],
];
const HOUSE_LATTICE = [21.33, { buildings: ["house"] }];
/** Trees that stand further apart than this are made wider, so that a wood is as dense. */
const TREE_SPACING_M = 11;

export class Scenery {
  #geometries = Object.fromEntries(Object.entries(SCENERY).map(([name, build]) => [name, build().geometry()]));

  constructor(land, material) {
    Object.assign(this, { land, material });
  }

  /** The meshes of all that stands in a square, about its south-west corner. `fineness` is 0 for the nearest. */
  meshes(corner, side_m, fineness) {
    const all = [...LATTICES[fineness], HOUSE_LATTICE].flatMap((lattice) => this.#place(corner, side_m, ...lattice));
    return Object.keys(SCENERY).flatMap((name) => {
      const things = all.filter((it) => it.name === name);
      if (!things.length) return [];
      const mesh = new THREE.InstancedMesh(this.#geometries[name], this.material, things.length);
      things.forEach(({ matrix, colour }, index) => [mesh.setMatrixAt(index, matrix), mesh.setColorAt(index, colour)]);
      return [mesh];
    });
  }

  #place([west, south], side_m, spacing_m, byCover) {
    const [things, count] = [[], Math.round(side_m / spacing_m)];
    for (let index = 0; index < count ** 2; index++) {
      const [column, row] = [index % count, Math.floor(index / count)];
      const chance = (salt) => scatter(west + column, south + row, salt);
      const stray = byCover.buildings ? 0.25 : 0.9;
      const [x, y] = [column, row].map((it, axis) => ((it + 0.5 + (chance(axis) - 0.5) * stray) * side_m) / count);
      const cover = this.land.coverAt(west + x, south + y);
      if (!byCover[cover]) continue;
      // Each kind of tree grows in stands, with a few of the other among them.
      const stand = scatter(Math.floor((west + x) / 170), Math.floor((south + y) / 170));
      const name = byCover[cover][Math.floor((stand * 0.6 + chance(2) * 0.4) * byCover[cover].length)];
      const [size, shade] = [0.8 + 0.3 * chance(3), 0.78 + 0.4 * chance(4)];
      const spread = size * (cover === "forest" ? Math.max(1, spacing_m / TREE_SPACING_M) : 1);
      const turn = name === "house" ? (Math.round(chance(5)) * Math.PI) / 2 + stand : chance(5) * 6.28;
      const matrix = new THREE.Matrix4().makeRotationY(turn).scale(new THREE.Vector3(spread, size, spread));
      matrix.setPosition(x, this.land.heightAt(west + x, south + y), -y);
      things.push({ name, matrix, colour: new THREE.Color(shade * (0.9 + 0.25 * chance(6)), shade, shade) });
    }
    return things;
  }
}
