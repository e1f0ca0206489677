// Trees, bushes, rocks and grass, as painted cards that turn to face the eye. A crew sees them only from the ground,
// and a wood of solid trees would be more than a tablet can draw.
import { element } from "../../page.js";
import { scatter } from "./land.js";

const CARD_PX = 256;

/** Paints with the card's foot at 0,0 and its top at 0,-1. `chance()` gives the next of its random numbers. */
function paintLeaves(pen, chance, [x, y], [wide, tall], [red, green, blue]) {
  for (let leaf = 0; leaf < 420; leaf++) {
    const [turn, out] = [chance() * 2 * Math.PI, Math.sqrt(chance())];
    const [across, down] = [Math.cos(turn) * out, Math.sin(turn) * out];
    const light = 0.85 - 0.3 * down - 0.16 * across + 0.45 * (chance() - 0.5);
    pen.fillStyle = `rgb(${red * light} ${green * light} ${blue * light})`;
    pen.beginPath();
    pen.ellipse(x + across * wide, y + down * tall, wide * 0.13, tall * 0.085, 0, 0, 2 * Math.PI);
    pen.fill();
  }
}

function paintTrunk(pen, x, width) {
  pen.fillStyle = "#3a2e22";
  pen.fillRect(x - width / 2, -0.5, width, 0.5);
}

function paintOak(pen, chance, x = 0, wide = 0.42, top = 0.98) {
  paintTrunk(pen, x, wide * 0.16);
  paintLeaves(pen, chance, [x, -0.5 * top], [wide, 0.3 * top], [72, 104, 46]);
  paintLeaves(pen, chance, [x, -0.72 * top], [wide * 0.72, 0.25 * top], [80, 114, 50]);
}

function paintFir(pen, chance, x = 0, wide = 0.42, top = 0.98) {
  paintTrunk(pen, x, wide * 0.12);
  for (let bough = 0; bough < 300; bough++) {
    const [down, side] = [1 - bough / 300, chance() * 2 - 1];
    const [y, reach, light] = [-top + down * top * 0.8, wide * (0.06 + down) * side, 0.7 + 0.55 * chance() - 0.18 * side];
    pen.fillStyle = `rgb(${40 * light} ${72 * light} ${46 * light})`;
    pen.fill(new Path2D(`M${x} ${y}L${x + reach} ${y + 0.075}L${x + reach * 0.3} ${y + 0.08}Z`));
  }
}

/** Far off, one card stands for a row of trees. */
const paintRow = (paint) => (pen, chance) => [-0.34, 0.34, -0.12, 0.13].forEach((x) => paint(pen, chance, x, 0.14, 0.78 + 0.2 * chance()));

function paintGrass(pen, chance) {
  for (let blade = 0; blade < 70; blade++) {
    const [foot, lean, light] = [(chance() - 0.5) * 0.6, (chance() - 0.5) * 0.36, 0.8 + 0.5 * chance()];
    pen.fillStyle = `rgb(${104 * light} ${124 * light} ${56 * light})`;
    pen.fill(new Path2D(`M${foot - 0.02} 0L${foot + lean} ${(Math.abs(foot + lean) * 1.9 - 1) * (0.4 + 0.55 * chance())}L${foot + 0.02} 0Z`));
  }
}

/** For each kind: its width and height in metres, its heat, and how it is painted. The engine takes trees to be 15 m high. */
export const PLANTS = {
  fir: [9, 17, 0.27, paintFir],
  oak: [13, 16, 0.3, paintOak],
  firs: [36, 17, 0.27, paintRow(paintFir)],
  oaks: [40, 16, 0.3, paintRow(paintOak)],
  bush: [2.6, 1.3, 0.3, (pen, chance) => paintLeaves(pen, chance, [0, -0.4], [0.42, 0.5], [88, 108, 54])],
  rock: [3, 1.2, 0.46, (pen, chance) => paintLeaves(pen, chance, [0, -0.25], [0.42, 0.6], [136, 130, 122])],
  grass: [1.1, 0.45, 0.33, paintGrass],
};
const PLANT_NAMES = Object.keys(PLANTS);
const CARD_COUNT = 8;

function plantTexture() {
  const canvas = element("canvas", { width: CARD_COUNT * CARD_PX, height: CARD_PX });
  const pen = canvas.getContext("2d");
  PLANT_NAMES.forEach((name, card) => {
    let drawn = 0;
    pen.setTransform(CARD_PX, 0, 0, CARD_PX, (card + 0.5) * CARD_PX, CARD_PX);
    PLANTS[name][3](pen, () => scatter(card, drawn++));
  });
  return Object.assign(new THREE.CanvasTexture(canvas), { premultiplyAlpha: true });
}

export function plantMaterial(materials) {
  return materials.make(`
    attribute vec4 card;
    attribute vec2 look;
    varying vec2 spot, shading;
    varying vec3 light;
    varying float range, isTree;
    void main() {
      vec4 foot = modelViewMatrix * vec4(position, 1.0);
      vec3 up = viewMatrix[1].xyz;
      range = length(foot.xyz);
      isTree = step(3.0, abs(card.x));
      spot = card.zw;
      shading = look;
      light = lightAt((modelMatrix * vec4(position, 1.0)).xyz);
      gl_Position = projectionMatrix * vec4(foot.xyz + normalize(cross(foot.xyz, up)) * card.x + up * card.y, 1.0);
    }`, `
    uniform sampler2D cards;
    varying vec2 spot, shading;
    varying vec3 light;
    varying float range, isTree;
    void main() {
      vec4 paint = texture2D(cards, spot);
      // From the edge of a wood a crew can see out, so the nearest trees melt away.
      if (paint.a < 0.4 || range < (12.0 + 24.0 * paint.g) * isTree) discard;
      vec3 colour = paint.rgb / paint.a * shading.x;
      gl_FragColor = vec4(seen(colour * light, shading.y * (0.6 + 1.2 * colour.g), range), 1.0);
    }`,
  { cards: plantTexture() });
}

/** One mesh's worth of cards. Each plant is { name, position, size, spread, shade }. */
export function plantGeometry(plants) {
  const [position, card, look] = [3, 4, 2].map((size) => new THREE.BufferAttribute(new Float32Array(plants.length * 4 * size), size));
  const indices = [];
  plants.forEach((plant, number) => {
    const [[width_m, height_m, heat], column] = [PLANTS[plant.name], PLANT_NAMES.indexOf(plant.name)];
    [[0, 0], [1, 0], [1, 1], [0, 1]].forEach(([right, up], corner) => {
      const index = number * 4 + corner;
      position.setXYZ(index, ...plant.position);
      card.setXYZW(index, (right - 0.5) * width_m * plant.spread, (up - 0.05) * height_m * plant.size, (column + right) / CARD_COUNT, up);
      look.setXY(index, plant.shade, heat);
    });
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => number * 4 + corner));
  });
  const geometry = new THREE.BufferGeometry().setIndex(indices).setAttribute("position", position).setAttribute("card", card).setAttribute("look", look);
  geometry.computeBoundingSphere();
  // The cards reach out from their feet.
  geometry.boundingSphere.radius += 40;
  return geometry;
}
