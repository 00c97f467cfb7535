// Starts the viewer, and shows the page that the URL's fragment names.
import { hideBanner, showBanner } from "./base/banner.js";
import { byId } from "./base/dom.js";
import { Latest } from "./base/timing.js";
import { messageOf } from "./base/words.js";
import { readRecipe, readView, splitAddress } from "./model/address.js";
import { Catalog } from "./model/catalog.js";
import { keyring } from "./model/keyring.js";
import { firstGenerator, openingAddress } from "./model/opening.js";
import { showGallery } from "./pages/gallery.js";
import { startKeyDialog } from "./pages/key-dialog.js";
import { showReference } from "./pages/reference.js";
import { Studio } from "./studio.js";

/** @param {"map" | "gallery" | "api"} shown */
function turnTo(shown) {
  const changed = document.body.dataset.page !== shown;
  document.body.dataset.page = shown;
  for (const page of ["map", "gallery", "api"]) {
    byId(`to-${page}`).ariaCurrent = page === shown ? "page" : null;
    if (page !== "map") byId(page).hidden = page !== shown;
  }
  if (changed && shown !== "map") byId(shown).focus();
}

class Viewer {
  #latest = new Latest();

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.catalog = catalog;
    this.studio = new Studio(catalog);
    addEventListener("hashchange", () => this.#follow());
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !hideBanner()) this.studio.escape();
    });
    byId("to-map").addEventListener("click", (event) => {
      if (document.body.dataset.page === "map") event.preventDefault();
    });
    this.#follow();
  }

  #follow() {
    keyring.readAddress();
    hideBanner();
    this.studio.leave();
    this.#latest.run((signal) => this.#open(location.hash, signal), (error) => {
      showBanner(`This link cannot be opened. ${messageOf(error)}`);
      this.#latest.run((signal) => this.#open("", signal), showBanner);
    });
  }

  /**
   * @param {string} address
   * @param {AbortSignal} signal
   */
  async #open(address, signal) {
    const { page, name } = splitAddress(address);
    byId("to-map").setAttribute("href", this.studio.address ?? "#");
    if (page === "gallery") {
      turnTo(page);
      showGallery(this.catalog);
    } else if (page === "api") {
      turnTo(page);
      await showReference(this.catalog, name).catch(showBanner);
    } else if (page === "map" || page === "") {
      await this.#openMap(name ? address : openingAddress(firstGenerator(this.catalog)), signal);
    } else {
      throw new Error(`There is no page named “${page}”.`);
    }
  }

  /**
   * @param {string} address
   * @param {AbortSignal} signal
   */
  async #openMap(address, signal) {
    const { name, tab, query } = splitAddress(address);
    const descriptor = await this.catalog.describe(name, query.get("version"));
    signal.throwIfAborted();
    /** @type {string[]} */
    const faults = [];
    const complain = (/** @type {string} */ fault) => faults.push(`“${fault}”`);
    const recipe = readRecipe(descriptor, query, complain);
    const opening = descriptor.endless ? splitAddress(openingAddress(descriptor)).query : null;
    const view = readView(descriptor, query, complain) ??
      (opening && readView(descriptor, opening, complain));
    turnTo("map");
    this.studio.open({ recipe, view, tab });
    if (faults.length > 0) {
      showBanner(`Part of this link makes no sense, and was left out: ${faults.join(", ")}.`);
    }
  }
}

startKeyDialog();
keyring.readAddress();
Catalog.load().then((catalog) => new Viewer(catalog)).catch((error) => {
  byId("stage").setAttribute("aria-busy", "false");
  byId("placeholder").hidden = true;
  showBanner(error, () => location.reload());
});
