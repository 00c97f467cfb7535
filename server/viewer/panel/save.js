// Fetches a download, and hands it to the browser to save.
import { h } from "../base/dom.js";
import { fileSize } from "../base/words.js";
import { fetchBlob } from "../model/api.js";

/** @import { Download } from "../model/downloads.js" */

const BLOB_LIFETIME_MS = 60e3;

/** @param {Blob} blob */
export function blobUrl(blob) {
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFETIME_MS);
  return url;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function saveBlob(blob, name) {
  h("a", { href: blobUrl(blob), download: name }).click();
  return `${name} (${fileSize(blob.size)})`;
}

/**
 * Saves nothing unless every file arrives. Returns their names and sizes.
 * @param {Download} download
 * @param {AbortSignal} [signal]
 */
export async function saveFiles({ call, file, tileSet }, signal) {
  const blob = await fetchBlob(call, signal);
  if (!tileSet) return [saveBlob(blob, file)];
  const image = await fetchBlob(tileSet, signal);
  const { tilesets } = JSON.parse(await blob.text());
  return [saveBlob(blob, file), saveBlob(image, tilesets[0].image)];
}
