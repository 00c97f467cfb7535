// usage: node d3-delaunay.js SITES SIDE
// Prints the seconds that d3-delaunay takes, once warm, for the edges and the clipped cells of a
// file of 32-bit coordinates; and then how many edges and cells it found.
import { readFileSync } from "node:fs";
import { Delaunay } from "d3-delaunay";

const WARMING_ROUNDS = 3;

/**
 * @param {Float64Array} points
 * @param {number} side
 * @returns {number[]}
 */
function measure(points, side) {
  const start = performance.now();
  const delaunay = new Delaunay(points);
  const { halfedges, triangles } = delaunay;
  const ends = new Uint32Array(3 * points.length);
  let count = 0;
  for (let half = 0; half < halfedges.length; half++) {
    if (halfedges[half] > half) continue;
    ends[count++] = triangles[half];
    ends[count++] = triangles[half % 3 === 2 ? half - 2 : half + 1];
  }
  // Each polygon is dropped at once, which spares it the collector's time.
  let cells = 0;
  for (const polygon of delaunay.voronoi([0, 0, side, side]).cellPolygons()) {
    if (polygon.length > 0) cells++;
  }
  return [(performance.now() - start) / 1000, count / 2, cells];
}

const bytes = new Uint8Array(readFileSync(process.argv[2]));
const points = Float64Array.from(new Int32Array(bytes.buffer));
for (let round = 0; round < WARMING_ROUNDS; round++) measure(points, Number(process.argv[3]));
console.log(measure(points, Number(process.argv[3])).join(" "));
