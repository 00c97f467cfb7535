// What stands in the place of controls that a secret preset rules out.
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";

/** @param {string} reason */
export function lockNote(reason) {
  return h("section", { class: "group locked", hidden: true },
    h("span", { class: "emblem" }, icon("lock")),
    h("strong", {}, "This preset is secret"),
    h("p", { class: "help" }, reason));
}
