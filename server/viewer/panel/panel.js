// The side panel, which on a phone is a bottom sheet: the choice of generator, and its tabs.
import { byId, fill, h, select } from "../base/dom.js";
import { iconButton } from "../base/icons.js";
import { label } from "../base/words.js";
import { openingAddress } from "../model/opening.js";
import { hasPicture, wholeOf } from "../model/recipe.js";
import { ExportTab } from "./export-tab.js";
import { Form } from "./form.js";
import { LayersTab } from "./layers-tab.js";
import { Notice } from "./notice.js";
import { SurveyTab } from "./survey-tab.js";

/** @import { Problem } from "../model/api.js" */
/** @import { Catalog } from "../model/catalog.js" */
/** @import { Viewport } from "../stage/viewport.js" */
/** @import { Descriptor, Place, Recipe, Scene } from "../types.js" */
/** @import { Fault } from "./notice.js" */
/** @typedef {(recipe: Recipe, gesture?: string) => void} OnEdit */
/** @typedef {{onEdit: OnEdit, onTab: (tab: string) => void}} PanelEvents */

/**
 * A tab is updated only while it is the chosen one.
 * @typedef {object} Tab
 * @property {HTMLElement} element
 * @property {(recipe: Recipe, scene: Scene | null, refused: boolean) => void} update
 */

const PHONE = matchMedia("(max-width: 720px)");

/** @param {string} key */
const tabId = (key) => `tab-${key || "parameters"}`;

export class Panel {
  /** @type {Place | null} */
  #place = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Form | null} */
  #form = null;
  /** @type {Problem | null} With a parameter or the colours, until a scene loads. */
  #problem = null;
  #notice = new Notice();
  /** @type {Map<string, Tab>} By their names in the URL, where the form has none. */
  #tabs = new Map();
  #element = byId("panel");
  #body = h("div", { id: "tab-body", role: "tabpanel" });
  #toggle = iconButton("chevron", "Controls", () => this.#expand(!this.#expanded));

  /**
   * @param {Catalog} catalog
   * @param {Viewport} viewport
   * @param {PanelEvents} events
   */
  constructor(catalog, viewport, events) {
    this.catalog = catalog;
    this.viewport = viewport;
    this.events = events;
    this.#toggle.id = "sheet-toggle";
    this.#expand(false);
  }

  /** @param {Place} place */
  open(place) {
    const whole = wholeOf(place.recipe.descriptor);
    if (!this.#place || whole !== wholeOf(this.#place.recipe.descriptor)) this.#build(whole);
    this.update(place);
  }

  /** @param {Place} place */
  update(place) {
    this.#place = place;
    const chosen = this.#tabs.has(place.tab) ? place.tab : "";
    this.#body.setAttribute("aria-labelledby", tabId(chosen));
    for (const [key, tab] of this.#tabs) {
      byId(tabId(key)).ariaSelected = String(key === chosen);
      byId(tabId(key)).tabIndex = key === chosen ? 0 : -1;
      tab.element.hidden = key !== chosen;
      if (key === chosen) tab.update(place.recipe, this.#scene, this.#problem?.status === 400);
    }
    this.#notice.show(this.#unseenFault());
  }

  /** @param {Scene} scene */
  showScene(scene) {
    this.#scene = scene;
    this.showProblem(null);
  }

  /**
   * Returns whether it is the panel's to show.
   * @param {Problem | null} problem
   */
  showProblem(problem) {
    const isOwn = this.#form?.showProblem(problem) || problem?.parameter === "colors";
    this.#problem = isOwn ? problem : null;
    if (this.#place) this.update(this.#place);
    return isOwn;
  }

  /** @returns {Fault | null} */
  #unseenFault() {
    const recipe = this.#place?.recipe;
    if (recipe?.colors && this.#problem?.parameter === "colors") {
      const act = () => this.events.onEdit({ ...recipe, colors: undefined });
      return { message: this.#problem.message, remedy: "Reset colours", act };
    }
    const field = this.#form?.faulty;
    if (!field || field.element.offsetParent) return null;
    const act = () => {
      this.#choose("");
      field.control.input.focus();
    };
    const remedy = `Edit ${label(field.parameter.name).toLowerCase()}`;
    return { message: field.error.textContent ?? "", remedy, act };
  }

  /** Returns whether the sheet was open. */
  collapse() {
    const wasOpen = PHONE.matches && this.#expanded;
    if (wasOpen && this.#body.contains(document.activeElement)) this.#toggle.focus();
    this.#expand(false);
    return wasOpen;
  }

  get #expanded() {
    return this.#element.classList.contains("expanded");
  }

  /** @param {boolean} expanded */
  #expand(expanded) {
    this.#element.classList.toggle("expanded", expanded);
    this.#toggle.ariaExpanded = String(expanded);
    this.#notice.show(this.#unseenFault());
  }

  /** @param {string} key Of a tab. */
  #choose(key) {
    this.#expand(true);
    this.events.onTab(key);
    byId(tabId(key)).focus();
  }

  /** @param {Descriptor} descriptor */
  #build(descriptor) {
    const { onEdit } = this.events;
    this.#scene = this.#problem = null;
    this.#form = new Form(descriptor, onEdit);
    this.#tabs = new Map().set("", this.#form);
    if (hasPicture(descriptor)) this.#tabs.set("layers", new LayersTab(onEdit));
    this.#tabs.set("seeds", new SurveyTab(this.viewport, onEdit));
    this.#tabs.set("export", new ExportTab(this.viewport));
    fill(this.#body, [...this.#tabs.values()].map((tab) => tab.element));
    fill(this.#element, this.#heading(descriptor), this.#tabList(), this.#notice.element,
      this.#body);
  }

  /** @param {Descriptor} descriptor */
  #heading({ name, summary, stable, version }) {
    const { generators } = this.catalog;
    const chooser = select({ id: "generator", "aria-label": "Generator" },
      generators.map((other) => [other.name, label(other.name)]), name,
      () => (location.hash = openingAddress(generators[chooser.selectedIndex])));
    const isOld = version !== this.catalog.find(name)?.version;
    return h("header", { class: "generator" },
      h("div", {}, chooser,
        !stable && h("span", { class: "tag", title: "Its data may still change" }, "Preview"),
        isOld && h("span", { class: "tag" }, `Version ${version}`),
        this.#toggle),
      h("p", {}, summary));
  }

  #tabList() {
    const keys = [...this.#tabs.keys()];
    return h("div", { role: "tablist" }, keys.map((key, i) => h("button", {
      id: tabId(key), role: "tab", "aria-controls": this.#body.id,
      onclick: () => this.#choose(key),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const next = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: -1 }[event.key];
        if (next !== undefined) this.#choose(keys[(next + keys.length) % keys.length]);
      },
    }, label(key || "parameters"))));
  }
}
