// The current view as a file, as a curl command, and as a tile set.
import { copyable } from "../base/copyable.js";
import { chips, definitions, fill, h, select } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { Latest } from "../base/timing.js";
import { messageOf, quantity } from "../base/words.js";
import { callFor, pictureOptions } from "../model/api.js";
import { curlCommand, KEY_VARIABLE } from "../model/curl.js";
import { downloadFor, outputOf } from "../model/downloads.js";
import { nearestStep, windowAround } from "../model/grid.js";
import { keyring } from "../model/keyring.js";
import { drawnLayers, layersOfKind } from "../model/recipe.js";
import { distanceUnit } from "../model/scene.js";
import { coordinates } from "../stage/readout.js";
import { distanceText } from "../stage/scale-bar.js";
import { saveFiles } from "./save.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Download, Order } from "../model/downloads.js" */
/** @import { Viewport } from "../stage/viewport.js" */
/** @import { Recipe, SampleWindow, Scene } from "../types.js" */

/**
 * @typedef {object} Size
 * @property {number} detail Samples to a pixel of the map.
 * @property {number} side Of a square, in samples. 0 for the shape of the view.
 */

/** @typedef {Order & Size} Choices */

const DETAILS = [1 / 8, 1 / 4, 1 / 2, 1, 2, 4];
/** The sides of the heightmaps that each engine imports. */
const ENGINE_SIDES = { Unity: [513, 1025, 2049, 4097], Unreal: [505, 1009, 2017, 4033] };
const SCALES = [1, 2, 4, 8, 16, 32];
const MASK_CHANNELS = ["Red", "Green", "Blue", "Alpha"];
const TOO_LONG = "These parameters are too long for a URL. Save them as a preset on the server.";
const REFUSED = "There is none until the error above is mended.";
const KEY_PLACEHOLDER = "YOUR_KEY";
const SET_KEY = `Set ${KEY_VARIABLE} to your key first.`;
const REPLACE_KEY = `Put a key in place of ${KEY_PLACEHOLDER}. Whoever sees the map can read it.`;

/**
 * @param {string} name
 * @param {[string, string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => void} onChoose
 */
function row(name, options, chosen, onChoose) {
  const id = `export-${name.toLowerCase()}`;
  return h("div", { class: "option" },
    h("label", { for: id }, name), select({ id }, options, String(chosen), onChoose));
}

/** @type {(names: string[]) => [string, string][]} */
const asOptions = (names) => names.map((name) => [name, name]);

export class ExportTab {
  /** @type {Choices} */
  #choices = {
    format: "png", style: "", layer: "", entries: [], crs: "", scale: 1, detail: 1, side: 0,
  };
  /** @type {[Recipe, Scene | null, boolean] | null} */
  #subject = null;
  #latest = new Latest();
  #options = h("section", { class: "group" });
  #status = h("p", { id: "download-status", class: "help", "aria-live": "polite" });
  #curl = copyable("curl", "Command", "Copy as curl");
  #tileJson = copyable("tilejson", "TileJSON", "Copy URL");
  #vectorTileJson = copyable("vector-tilejson", "TileJSON of vector tiles", "Copy URL");
  element = h("div", {},
    this.#options, this.#curl.element, this.#tileJson.element, this.#vectorTileJson.element);

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport;
  }

  /**
   * @param {Recipe} recipe
   * @param {Scene | null} scene
   * @param {boolean} refused
   */
  update(recipe, scene, refused) {
    if (recipe.style !== this.#subject?.[0].style) this.#choices.style = recipe.style;
    if (recipe.layers !== this.#subject?.[0].layers) this.#choices.layer = "";
    this.#subject = [recipe, scene, refused];
    const choices = this.#settle(recipe, scene);
    const window = recipe.descriptor.endless ? this.#window(recipe, choices) : null;
    const download = downloadFor(recipe, choices, window);
    const button = h("button", { id: "download", class: "button primary", disabled: refused },
      icon("download"), h("span", {}, `Download ${download.file}`));
    button.addEventListener("click", () => this.#download(download));
    fill(this.#options,
      h("header", {}, h("h2", {}, "Format")),
      chips("Format", asOptions(recipe.descriptor.formats), choices.format,
        (format) => this.#choose({ format })),
      h("p", { class: "help about" }, outputOf(choices)?.about),
      this.#optionRows(recipe, scene, choices), this.#sizeRows(recipe, scene, choices, window),
      button, this.#status);
    this.#showCommands(recipe, download, refused);
  }

  /**
   * The choices, made to suit this generator.
   * @param {Recipe} recipe
   * @param {Scene | null} scene
   * @returns {Choices}
   */
  #settle(recipe, scene) {
    const { descriptor } = recipe;
    const choices = { ...this.#choices };
    if (!descriptor.formats.includes(choices.format)) choices.format = descriptor.formats[0];
    if (!descriptor.styles.includes(choices.style)) choices.style = recipe.style;
    const suitable = layersOfKind(descriptor, ...(outputOf(choices)?.one ?? []));
    choices.layer = [choices.layer, ...drawnLayers(recipe), ...suitable]
      .find((name) => suitable.includes(name)) ?? "";
    const names = scene?.result.layers[choices.layer]?.legend?.map(({ name }) => name) ?? [];
    const entries = choices.entries.filter((name) => names.includes(name));
    return { ...choices, entries: entries.length > 0 ? entries : names.slice(0, 1) };
  }

  /** @param {Partial<Choices>} change */
  #choose(change) {
    Object.assign(this.#choices, change);
    this.#setStatus("");
    if (this.#subject) this.update(...this.#subject);
  }

  /**
   * @param {Recipe} recipe
   * @param {Size} size
   */
  #window({ descriptor }, { detail, side }) {
    const { width, height } = this.viewport.extent;
    if (side) {
      const step = nearestStep(descriptor, Math.min(width, height) / side);
      return windowAround(this.viewport.view, side, side, step);
    }
    const step = nearestStep(descriptor, this.viewport.unitsPerPixel / detail);
    const samples = (/** @type {number} */ units) => Math.max(Math.round(units / step), 1);
    return windowAround(this.viewport.view, samples(width), samples(height), step);
  }

  /**
   * @param {Recipe} recipe
   * @param {Scene | null} scene
   * @param {Choices} choices
   * @returns {Child[]}
   */
  #optionRows({ descriptor }, scene, choices) {
    const { format, style, layer, entries } = choices;
    const layers = layersOfKind(descriptor, ...(outputOf(choices)?.one ?? []));
    const names = scene?.result.layers[layer]?.legend?.map(({ name }) => name) ?? [];
    const isMask = format === "png" && style === "mask";
    return [
      format === "png" &&
        row("Style", asOptions(descriptor.styles), style, (name) => this.#choose({ style: name })),
      layers.length > 1 &&
        row("Layer", asOptions(layers), layer, (name) => this.#choose({ layer: name })),
      ...MASK_CHANNELS.slice(0, isMask ? entries.length + 1 : 0).map((channel, i) =>
        row(entries.length === 1 && i === 0 ? "Grey" : channel,
          i > 0 ? [["", "(none)"], ...asOptions(names)] : asOptions(names), entries[i] ?? "",
          (name) => this.#choose({ entries: Object.assign([...entries], { [i]: name }) }))),
      format === "geojson" &&
        row("Coordinates", [["", "longitude, latitude"], ["world", "units"]], choices.crs,
          (crs) => this.#choose({ crs })),
    ];
  }

  /**
   * @param {Recipe} recipe
   * @param {Scene | null} scene
   * @param {Choices} choices
   * @param {SampleWindow | null} window
   * @returns {Child[]}
   */
  #sizeRows(recipe, scene, choices, window) {
    if (!window) {
      return [outputOf(choices)?.magnifies &&
        row("Scale", SCALES.map((scale) => [`${scale}`, `${scale} px a cell`]), choices.scale,
          (scale) => this.#choose({ scale: Number(scale) }))];
    }
    const unit = scene ? distanceUnit(scene) : "";
    const [width, height] = [window.width, window.height].map((samples) =>
      distanceText(Number((samples * window.step).toPrecision(3)), unit));
    return [
      this.#sizeChooser(recipe, choices.side ? `side-${choices.side}` : `step-${window.step}`),
      h("dl", { id: "export-window", class: "pairs" }, definitions([
        ["Covers", `${width} × ${height}`],
        ["Corner", coordinates(window)],
        ["Step", distanceText(window.step, unit)],
      ])),
    ];
  }

  /**
   * @param {Recipe} recipe
   * @param {string} chosen
   */
  #sizeChooser(recipe, chosen) {
    /** @type {Map<string, string>} Details that come to one step are offered once. */
    const sizes = new Map();
    for (const detail of DETAILS) {
      const { width, height, step } = this.#window(recipe, { detail, side: 0 });
      sizes.set(`step-${step}`, `${quantity(width)} × ${quantity(height)}`);
    }
    for (const [engine, sides] of Object.entries(ENGINE_SIDES)) {
      for (const side of sides) {
        sizes.set(`side-${side}`, `${quantity(side)} × ${quantity(side)} (${engine})`);
      }
    }
    return row("Size", [...sizes], chosen, (key) => {
      const [kind, number] = key.split("-");
      this.#choose(kind === "side"
        ? { side: Number(number) }
        : { side: 0, detail: this.viewport.unitsPerPixel / Number(number) });
    });
  }

  /**
   * @param {Recipe} recipe
   * @param {Download} download
   * @param {boolean} refused
   */
  #showCommands(recipe, { call, file, tileSet }, refused) {
    const commands = [curlCommand(call, file), tileSet && curlCommand(tileSet, null)];
    if (refused) this.#curl.offer(null, REFUSED);
    else this.#curl.offer(commands.filter(Boolean).join("\n"), keyring.key && SET_KEY);
    const boxes = { png: this.#tileJson, mvt: this.#vectorTileJson };
    for (const [format, box] of Object.entries(boxes)) {
      const options = format === "png" ? { ...pictureOptions(recipe), look: null } : { format };
      const { url, body } = callFor(recipe, "/tiles.json", options);
      box.element.hidden = !recipe.descriptor.tile_formats.includes(format);
      if (refused || body) box.offer(null, refused ? REFUSED : TOO_LONG);
      else if (keyring.key) box.offer(`${url}&key=${KEY_PLACEHOLDER}`, REPLACE_KEY);
      else box.offer(url);
    }
  }

  /** @param {Download} download */
  #download(download) {
    this.#setStatus("Generating…", "help working");
    this.#latest.run(async (signal) => {
      const files = await saveFiles(download, signal);
      this.#setStatus(`Saved ${files.join(" and ")}.`);
    }, (error) => this.#setStatus(messageOf(error), "error"));
  }

  /**
   * @param {string} text
   * @param {string} [className]
   */
  #setStatus(text, className = "help") {
    Object.assign(this.#status, { textContent: text, className });
  }
}
