// docs/examples/web in Chromium: from another origin, and behind a proxy with a path prefix.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { PNG } from "pngjs";
import { startBrowser } from "./support/browser.js";
import { listen, relay } from "./support/relay.js";
import { root, startServer } from "./support/server.js";
import { assertNear, pixelAt, rgb, toDegrees } from "./support/tools.js";

const PREFIX = "/maps/worldseed";
const VIEW = { width: 256, height: 256 };
const [MIDDLE_X, MIDDLE_Y] = [VIEW.width / 2, VIEW.height / 2];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const FOLDERS = [
  ["/node_modules/leaflet/dist/", process.env.LEAFLET_DIR ?? "/usr/share/javascript/leaflet"],
  ["/node_modules/", join(root, "tests/node_modules")],
  ["/", join(root, "docs/examples/web")],
];

async function serveExamples(request, response) {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const [start, folder] = FOLDERS.find(([prefix]) => pathname.startsWith(prefix));
  const body = await readFile(join(folder, pathname.slice(start.length))).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "" });
  response.end(body);
}

async function startDirect() {
  const server = await startServer();
  return { server, url: server.url, stop: server.stop };
}

async function startProxied() {
  const proxy = await listen((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(PREFIX.length);
    return relay(server.url, request, response);
  });
  const server = await startServer("--public-url", proxy.url + PREFIX);
  return { server, url: proxy.url + PREFIX, stop: () => (proxy.stop(), server.stop()) };
}

let browser, site, service;

// Runs `use(page)`, and then fails if the page met an error or went around `service.url`.
async function onPage(name, view, use, deviceScaleFactor = 1) {
  const page = await browser.newPage({ viewport: VIEW, deviceScaleFactor });
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    const known = [`${site.url}/`, `${service.url}/`, "blob:", "data:"];
    if (!known.some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  try {
    await page.goto(`${site.url}/${name}?server=${service.url}#${view}`);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

const viewOf = (place, zoom, pitch = 0) =>
  [zoom, ...toDegrees(place).reverse(), 0, pitch].join("/");
const screenshot = async (page) => PNG.sync.read(await page.screenshot());
const world = (route) => service.server.json(`/v1/world/${route}&seed=42`);
const find = async (kind) => (await world(`find.json?kind=${kind}`)).found[0];

// MapLibre is idle once every tile is loaded and has faded in.
const settle = (page) =>
  page.evaluate(() => {
    window.map.triggerRepaint();
    return new Promise((idle) => window.map.once("idle", () => idle()));
  });

// The view's middle is the corner of four tiles, and this one lies to its south-east.
async function assertShowsTile(page, tile, tolerance) {
  const shown = await screenshot(page);
  const served = PNG.sync.read(await service.server.bytes(`/v1/world/tiles/${tile}.png?seed=42`));
  const size = served.width / 4;
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [i % size, Math.floor(i / size)];
    const expected = pixelAt(served, x, y);
    pixelAt(shown, shown.width / 2 + x, shown.height / 2 + y).forEach((value, channel) =>
      assertNear(value, expected[channel], tolerance, `pixel ${x}, ${y}`),
    );
  }
}

const leafletSettles = (page) =>
  page.waitForFunction(() => {
    const tiles = [...document.querySelectorAll(".leaflet-tile")];
    return tiles.length > 0 && tiles.every((tile) => tile.style.opacity === "1");
  });

async function leafletShowsTiles(page) {
  await leafletSettles(page);
  await assertShowsTile(page, "11/1024/1024", 0);
  await page.mouse.click(MIDDLE_X - 100, MIDDLE_Y + 50);
  const text = await page.textContent(".leaflet-popup-content");
  const [x, y] = text.split(/[,:]/).map(Number);
  assertNear(x, -100 * 64, 1, "x");
  assertNear(y, 50 * 64, 1, "y");
  const { biome, elevation } = (await world(`point.json?x=${x}&y=${y}`)).values;
  assert.equal(text, `${x}, ${y}: ${biome}, ${elevation} m`);
}

async function leafletShowsDenseTiles(page) {
  await leafletSettles(page);
  await assertShowsTile(page, "11/1024/1024@2x", 0);
}

async function mapLibreShowsTiles(page) {
  await page.evaluate(() => void window.map.setTerrain(null).jumpTo({ center: [0, 0], zoom: 10 }));
  await settle(page);
  await assertShowsTile(page, "11/1024/1024", 2);
}

async function terrainAgreesWithPoints() {
  const [x, y] = (await find("river")).properties.anchor.map(Math.round);
  await onPage("terrain.html", viewOf([x, y], 18), async (page) => {
    await settle(page);
    for (const place of [
      [x, y],
      [x + 40, y - 25],
      [x - 33, y + 18],
    ]) {
      const { values } = await world(`point.json?layers=surface&x=${place[0]}&y=${place[1]}`);
      const height = await page.evaluate(
        (at) => window.map.queryTerrainElevation(at) / window.map.getTerrain().exaggeration,
        toDegrees(place),
      );
      assertNear(height, values.surface, 0.02, `the elevation at ${place}`);
    }
    await mapLibreShowsTiles(page);
  });
}

async function clickFindsRivers() {
  const { layers } = await service.server.json("/v1/world.json?seed=42&layers=rivers&step=64");
  const reaches = layers.rivers.features.filter(({ properties }) => properties.ends === "river");
  const brook = reaches.find(({ properties }) => properties.flow < 1);
  const river = reaches.find(({ properties }) => properties.flow >= 1);
  await onPage("vector.html", viewOf(brook.properties.anchor, 15), async (page) => {
    for (const [{ id, properties }, color] of [
      [brook, "#4696d2"],
      [river, "#14508c"],
    ]) {
      const center = toDegrees(properties.anchor);
      await page.evaluate((view) => void window.map.jumpTo(view), { center });
      await settle(page);
      const picture = await screenshot(page);
      const around = [0, 1, 2, 3].map((i) =>
        pixelAt(picture, MIDDLE_X - (i & 1), MIDDLE_Y - (i >> 1)),
      );
      const matches = (pixel) => rgb(color).every((value, k) => Math.abs(value - pixel[k]) < 12);
      assert.ok(around.some(matches), `${id} is not drawn in ${color}: ${around.join(" ")}`);
      await page.mouse.click(MIDDLE_X, MIDDLE_Y);
      const text = await page.textContent(".maplibregl-popup-content");
      assert.ok(text.startsWith(`${id}: ${properties.flow} m³/s`), text);
      await page.click(".maplibregl-popup-close-button");
    }
  });
}

async function labelsLakes() {
  const { id, properties } = await find("lake");
  await onPage("vector.html", viewOf(properties.anchor, 11), async (page) => {
    await settle(page);
    const labelled = await page.evaluate(() =>
      window.map.queryRenderedFeatures({ layers: ["levels"] }).map((label) => label.properties),
    );
    assert.equal(labelled.find((lake) => lake.id === id)?.level, properties.level);
  });
}

async function guideNamesWorkingSources() {
  const guide = await readFile(join(root, "docs/web.md"), "utf8");
  const sources = guide.match(/\/v1\/world\/tiles\.json\?[^`"]+/g);
  assert.ok(sources.length >= 4);
  for (const source of sources) {
    const { tiles } = await service.server.json(source);
    const tile = await service.server.bytes(tiles[0].replace("{z}/{x}/{y}", "11/1024/1024"));
    assert.ok(tile.length > 0, source);
  }
}

describe("the web examples", () => {
  before(async () => {
    [browser, site] = await Promise.all([startBrowser({ webGl: true }), listen(serveExamples)]);
  });
  after(() => (site.stop(), browser.close()));

  for (const [where, start] of [
    ["another origin", startDirect],
    ["a prefix", startProxied],
  ]) {
    describe(`with the server at ${where}`, () => {
      before(async () => (service = await start()));
      after(() => service.stop());

      it("Leaflet shows the tiles, and a click gives point.json", () =>
        onPage("leaflet.html", "", leafletShowsTiles));
      it("MapLibre shows the tiles, on the heights of point.json", terrainAgreesWithPoints);
      it("MapLibre colours rivers by their flow, and a click finds them", clickFindsRivers);
      if (start === startProxied) return;
      it("each source in docs/web.md gives a tile", guideNamesWorkingSources);
      it("MapLibre labels a lake", labelsLakes);
      it("Leaflet shows @2x tiles on a dense screen", () =>
        onPage("leaflet.html", "", leafletShowsDenseTiles, 2));
    });
  }
});
