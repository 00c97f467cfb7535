// The server's generators.
import { CATALOG, fetchJson, queryString } from "./api.js";

/** @import { Descriptor } from "../types.js" */

export class Catalog {
  /** @param {Descriptor[]} generators The newest version of each. */
  constructor(generators) {
    this.generators = generators;
  }

  static async load() {
    return new Catalog((await fetchJson(CATALOG)).generators);
  }

  /** @param {string} name */
  find(name) {
    return this.generators.find((descriptor) => descriptor.name === name);
  }

  /**
   * @param {string} name
   * @param {string | null} version Null for the newest.
   * @returns {Promise<Descriptor>}
   */
  async describe(name, version) {
    const newest = this.find(name);
    if (!newest) throw new Error(`This server has no generator named “${name}”.`);
    if (version === null || Number(version) === newest.version) return newest;
    return fetchJson({ url: `v1/generators/${name}?${queryString({ version })}` });
  }
}
