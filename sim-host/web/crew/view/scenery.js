// Where plants and houses stand. Houses are 8 m high, as the engine's lines of sight take them to be.
import { scatter } from "./land.js";
import { plantGeometry, plantMaterial } from "./plants.js";
import { Shape, surface } from "./shapes.js";

const WALL = surface([0.82, 0.78, 0.68], 0.5);
const WINDOW = surface([0.14, 0.17, 0.2], 0.62);
const ROOF = surface([0.55, 0.26, 0.19], 0.42);

/** For each fineness of square: how many plants stand along its side, how much wider each is drawn, and which on each kind of cover. */
const PLANTINGS = [
  [48, 1, { forest: ["fir", "oak"], rough: ["bush"], obstacle: ["rock"], open: ["grass"] }],
  [32, 1.2, { forest: ["fir", "oak"], rough: ["bush"], obstacle: ["rock"] }],
  [16, 1.1, { forest: ["firs", "oaks"] }],
  [10, 1.8, { forest: ["firs", "oaks"] }],
];
const HOUSES_ALONG_SIDE = 22;

function houseGeometry(hasWindows) {
  const shape = new Shape().block(WALL, [0, -2, 0], [8, 7.2, 12]).block(ROOF, [0, 5.2, 0], [8.8, 2.8, 12.6], [0.1, 12.6]);
  for (const height of hasWindows ? [0.9, 3.4] : []) {
    for (const along of [-3.8, 0, 3.8]) shape.block(WINDOW, [0, height, along], [8.3, 1.2, 1.1]);
    for (const across of [-1.9, 1.9]) shape.block(WINDOW, [across, height, 0], [1.1, 1.2, 12.3]);
  }
  return shape.geometry();
}

export class Scenery {
  constructor(land, materials) {
    Object.assign(this, { land, plantMaterial: plantMaterial(materials), houseMaterial: materials.solid() });
    this.houses = [true, false].map(houseGeometry);
  }

  /** The meshes of all that stands in a square, about its south-west corner. `fineness` is 0 for the nearest. */
  meshes(corner, side_m, fineness) {
    return [this.#plants(corner, side_m, ...PLANTINGS[fineness]), this.#houses(corner, side_m, fineness)].filter(Boolean);
  }

  #plants(corner, side_m, count, spread, byCover) {
    const plants = this.#plots(corner, side_m, count, 0.9).filter((it) => byCover[it.cover]).map(({ cover, position, chance, stand }) => ({
      // Each kind of tree grows in stands, with a few of the other among them.
      name: byCover[cover][Math.floor((stand * 0.6 + chance(2) * 0.4) * byCover[cover].length)],
      position, spread, size: 0.82 + 0.26 * chance(3), shade: 0.8 + 0.4 * chance(4),
    }));
    return plants.length && new THREE.Mesh(plantGeometry(plants), this.plantMaterial);
  }

  #houses(corner, side_m, fineness) {
    const plots = this.#plots(corner, side_m, HOUSES_ALONG_SIDE, 0.3).filter((it) => it.cover === "buildings");
    if (!plots.length) return null;
    const mesh = new THREE.InstancedMesh(this.houses[Number(fineness > 1)].clone(), this.houseMaterial, plots.length);
    plots.forEach(({ position, chance, stand }, index) => {
      const [size, shade] = [0.8 + 0.3 * chance(3), 0.72 + 0.4 * chance(4)];
      const turned = new THREE.Matrix4().makeRotationY((Math.round(chance(5)) * Math.PI) / 2 + stand);
      mesh.setMatrixAt(index, turned.scale(new THREE.Vector3(size, size, size)).setPosition(...position));
      mesh.setColorAt(index, new THREE.Color(shade * (0.85 + 0.25 * chance(6)), shade, shade));
    });
    return mesh;
  }

  /** The places of a lattice, each strayed by up to a share of its spacing, with what covers them. */
  #plots([west, south], side_m, count, stray) {
    return Array.from({ length: count ** 2 }, (_, index) => {
      const [column, row] = [index % count, Math.floor(index / count)];
      const chance = (salt) => scatter(west + column, south + row, salt);
      const [x, y] = [column, row].map((it, axis) => ((it + 0.5 + (chance(axis) - 0.5) * stray) * side_m) / count);
      const [east, north] = [west + x, south + y];
      const stand = scatter(Math.floor(east / 170), Math.floor(north / 170));
      return { chance, stand, cover: this.land.coverAt(east, north), position: [x, this.land.heightAt(east, north), -y] };
    });
  }
}
