// The surface of the ground: a mesh for one square of it, and the material that paints fields, roads and water on that.
import { scatter } from "./land.js";

/** The kinds of cover, in the channels of two textures. */
const PAINTED_COVER = [["road", "water", "forest", "buildings"], ["rough", "obstacle"]];
/** Open ground is a patchwork of these. Each is red, green and blue, and then its heat. */
const CROPS = [[98, 126, 62, 84], [112, 134, 66, 90], [88, 116, 58, 78], [134, 142, 78, 98], [150, 144, 90, 104], [104, 122, 64, 86]];
const FIELD_TEXELS = 512;
/** A skirt hangs this far from each edge, to hide the gap beside a square of another fineness. */
const SKIRT_M = 8;

function fieldTexels() {
  const texels = new Uint8Array(FIELD_TEXELS ** 2 * 4);
  for (let index = 0; index < FIELD_TEXELS ** 2; index++) {
    const [x, y] = [index % FIELD_TEXELS, Math.floor(index / FIELD_TEXELS)];
    const [strip, width] = [y >> 5, scatter(y >> 5, 0, 1) < 0.5 ? 32 : 64];
    const along = (x + Math.floor(scatter(strip, 0, 2) * 64)) % FIELD_TEXELS;
    const shade = y % 32 === 0 || along % width === 0 ? 0.86 : 1;
    texels.set(CROPS[Math.floor(scatter(Math.floor(along / width), strip, 3) * CROPS.length)].map((it) => it * shade), index * 4);
  }
  return texels;
}

/** Whether each cell is of each kind. Half way between two cells' middles is where one kind ends. */
function coverTexture({ cover: { columns, kinds, cells }, coverRows }, painted) {
  const [texels, channels] = [new Uint8Array(cells.length * 4), kinds.map((kind) => painted.indexOf(kind))];
  cells.forEach((cell, index) => channels[cell] >= 0 && (texels[index * 4 + channels[cell]] = 255));
  const settings = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true };
  return Object.assign(new THREE.DataTexture(texels, columns, coverRows), settings);
}

export function groundMaterial(materials, land) {
  const [cover, moreCover] = PAINTED_COVER.map((painted) => coverTexture(land, painted));
  const extent = [land.cover.columns, land.coverRows].map((cells) => cells * land.cover.cell_m);
  return materials.make(`
    varying vec2 place;
    varying vec3 facing, fromEye, light;
    void main() {
      vec4 world = modelMatrix * vec4(position, 1.0);
      place = vec2(world.x, -world.z);
      facing = normal;
      light = lightAt(world.xyz);
      fromEye = (modelViewMatrix * vec4(position, 1.0)).xyz;
      gl_Position = projectionMatrix * vec4(fromEye, 1.0);
    }`, `
    uniform sampler2D cover, moreCover, fields;
    uniform vec2 origin, extent;
    varying vec2 place;
    varying vec3 facing, fromEye, light;
    void main() {
      vec3 broad = texture2D(noise, place / 420.0).rgb, fine = texture2D(noise, place / 9.0).rgb;
      vec2 cell = (place - origin) / extent;
      float isOnMap = float(cell == clamp(cell, 0.0, 1.0)), ragged = (broad.b - 0.5) * 0.12 + (fine.r - 0.5) * 0.06;
      vec4 kinds = smoothstep(0.42, 0.48, texture2D(cover, cell) + ragged) * isOnMap;
      vec2 more = smoothstep(0.35, 0.6, texture2D(moreCover, cell).rg + ragged) * isOnMap;
      // Each of these is a colour, and then a heat.
      vec4 ground = texture2D(fields, mat2(0.93, 0.37, -0.37, 0.93) * place / 3600.0);
      ground = mix(ground, vec4(0.47, 0.45, 0.28, 0.35) * (0.5 + broad.b), more.r);
      ground = mix(ground, vec4(0.2, 0.25, 0.14, 0.25), kinds.b);
      ground = mix(ground, vec4(0.5, 0.5, 0.42, 0.42), kinds.a);
      ground = mix(ground, vec4(0.45, 0.41, 0.37, 0.44), max(more.g, smoothstep(0.86, 0.74, facing.y)));
      ground *= (0.72 + 0.3 * broad.g + 0.26 * broad.b) * (0.72 + 0.3 * fine.b + 0.26 * fine.g);
      ground = mix(ground, vec4(0.6, 0.56, 0.48, 0.5) * (0.85 + 0.15 * fine.b + 0.15 * broad.b), kinds.r);
      vec3 normal = normalize(facing);
      vec3 water = mix(vec3(0.14, 0.27, 0.36) * light, horizon, 0.18 + 0.3 * fine.r * broad.b);
      vec3 colour = mix(lit(ground.rgb, normal, light), water, kinds.g);
      gl_FragColor = vec4(seen(colour, mix(ground.a * (0.55 + 0.6 * sunlight(normal)), 0.1, kinds.g), length(fromEye)), 1.0);
    }`,
  { cover, moreCover, fields: materials.tiledTexture(fieldTexels()), origin: land.origin, extent }, { side: THREE.DoubleSide });
}

/** The square with this south-west corner, about that corner. */
export function groundGeometry(land, [west, south], side_m, step_m) {
  const count = side_m / step_m + 3;
  const [positions, normals, indices] = [new Float32Array(count ** 2 * 3), new Float32Array(count ** 2 * 3), []];
  const reach_m = Math.max(step_m, land.spacing_m);
  for (let index = 0; index < count ** 2; index++) {
    const [column, row] = [index % count, Math.floor(index / count)];
    const [x, y] = [column, row].map((it) => Math.min(side_m, Math.max(0, (it - 1) * step_m)));
    const isSkirt = Math.min(column, row) === 0 || Math.max(column, row) === count - 1;
    const height = (east_m, north_m) => land.heightAt(west + x + east_m, south + y + north_m);
    positions.set([x, height(0, 0) - (isSkirt ? SKIRT_M : 0), -y], index * 3);
    const normal = [height(-reach_m, 0) - height(reach_m, 0), 2 * reach_m, height(0, reach_m) - height(0, -reach_m)];
    normals.set(normal.map((it) => it / Math.hypot(...normal)), index * 3);
    if (column && row) indices.push(index - count - 1, index - count, index, index - count - 1, index, index - 1);
  }
  const geometry = new THREE.BufferGeometry().setIndex(indices);
  return geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3)).setAttribute("normal", new THREE.BufferAttribute(normals, 3));
}
