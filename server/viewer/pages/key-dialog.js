// The dialog that asks for an API key, and the masthead's button that offers to forget it.
import { byId, fill, h } from "../base/dom.js";
import { icon, iconButton } from "../base/icons.js";
import { messageOf } from "../base/words.js";
import { acceptsKey } from "../model/api.js";
import { keyring } from "../model/keyring.js";

/** @import { Child } from "../base/dom.js" */

const WRONG = "The server does not accept this key.";
const STALE = "The server does not accept the key that this browser had.";

const dialog = /** @type {HTMLDialogElement} */ (byId("key-dialog"));
const button = iconButton("key", "API key", offerToForget);
/** Nothing works without a key, so the question cannot be dismissed. */
let asking = false;

/**
 * @param {string} title
 * @param {string} text
 * @param {Child} content
 */
function show(title, text, content) {
  fill(dialog,
    h("header", {}, h("span", { class: "emblem" }, icon("key")),
      h("h2", { id: "key-title" }, title), h("p", {}, text)),
    content);
  if (!dialog.open) dialog.showModal();
}

/** @param {boolean} stale Whether a key was refused. */
function ask(stale) {
  const input = h("input", {
    id: "key", type: "password", required: true, autocomplete: "off", placeholder: "API key",
    "aria-label": "API key", "aria-describedby": "key-error", oninput: () => complain(""),
  });
  const lasting = h("input", { id: "key-lasting", type: "checkbox" });
  const error = h("p", { id: "key-error", class: "error", role: "alert" }, stale && STALE);
  const submit = h("button", { class: "button primary" }, "Continue");
  /** @param {string} message */
  function complain(message) {
    error.textContent = message;
    input.ariaInvalid = message ? "true" : null;
    if (message) input.select();
  }
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const key = input.value.trim();
    submit.disabled = true;
    try {
      if (await acceptsKey(key)) keyring.keep(key, lasting.checked);
      else complain(WRONG);
    } catch (failure) {
      complain(messageOf(failure));
    }
    submit.disabled = false;
  }
  asking = true;
  button.hidden = true;
  show("This server needs a key", "Ask whoever runs it for an API key.",
    h("form", { onsubmit }, input, error,
      h("label", {}, lasting, "Remember it in this browser"), submit));
  input.focus();
}

function offerToForget() {
  const forget = () => {
    keyring.forget();
    location.reload();
  };
  const keeper = keyring.lasting ? "This browser remembers it" : "It lasts as long as this tab";
  show("You are using an API key", `${keeper}. Links and commands that you copy never hold it.`,
    h("footer", {},
      h("button", { class: "button", onclick: forget }, "Forget the key"),
      h("button", { class: "button primary", autofocus: true, onclick: () => dialog.close() },
        "Keep it")));
}

export function startKeyDialog() {
  button.id = "key-button";
  button.hidden = !keyring.key;
  byId("to-map").before(button);
  keyring.addEventListener("wanted", (event) => ask(/** @type {CustomEvent} */ (event).detail));
  keyring.addEventListener("change", () => {
    asking = button.hidden = false;
    dialog.close();
  });
  dialog.addEventListener("cancel", (event) => asking && event.preventDefault());
  // Browsers let a second Escape through. Once it is shut, the typed key leaves the page.
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    if (asking) dialog.showModal();
    else fill(dialog);
  });
}
