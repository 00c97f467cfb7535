// The API key: kept for the tab or the browser, and asked for when the server refuses a request.

/** Servers under different prefixes of one host have different keys. */
const ITEM = `worldseed key ${new URL(".", document.baseURI).pathname}`;

/**
 * A browser may forbid storage, and the key then lasts as long as the page.
 * @template T
 * @param {() => T} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** The tab's, or else the browser's. Empty if there is none. */
function storedKey() {
  return ifAllowed(() => sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM)) ?? "";
}

/** Takes `key` out of the page's query and of its fragment's, and returns it. */
function takeFromAddress() {
  let key = "";
  const without = (/** @type {string} */ part) => {
    const [path, ...rest] = part.split("?");
    const query = new URLSearchParams(rest.join("?").replaceAll("+", "%2B"));
    if (!query.has("key")) return part;
    key ||= query.get("key") ?? "";
    const others = rest.join("?").split("&").filter((pair) => !/^key(=|$)/.test(pair)).join("&");
    return others ? `${path}?${others}` : path;
  };
  const address = without(location.pathname + location.search) + without(location.hash);
  if (key) history.replaceState(null, "", location.origin + address);
  return key;
}

/**
 * Fires `change`, and `wanted` once for all the requests that wait for a key. The `detail` of that
 * says whether one was refused.
 */
class Keyring extends EventTarget {
  key = storedKey();
  /** @type {Promise<unknown> | null} */
  #awaited = null;

  /** Whether the key outlasts the tab. */
  get lasting() {
    return Boolean(this.key) && ifAllowed(() => localStorage.getItem(ITEM)) === this.key;
  }

  /** One that comes in a link is kept for the tab. */
  readAddress() {
    const key = takeFromAddress();
    if (key && key !== this.key) this.keep(key, false);
  }

  /**
   * @param {string} key
   * @param {boolean} lasting
   */
  keep(key, lasting) {
    ifAllowed(() => sessionStorage.removeItem(ITEM));
    ifAllowed(() => (lasting ? localStorage : sessionStorage).setItem(ITEM, key));
    this.key = key;
    this.#awaited = null;
    this.dispatchEvent(new Event("change"));
  }

  forget() {
    ifAllowed(() => [sessionStorage, localStorage].forEach((store) => store.removeItem(ITEM)));
    this.key = "";
  }

  /**
   * Resolves once there is another key to try.
   * @param {string} refused
   */
  async replace(refused) {
    if (refused === this.key) {
      // A link with a wrong key must not cost the user the one that the browser remembers.
      ifAllowed(() => (this.lasting ? localStorage : sessionStorage).removeItem(ITEM));
      this.key = storedKey() === refused ? "" : storedKey();
    }
    if (!this.key && !this.#awaited) {
      this.#awaited = new Promise((wake) => this.addEventListener("change", wake, { once: true }));
      this.dispatchEvent(new CustomEvent("wanted", { detail: Boolean(refused) }));
    }
    await this.#awaited;
  }
}

export const keyring = new Keyring();
