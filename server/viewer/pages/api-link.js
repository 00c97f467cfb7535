// A link that shows a reply of the API in a new tab.
import { showBanner } from "../base/banner.js";
import { h } from "../base/dom.js";
import { fetchBlob } from "../model/api.js";
import { keyring } from "../model/keyring.js";
import { blobUrl, saveBlob } from "../panel/save.js";

const SHOWN_BY_BROWSERS = /^(image\/|text\/|application\/json)/;

/**
 * The key must stay out of the link, so the page fetches the reply itself. The tab opens first,
 * while the click still permits it.
 * @param {string} url
 */
async function openWithKey(url) {
  const tab = open();
  try {
    const blob = await fetchBlob({ url });
    if (tab && SHOWN_BY_BROWSERS.test(blob.type)) return tab.location.replace(blobUrl(blob));
    saveBlob(blob, url.split("?")[0].replace(/.*\//, ""));
  } catch (error) {
    showBanner(error);
  }
  return tab?.close();
}

/**
 * @param {string} url
 * @param {string} text
 * @param {string} [className]
 */
export function apiLink(url, text, className) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (!keyring.key || event.button > 1) return;
    event.preventDefault();
    openWithKey(url);
  }
  const link = { href: url, target: "_blank", rel: "noopener", onclick, onauxclick: onclick };
  return h("a", { class: className, ...link }, text);
}
