// Zooms, steps and windows.

/** @import { Descriptor, Point, SampleWindow, View } from "../types.js" */

/** At this zoom a pixel is one unit. */
export const UNIT_ZOOM = 17;
export const DEEPEST_TILE_ZOOM = 19;
export const COORDINATE_LIMIT = 2 ** 40;
const FINITE_ZOOMS = { least: UNIT_ZOOM - 7, most: UNIT_ZOOM + 7, snap: 0.25 };

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} zoom */
export function unitsPerPixel(zoom) {
  return 2 ** (UNIT_ZOOM - zoom);
}

/** @param {number} units That a pixel spans. */
export function zoomFor(units) {
  return UNIT_ZOOM - Math.log2(units);
}

/** @param {Descriptor} descriptor */
export function zoomsOf({ endless, max_step: maxStep = 1 }) {
  return endless ? { least: zoomFor(maxStep), most: DEEPEST_TILE_ZOOM, snap: 1 } : FINITE_ZOOMS;
}

/**
 * The generator's step that is nearest to this distance.
 * @param {Descriptor} descriptor
 * @param {number} units
 */
export function nearestStep(descriptor, units) {
  return clamp(2 ** Math.round(Math.log2(units)), 1, descriptor.max_step ?? 1);
}

/**
 * The sample whose cell holds the point.
 * @param {Point} point
 * @param {number} step
 * @returns {Point}
 */
export function sampleAt({ x, y }, step) {
  const snap = (/** @type {number} */ value) =>
    clamp(Math.floor(value / step) * step, -COORDINATE_LIMIT, COORDINATE_LIMIT);
  return { x: snap(x), y: snap(y) };
}

/**
 * The column and row of the hexagon that a picture shows at the point. It is the one with the
 * nearest centre, once the rows are squeezed to make the hexagons regular.
 * @param {Point} point
 * @returns {Point}
 */
export function hexagonAt({ x, y }) {
  const [north, south] = [Math.floor(y - 0.5), Math.floor(y + 0.5)].map((row) => {
    const across = x - (row & 1) / 2;
    const column = Math.floor(across);
    return { column, row, cost: (across - column - 0.5) ** 2 + 0.75 * (y - row - 0.5) ** 2 };
  });
  const { column, row } = north.cost <= south.cost ? north : south;
  return { x: column, y: row };
}

/**
 * @param {Point} centre
 * @param {number} width In samples, as is the height.
 * @param {number} height
 * @param {number} step
 * @returns {SampleWindow}
 */
export function windowAround({ x, y }, width, height, step) {
  const corner = sampleAt({ x: x - (width * step) / 2, y: y - (height * step) / 2 }, step);
  return { ...corner, width, height, step };
}

/**
 * @param {SampleWindow} window
 * @returns {View}
 */
export function viewOf({ x, y, width, height, step }) {
  return { x: x + (width * step) / 2, y: y + (height * step) / 2, zoom: zoomFor(step) };
}
