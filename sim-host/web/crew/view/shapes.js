// Builds a model from blocks, tubes and lumps. Lengths are in metres: x is to the right, y up, and z to the front.
import { toRadians } from "../angles.js";

/** A surface: its colour, its heat from 0 to 1, and whether it takes a platform's paint. */
export const surface = (tint, heat, isPainted = false) => ({ tint, look: [heat, Number(isPainted)] });

export class Shape {
  #attributes = { position: [], normal: [], tint: [], look: [] };

  /** A box that stands on `at`. `top` is the width and the length of its top, and how far forward that is. */
  block(finish, at, [width, height, length], top = [width, length, 0], turn = [0, 0, 0]) {
    const geometry = new THREE.BoxGeometry(1, 1, 1);
    const corners = geometry.attributes.position;
    for (let index = 0; index < corners.count; index++) {
      const [wide, long, forward = 0] = corners.getY(index) > 0 ? top : [width, length];
      corners.setXYZ(index, corners.getX(index) * wide, (corners.getY(index) + 0.5) * height, corners.getZ(index) * long - forward);
    }
    return this.#add(finish, geometry, at, turn);
  }

  /** A tube that stands on `at`, before it is turned. With no `tipRadius` it is a cone. */
  tube(finish, at, [radius, length, tipRadius = radius], turn = [0, 0, 0], sides = 8) {
    const geometry = new THREE.CylinderGeometry(tipRadius, radius, length, sides, 1, !tipRadius);
    return this.#add(finish, geometry.translate(0, length / 2, 0), at, turn);
  }

  /** A tube that points forward from `at`, raised by so much. */
  barrel(finish, at, size, raised_deg = 0) {
    return this.tube(finish, at, size, [raised_deg - 90, 0, 0]);
  }

  /** A wheel on each side, with their outer faces so far from the middle. */
  wheels(finish, [outside, forward], radius, width, axle = radius) {
    for (const x of [outside, width - outside]) this.tube(finish, [x, axle, forward], [radius, width], [0, 0, 90], 12);
    return this;
  }

  /** A rounded lump with its middle at `at`, and these radii. */
  lump(finish, at, radii, detail = 0) {
    return this.#add(finish, new THREE.IcosahedronGeometry(1, detail).scale(...radii), at, [0, 0, 0]);
  }

  geometry() {
    const geometry = new THREE.BufferGeometry();
    for (const [name, values] of Object.entries(this.#attributes)) {
      geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(values), name === "look" ? 2 : 3));
    }
    return geometry;
  }

  #add({ tint, look }, source, [x, y, forward], turn_deg) {
    const geometry = source.index ? source.toNonIndexed() : source;
    geometry.rotateX(toRadians(turn_deg[0])).rotateZ(toRadians(turn_deg[2])).rotateY(toRadians(turn_deg[1]));
    geometry.translate(x, y, -forward).computeVertexNormals();
    const { position, normal } = geometry.attributes;
    this.#attributes.position.push(...position.array);
    this.#attributes.normal.push(...normal.array);
    for (let index = 0; index < position.count; index++) {
      this.#attributes.tint.push(...tint);
      this.#attributes.look.push(...look);
    }
    return this;
  }
}
