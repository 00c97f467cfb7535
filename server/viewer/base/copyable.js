// Text in a box, with a button that copies it.
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

const CONFIRMATION_MS = 2000;

/** @param {HTMLElement} box */
async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.textContent ?? "");
    return true;
  } catch {
    // On plain http from another host, there is no clipboard API.
    getSelection()?.selectAllChildren(box);
    return document.execCommand("copy");
  }
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {string} action The button's label.
 */
export function copyable(id, heading, action) {
  const box = h("pre", { id, class: "snippet", tabindex: 0, role: "group", "aria-label": heading });
  const button = h("button", { id: `copy-${id}`, class: "text-button", "aria-live": "polite" });
  const rest = () => fill(button, icon("copy"), action);
  button.addEventListener("click", async () => {
    fill(button, icon("check"), (await copy(box)) ? "Copied" : "Selected: press Ctrl+C");
    setTimeout(rest, CONFIRMATION_MS);
  });
  rest();
  const note = h("p", { class: "help" });
  return {
    element: h("section", { class: "group" }, h("header", {}, h("h2", {}, heading), button),
      box, note),
    /**
     * @param {string | null} text
     * @param {string} [remark] Shown below the text, or in its place.
     */
    offer(text, remark = "") {
      box.hidden = button.hidden = text === null;
      box.textContent = text;
      note.textContent = remark;
    },
  };
}
