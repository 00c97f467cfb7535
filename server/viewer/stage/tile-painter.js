// The tiles of an endless generator. A new recipe loads unseen, and replaces the old when whole.
import { callFor, fetchImage, pictureOptions } from "../model/api.js";
import { DEEPEST_TILE_ZOOM, UNIT_ZOOM } from "../model/grid.js";
import { STYLES } from "../model/outputs.js";
import { EVERYWHERE, tileDensity } from "./viewport.js";

/** @import { Recipe } from "../types.js" */
/** @import { PainterEvents } from "./stage.js" */

/** Fires `activity` whenever a tile starts or ends, and `tileerror` for one that failed. */
class RecipeTiles extends L.GridLayer {
  /** @type {Map<HTMLElement, {coords: L.Coords, request: AbortController}>} */
  requests = new Map();

  /** @param {Recipe} recipe */
  constructor(recipe) {
    const density = tileDensity();
    const isData = !STYLES[recipe.style]?.magnifies;
    super({
      bounds: EVERYWHERE,
      noWrap: true,
      maxZoom: DEEPEST_TILE_ZOOM,
      maxNativeZoom: isData ? UNIT_ZOOM - Math.log2(density) : DEEPEST_TILE_ZOOM,
      className: isData ? "magnified" : "",
      updateWhenZooming: false,
      updateWhenIdle: false,
    });
    this.recipe = recipe;
    this.suffix = density === 2 ? "@2x.png" : ".png";
    this.on("tileunload", ({ tile }) => this.requests.get(tile)?.request.abort());
  }

  getEvents() {
    const events = super.getEvents?.() ?? {};
    /** @type {(name: string) => L.LeafletEventHandlerFn} */
    const withDrop = (name) => (event) => {
      events[name].call(this, event);
      this.#dropUnseen();
    };
    return { ...events, move: withDrop("move"), moveend: withDrop("moveend") };
  }

  /**
   * Leaflet lets go of tiles only as others arrive, and keeps a margin of them. A busy server would
   * go on working for places that the user has left. One that comes back into view is made anew.
   */
  #dropUnseen() {
    const view = this._map.getBounds();
    for (const { coords } of this.requests.values()) {
      const corners = [coords, coords.add([1, 1])].map((corner) =>
        this._map.unproject(corner.scaleBy(this.getTileSize()), coords.z));
      if (coords.z === this._tileZoom && view.overlaps(L.latLngBounds(corners))) continue;
      // Leaflet has no public way to remove one tile.
      /** @type {any} */ (this)._removeTile(this._tileCoordsToKey(coords));
    }
  }

  /**
   * @param {L.Coords} coords
   * @param {L.DoneCallback} done
   */
  createTile(coords, done) {
    const { z, x, y } = coords;
    const tile = new Image();
    const request = new AbortController();
    const route = `/tiles/${z}/${x}/${y}${this.suffix}`;
    this.requests.set(tile, { coords, request });
    this.fire("activity");
    fetchImage(callFor(this.recipe, route, pictureOptions(this.recipe)), request.signal, tile)
      .then(() => done(undefined, tile), (error) => request.signal.aborted || done(error, tile))
      .finally(() => {
        this.requests.delete(tile);
        this.fire("activity");
      });
    return tile;
  }

  /** @param {AbortSignal} signal */
  whenWhole(signal) {
    return new Promise((resolve, reject) => {
      const check = () => this.requests.size === 0 && resolve(undefined);
      this.on("activity", check);
      this.on("tileerror", ({ error }) => reject(error));
      signal.addEventListener("abort", () => reject(signal.reason));
      check();
    });
  }
}

export class TilePainter {
  /** @type {RecipeTiles | null} */
  #shown = null;

  /**
   * @param {L.Map} map
   * @param {PainterEvents} events
   */
  constructor(map, events) {
    this.map = map;
    this.events = events;
  }

  get busy() {
    return Boolean(this.#shown?.requests.size);
  }

  /**
   * @param {Recipe} recipe
   * @param {AbortSignal} signal
   */
  async show(recipe, signal) {
    const tiles = new RecipeTiles(recipe).addTo(this.map);
    const container = tiles.getContainer();
    container?.classList.toggle("pending", Boolean(this.#shown));
    try {
      await tiles.whenWhole(signal);
    } catch (error) {
      // With no earlier map to fall back on, some tiles are better than none.
      if (this.#shown || signal.aborted) tiles.remove();
      else this.#shown = tiles;
      throw error;
    }
    container?.classList.remove("pending");
    this.clear();
    this.#shown = tiles;
    tiles.on("activity", this.events.onActivity);
    tiles.on("tileerror", ({ error }) => this.events.onFailure(error));
  }

  clear() {
    this.#shown?.remove();
    this.#shown = null;
  }
}
