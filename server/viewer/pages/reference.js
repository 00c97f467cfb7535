// The API's reference, from openapi.json and the descriptors.
import { byId, fill, h, table } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { label, quantity } from "../base/words.js";
import { fetchJson } from "../model/api.js";
import { exampleQuery } from "../model/links.js";
import { routesOf, sampleUrl } from "../model/openapi.js";
import { firstGenerator, openingAddress } from "../model/opening.js";
import { FORMATS, STYLES } from "../model/outputs.js";
import { hasPicture, spell } from "../model/recipe.js";
import { apiLink } from "./api-link.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Catalog } from "../model/catalog.js" */
/** @import { Argument, Route } from "../model/openapi.js" */
/** @import { Descriptor, Parameter } from "../types.js" */
/** @typedef {{key: string, title: string, content: (Child | Child[])[]}} Chapter */

const LONGEST_DEFAULT = 32;
const PARAMETER_HEADINGS = ["Name", "Takes", "Default", "Meaning"];

/** @param {string} text */
const code = (text) => text && h("code", {}, text);

/** @param {string[]} words */
const codes = (words) => h("span", { class: "codes" }, words.map(code));

/**
 * @param {string} url
 * @param {string} [text]
 */
const tryLink = (url, text = `/${url}`) => apiLink(url, text, "try");

/** @param {number} bound Such as 2^40, which is easier to read as that. */
function boundText(bound) {
  const power = Math.log2(Math.abs(bound));
  if (power < 20 || !Number.isInteger(power)) return quantity(bound);
  return `${bound < 0 ? "−" : ""}2^${power}`;
}

/** @param {Pick<Parameter, "type" | "choices" | "minimum" | "maximum" | "unit">} parameter */
function takes({ type, choices, minimum, maximum, unit }) {
  if (choices) return codes(choices);
  if (minimum === undefined || maximum === undefined) return type;
  return `${type}, ${boundText(minimum)} to ${boundText(maximum)} ${unit ?? ""}`;
}

/** @param {string} text */
function defaultOf(text) {
  if (text.length <= LONGEST_DEFAULT) return code(text);
  return h("details", {}, h("summary", {}, "Show"), code(text));
}

/** @param {Argument} option */
function optionRow({ name, description, schema = {} }) {
  const type = [schema.type ?? "JSON"].flat().join(" or ");
  const kind = takes({ ...schema, type, choices: schema.enum });
  return [code(name), kind, defaultOf(spell(schema.default)), description];
}

/** @param {Parameter} parameter */
function parameterRow(parameter) {
  const conditions = Object.entries(parameter.when ?? {})
    .map(([method, choices]) => ` Only when ${method} is ${choices.join(" or ")}.`);
  const meaning = parameter.description + conditions.join("");
  const usual = defaultOf(spell(parameter.default, parameter.type));
  return [code(parameter.name), takes(parameter), usual, meaning];
}

/**
 * @param {Route} route
 * @param {Argument[]} known Those that are listed elsewhere.
 * @param {Descriptor} first The generator to try it with, if it has the route.
 */
function routeEntry(route, known, first) {
  const { path, summary, methods, generators } = route;
  const options = route.options.filter(({ name }) => !known.some((other) => other.name === name));
  const generator = generators.length === 0 || generators.includes(first) ? first : generators[0];
  return h("details", { class: "route" },
    h("summary", {}, code(path), h("span", {}, summary), icon("chevron")),
    h("p", {}, methods.map((method) => h("span", { class: "tag" }, method)),
      tryLink(sampleUrl(route, generator))),
    options.length > 0 && table(PARAMETER_HEADINGS, options.map(optionRow)),
    generators.length > 0 &&
      h("p", { class: "note" }, `For ${generators.map(({ name }) => name).join(", ")}.`));
}

/**
 * @param {Catalog} catalog
 * @param {"formats" | "styles"} member
 */
function outputTable(catalog, member) {
  const first = firstGenerator(catalog);
  const generators = [first, ...catalog.generators];
  const names = new Set(generators.flatMap((generator) => generator[member]));
  return table(["Name", "Holds", "Example"], [...names].map((name) => {
    const generator = generators.find((other) => other[member].includes(name)) ?? first;
    const url = `v1/${generator.name}.${member === "formats" ? name : `png?style=${name}`}`;
    const about = (member === "formats" ? FORMATS : STYLES)[name]?.about;
    return [code(name), about, tryLink(url)];
  }));
}

/**
 * @param {Descriptor} descriptor
 * @returns {Chapter}
 */
function generatorChapter(descriptor) {
  const { name, parameters, layers, examples } = descriptor;
  const format = hasPicture(descriptor) ? "png" : "json";
  const lists = /** @type {const} */ (["formats", "presets", "finds"])
    .filter((list) => descriptor[list].length > 0);
  return { key: `generator-${name}`, title: label(name), content: [
    h("p", {}, descriptor.summary),
    h("p", {},
      h("span", { class: "tag" }, `Version ${descriptor.version}`),
      h("span", { class: "tag" }, descriptor.endless ? "Endless" : "Finite"),
      h("a", { href: openingAddress(descriptor) }, "Explore"), " · ",
      apiLink(`v1/generators/${name}`, "Descriptor")),
    parameters.length > 0 && table(PARAMETER_HEADINGS, parameters.map(parameterRow)),
    table(["Layer", "Kind", "Holds"], layers.map((l) => [code(l.name), l.kind, l.description])),
    h("dl", { class: "lists" },
      lists.flatMap((list) => [h("dt", {}, label(list)), h("dd", {}, codes(descriptor[list]))]),
      h("dt", {}, "Examples"),
      h("dd", {}, h("span", { class: "codes" }, examples.map((example) =>
        apiLink(`v1/${name}.${format}?${exampleQuery(descriptor, example)}`, example.title))))),
  ] };
}

/**
 * @param {Catalog} catalog
 * @param {Route[]} routes
 * @returns {Chapter[]}
 */
function generalChapters(catalog, routes) {
  const generating = routes.filter(({ generators }) => generators.length > 0);
  const service = routes.filter(({ generators }) => generators.length === 0);
  /** @type {(route: Route, option: Argument) => boolean} */
  const has = (route, option) => route.options.some(({ name }) => name === option.name);
  const common = generating[0].options.filter((option) => generating.every((r) => has(r, option)));
  /** @type {(list: Route[], known: Argument[]) => Child} */
  const entries = (list, known) => h("div", { class: "routes" },
    list.map((route) => routeEntry(route, known, firstGenerator(catalog))));
  return [
    { key: "routes", title: "Routes", content: [
      h("p", {}, "Parameters go in the query or in a body. An error names the one at fault."),
      entries(generating, common),
      h("p", {}, "Every route also takes the generator's own parameters, and these:"),
      table(PARAMETER_HEADINGS, common.map(optionRow))] },
    { key: "service", title: "Service", content: [entries(service, [])] },
    { key: "formats", title: "Formats", content: [outputTable(catalog, "formats")] },
    { key: "styles", title: "PNG styles", content: [outputTable(catalog, "styles")] },
  ];
}

/** @param {Catalog} catalog */
async function build(catalog) {
  const api = await fetchJson({ url: "openapi.json" });
  const general = generalChapters(catalog, routesOf(api, catalog));
  const generators = [...new Set([firstGenerator(catalog), ...catalog.generators])]
    .map(generatorChapter);
  const link = (/** @type {Chapter} */ { key, title }) => h("a", { href: `#/api/${key}` }, title);
  fill(byId("api"), h("div", { class: "column" },
    h("nav", { "aria-label": "Contents" },
      general.map(link), h("h2", {}, "Generators"), generators.map(link)),
    h("article", {},
      h("h1", {}, "API reference"),
      h("p", { class: "lead" }, api.info.description),
      h("p", {}, h("span", { class: "tag" }, `Release ${api.info.version}`),
        tryLink("openapi.json")),
      [...general, ...generators].map(({ key, title, content }) =>
        h("section", { id: `api-${key}`, tabindex: -1 }, h("h2", {}, title), ...content)))));
}

/**
 * @param {Catalog} catalog
 * @param {string} chapter Empty for the top.
 */
export async function showReference(catalog, chapter) {
  const page = byId("api");
  document.title = "API · Worldseed";
  page.ariaBusy = "true";
  try {
    if (!page.hasChildNodes()) await build(catalog);
  } finally {
    page.ariaBusy = "false";
  }
  const section = document.getElementById(`api-${chapter}`);
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}
