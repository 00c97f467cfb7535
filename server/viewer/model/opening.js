// Where the viewer opens. This is the only file that knows a generator's name.
import { addressOf } from "./address.js";
import { zoomFor } from "./grid.js";
import { readExample } from "./links.js";

/** @import { Descriptor } from "../types.js" */
/** @import { Catalog } from "./catalog.js" */

/** A continent, and how many units it spans. */
const FIRST = { name: "world", seed: "42", x: 0, y: 8192, span: 200000 };

/** @param {Descriptor} descriptor */
export function openingAddress(descriptor) {
  if (descriptor.name !== FIRST.name) {
    return readExample(descriptor, descriptor.examples[0] ?? { params: {} }).address;
  }
  const zoom = Math.round(zoomFor(FIRST.span / Math.min(innerWidth, innerHeight)));
  return addressOf({
    recipe: { descriptor, params: { seed: FIRST.seed }, layers: null, style: "map" },
    view: { x: FIRST.x, y: FIRST.y, zoom },
    tab: "",
  });
}

/** @param {Catalog} catalog */
export function firstGenerator(catalog) {
  return catalog.find(FIRST.name) ?? catalog.generators[0];
}
