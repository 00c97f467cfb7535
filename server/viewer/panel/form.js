// A generator's parameters, from its descriptor alone.
import { h, select } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { count, label } from "../base/words.js";
import {
  applies, currentValue, isSecret, presetName, SEED, withPreset, withValue,
} from "../model/recipe.js";
import { Field } from "./field.js";
import { lockNote } from "./lock-note.js";

/** @import { Problem } from "../model/api.js" */
/** @import { Descriptor, Parameter, Recipe } from "../types.js" */
/** @import { OnEdit } from "./panel.js" */

export class Form {
  /** @type {Recipe} */
  #recipe;
  #tally = h("h2");
  #secretSeed = h("div", { class: "field", hidden: true },
    h("header", {}, h("label", { for: "secret-seed" }, "Seed")),
    h("input", { id: "secret-seed", type: "text", value: "Secret", disabled: true }));
  #lock = lockNote("The server keeps its seed and its parameters to itself, and gives out only " +
    "the layers that it allows. Choose another preset to make changes.");

  /**
   * @param {Descriptor} descriptor
   * @param {OnEdit} onEdit
   */
  constructor(descriptor, onEdit) {
    this.#recipe = { descriptor, params: {}, layers: null, style: "map" };
    this.fields = [SEED, ...descriptor.parameters].map((parameter) =>
      new Field(parameter, (text, continuous) => {
        onEdit(withValue(this.#recipe, parameter, text), continuous ? parameter.name : "");
        // A field that held only what could not be sent is reset without any change of recipe.
        if (text === null) this.#showValues();
      }));
    this.presets = select({ id: "preset" },
      ["", ...descriptor.presets].map((name) => [name, label(name || "defaults")]), "",
      (name) => onEdit(withPreset(this.#recipe, name)));
    this.resetAll = h("button", { class: "text-button", onclick: () => onEdit(this.#unchanged()) },
      icon("reset"), "Reset all");

    const [seed, ...own] = this.fields.map((field) => field.element);
    this.parameters = h("section", { class: "group" },
      h("header", {}, this.#tally, this.resetAll), own);
    this.element = h("div", {},
      h("section", { class: "group pair" }, seed, this.#secretSeed, descriptor.presets.length > 0 &&
        h("div", { class: "field" },
          h("header", {}, h("label", { for: "preset" }, "Preset")), this.presets)),
      own.length > 0 && this.parameters, this.#lock);
  }

  /** @param {Recipe} recipe */
  update(recipe) {
    if (recipe === this.#recipe) return;
    this.#recipe = recipe;
    this.presets.value = presetName(recipe);
    this.parameters.hidden = isSecret(recipe);
    this.#secretSeed.hidden = this.#lock.hidden = !isSecret(recipe);
    const changed = recipe.descriptor.parameters.filter((parameter) => this.#isSet(parameter));
    this.resetAll.disabled = changed.length === 0;
    this.#tally.textContent = changed.length > 0
      ? count(changed.length, "change")
      : `${presetName(recipe) ? "Preset" : "Default"} values`;
    this.#showValues();
  }

  /**
   * Returns whether a field is at fault.
   * @param {Problem | null} problem
   */
  showProblem(problem) {
    const culprit = this.fields.find(({ parameter }) => parameter.name === problem?.parameter);
    for (const field of this.fields) field.showProblem(field === culprit ? problem?.message : "");
    culprit?.element.scrollIntoView({ block: "nearest" });
    return Boolean(culprit);
  }

  /** The first field that shows an error. */
  get faulty() {
    return this.fields.find(({ element, error }) => !element.hidden && error.textContent);
  }

  #showValues() {
    for (const field of this.fields) {
      const { parameter } = field;
      const changed = parameter !== SEED && this.#isSet(parameter);
      field.element.hidden = isSecret(this.#recipe) || !applies(this.#recipe, parameter);
      field.show(currentValue(this.#recipe, parameter), changed);
    }
  }

  /** @param {Parameter} parameter */
  #isSet({ name }) {
    return name in this.#recipe.params;
  }

  #unchanged() {
    return this.#recipe.descriptor.parameters
      .reduce((recipe, parameter) => withValue(recipe, parameter, null), this.#recipe);
  }
}
