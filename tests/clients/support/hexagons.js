// What a picture of a hex tilemap must show, whoever drew it.
import assert from "node:assert/strict";
import { placeOf } from "./geometry.js";
import { pixelAt } from "./tools.js";

const REGULAR_PITCH = Math.sqrt(3) / 2;
const STRIDE = 5; // Between the pixels whose colour is checked.

// The cells around a place, nearest first, with how far off their centres are.
function cellsAround(tilemap, [x, y]) {
  const middle = Math.round(y) * tilemap.width + Math.round(x);
  const rows = [-1, 0, 1].map((row) => middle + row * tilemap.width);
  return rows
    .flatMap((index) => [index - 1, index, index + 1])
    .map((index) => {
      const [u, v] = placeOf(tilemap, index);
      return { index, distance: Math.hypot(x - u, (y - v) * REGULAR_PITCH) };
    })
    .sort((a, b) => a.distance - b.distance);
}

// Each pixel is opaque, and has the colour of the nearest centre unless it is on a border.
// `origin` is the centre of the first cell and `pitch` the way to the next column and row, in
// pixels. `colors` has [r, g, b] for each cell.
export function assertShowsHexagons(picture, tilemap, { origin, pitch }, colors) {
  const reached = new Set();
  for (let i = 0; i < picture.width * picture.height; i++) {
    const pixel = [i % picture.width, Math.floor(i / picture.width)];
    const [x, y] = pixel.map((part, k) => (part + 0.5 - origin[k]) / pitch[k]);
    if (x < 1 || y < 1 || x > tilemap.width - 2 || y > tilemap.height - 2) continue;
    const [r, g, b, alpha] = pixelAt(picture, ...pixel);
    if (alpha < 255) assert.fail(`a crack at ${pixel}`);
    if (i % STRIDE > 0) continue;
    const [own, next] = cellsAround(tilemap, [x, y]);
    if ((next.distance - own.distance) * pitch[0] < 2) continue;
    if (`${[r, g, b]}` !== `${colors[own.index]}`) assert.fail(`cell ${own.index} at ${pixel}`);
    reached.add(own.index);
  }
  assert.ok(reached.size >= (tilemap.width - 3) * (tilemap.height - 2), "few cells were looked at");
}
