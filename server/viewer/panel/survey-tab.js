// The same place under other seeds, and how far their statistics spread.
import { showBanner } from "../base/banner.js";
import { fill, h, table } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { Latest } from "../base/timing.js";
import { count, label, messageOf, quantity } from "../base/words.js";
import { addressOf } from "../model/address.js";
import { callFor, fetchJson, pictureOptions } from "../model/api.js";
import { nearestStep, windowAround } from "../model/grid.js";
import { STYLES } from "../model/outputs.js";
import { hasPicture, isSecret, SEED, withValue } from "../model/recipe.js";
import { thumbnail } from "../stage/thumbnail.js";
import { lockNote } from "./lock-note.js";
import { saveFiles } from "./save.js";

/** @import { Options } from "../model/api.js" */
/** @import { Viewport } from "../stage/viewport.js" */
/** @import { Recipe, SampleWindow, Scene } from "../types.js" */
/** @import { OnEdit } from "./panel.js" */
/** @typedef {{min: number, median: number, max: number}} Spread */
/** @typedef {{stats: Record<string, Spread>, failed: {seed: string}[]}} Survey */

const SEEDS = 9;
const THUMBNAIL_SAMPLES = 100;

/**
 * @param {string} seed In decimal.
 * @param {number} offset
 */
const later = (seed, offset) => String(BigInt.asUintN(64, BigInt(seed) + BigInt(offset)));

/** @param {Survey} survey */
function spreadOf({ stats, failed }) {
  const rows = Object.entries(stats).map(([name, { min, median, max }]) =>
    [label(name), ...[min, median, max].map((value) => quantity(value))]);
  return [
    rows.length > 0
      ? table(["Statistic", "Least", "Median", "Most"], rows)
      : h("p", { class: "help" }, "These results have no statistics."),
    failed.length > 0 && h("p", { class: "error" }, `${count(failed.length, "seed")} failed.`),
  ];
}

export class SurveyTab {
  /** @type {Recipe | null} */
  #recipe = null;
  /** What the sheet shows, apart from its seeds. */
  #subject = "";
  /** @type {string[]} */
  #seeds = [];
  /** The seed on the map. */
  #taken = "";
  #latest = new Latest();
  #sheet = h("div", { class: "sheet" });
  #spread = h("div", { id: "spread" });
  #more = h("button", { class: "text-button", onclick: () => this.#survey(this.#seeds[0], SEEDS) },
    "Next seeds", icon("arrow"));
  #save = h("button", { class: "text-button", hidden: true }, icon("download"), "Contact sheet");
  #groups = h("div", {},
    h("section", { class: "group" },
      h("header", {}, h("h2", {}, "Other seeds"), this.#more), this.#sheet),
    h("section", { class: "group" },
      h("header", {}, h("h2", {}, "Their spread"), this.#save), this.#spread));
  #lock = lockNote("It is one world, so it has no other seeds to survey.");
  element = h("div", {}, this.#groups, this.#lock);

  /**
   * @param {Viewport} viewport
   * @param {OnEdit} onEdit
   */
  constructor(viewport, onEdit) {
    this.viewport = viewport;
    this.onEdit = onEdit;
  }

  /**
   * The sheet stays while the user tries its seeds and moves about in them.
   * @param {Recipe} recipe
   * @param {Scene | null} scene
   */
  update(recipe, scene) {
    this.#recipe = recipe;
    this.#more.disabled = !scene;
    this.#groups.hidden = isSecret(recipe);
    this.#lock.hidden = !isSecret(recipe);
    const seed = scene?.recipe === recipe && scene.result.seed;
    if (!seed) return;
    const subject = addressOf({ recipe: withValue(recipe, SEED, null), view: null, tab: "" });
    const isElsewhere = seed !== this.#taken && !this.#seeds.includes(seed);
    if (subject !== this.#subject || isElsewhere) this.#survey(seed, 0);
    this.#subject = subject;
    this.#taken = seed;
    this.#markTaken();
  }

  #markTaken() {
    this.#seeds.forEach((seed, i) =>
      (this.#sheet.children[i].ariaPressed = String(seed === this.#taken)));
  }

  /**
   * @param {Recipe} recipe
   * @returns {SampleWindow | null}
   */
  #window({ descriptor }) {
    if (!descriptor.endless) return null;
    const { width, height } = this.viewport.extent;
    const span = Math.min(width, height);
    const step = nearestStep(descriptor, span / (THUMBNAIL_SAMPLES * devicePixelRatio));
    const side = Math.max(Math.min(Math.round(span / step), 4 * THUMBNAIL_SAMPLES), 1);
    return windowAround(this.viewport.view, side, side, step);
  }

  /**
   * @param {string} from
   * @param {number} offset
   */
  #survey(from, offset) {
    const recipe = this.#recipe;
    if (!recipe) return;
    const window = this.#window(recipe);
    this.#seeds = Array.from({ length: SEEDS }, (_, i) => later(from, offset + i));
    const first = withValue(recipe, SEED, this.#seeds[0]);
    const options = { seeds: SEEDS, ...window };
    this.#offerSheet(first, options);
    fill(this.#spread, h("p", { class: "help working" }, "Surveying…"));
    this.#latest.run(async (signal) => {
      fill(this.#sheet, this.#seeds.map((seed) =>
        h("button", { "aria-label": `Seed ${seed}`, onclick: () => this.#take(seed) },
          thumbnail(withValue(recipe, SEED, seed), window, signal), h("span", {}, seed))));
      this.#markTaken();
      const call = callFor(first, "/survey.json", options);
      fill(this.#spread, spreadOf(await fetchJson(call, signal)));
    }, (error) => fill(this.#spread, h("p", { class: "error" }, messageOf(error))));
  }

  /**
   * @param {Recipe} recipe With the first seed.
   * @param {Options} options
   */
  #offerSheet(recipe, options) {
    const call = callFor(recipe, "/survey.png", { ...options, ...pictureOptions(recipe) });
    const file = `${recipe.descriptor.name}-survey.png`;
    this.#save.hidden = !hasPicture(recipe.descriptor) || !STYLES[recipe.style]?.magnifies;
    this.#save.onclick = () => saveFiles({ call, file, tileSet: null }).catch(showBanner);
  }

  /** @param {string} seed */
  #take(seed) {
    if (this.#recipe) this.onEdit(withValue(this.#recipe, SEED, seed));
  }
}
