// The viewer before a server that wants a key, is busy, and has a secret preset.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { temporaryFolder } from "./support/server.js";
import { startViewer } from "./support/viewer.js";

const KEY = "k3y+of/the=viewer-0123456789";
const LIVE = { seed: "8675309123", secret: true, layers: ["region"], gain: 0.4 };

const folder = temporaryFolder();
mkdirSync(join(folder, "terrain"));
writeFileSync(join(folder, "terrain/live.json"), JSON.stringify(LIVE));
const keys = join(temporaryFolder(), "keys");
writeFileSync(keys, `${KEY}\n`);

const { server, visit, assertShows, stop } =
  await startViewer({ flags: ["--api-keys", keys, "--presets", folder], key: KEY });
after(stop);

const TERRAIN = "#/map/terrain?seed=42&x=0&y=0&z=13";
const WITH_KEY = `?key=${encodeURIComponent(KEY)}`;
const AT_ORIGIN = { x: 0, y: 0, step: 16 };
const TILES = /\/tiles\//;

const stored = (page) => page.evaluate(() =>
  [sessionStorage, localStorage].map((store) => Object.values(store).join()));

async function enterKey(page, key) {
  await page.fill("#key", key);
  await page.press("#key", "Enter");
}

test("it asks for a key until one is right, remembers it, and forgets it", async (t) => {
  const page = await visit(t, `?key=old${TERRAIN}`, { refusals: [401], settles: false });
  await page.locator("#key-error", { hasText: "the key that this browser had" }).waitFor();
  for (const wrong of ["wrong", "ключ"]) {
    await page.keyboard.press("Escape");
    await enterKey(page, wrong);
    await page.locator("#key-error", { hasText: "does not accept this key" }).waitFor();
  }
  assert.deepEqual(await stored(page), ["", ""]);
  await page.check("#key-lasting");
  await enterKey(page, ` ${KEY} `);
  await assertShows(page, "terrain", { seed: 42 }, AT_ORIGIN);
  assert.deepEqual(await stored(page), ["", KEY]);

  await page.goto(`${server.url}/?key=wrong${TERRAIN}`);
  await page.settled();
  assert.deepEqual(await stored(page), ["", KEY]);
  await page.click("#key-button");
  await page.getByRole("button", { name: "Forget the key" }).click();
  await page.getByRole("dialog", { name: "This server needs a key" }).waitFor();
  assert.deepEqual(await stored(page), ["", ""]);
});

test("a key in the address leaves it, and is in nothing that can be copied", async (t) => {
  const page = await visit(t, WITH_KEY + TERRAIN.replace("?", "/seeds?"));
  assert.ok(page.url().startsWith(`${server.url}/#/map/terrain/seeds?`));
  assert.deepEqual(await stored(page), [KEY, ""]);
  await page.locator("#spread table").waitFor();
  await page.locator(".sheet img").first().waitFor();

  await page.click("#tab-export");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const env = { PATH: process.env.PATH, API_KEY: KEY };
  execFileSync("sh", ["-c", await page.textContent("#curl")], { cwd: folder, env, stdio: "pipe" });
  const fetched = readFileSync(join(folder, download.suggestedFilename()));
  assert.ok(fetched.equals(readFileSync(await download.path())));
  const tileJson = await page.textContent("#tilejson");
  assert.ok((await fetch(tileJson.replace("YOUR_KEY", encodeURIComponent(KEY)))).ok);

  await page.goto(`${server.url}/#/api?key=${KEY}`);
  const link = page.getByRole("link", { name: "Descriptor" }).first();
  const [tab] = await Promise.all([page.waitForEvent("popup"), link.click()]);
  await tab.getByText('"preset_digests"').waitFor();
  await tab.close();
  const urls = [page.url(), ...page.requestsTo(/\/v1\//).map((request) => request.url())];
  assert.doesNotMatch(urls.join() + (await page.content()), /0123456789/);
});

test("tiles that are refused for now are asked for again, but not for ever", async (t) => {
  const page = await visit(t, WITH_KEY + TERRAIN, { refusals: [429, 503] });
  const tries = new Map();
  let refusals = 2;
  await page.route(TILES, (route) => {
    const count = (tries.get(route.request().url()) ?? 0) + 1;
    tries.set(route.request().url(), count);
    if (count > refusals) return route.continue();
    return route.fulfill({ status: count % 2 ? 429 : 503, headers: { "Retry-After": "0" } });
  });
  await page.enter("gain", "0.3");
  await assertShows(page, "terrain", { seed: 42, gain: 0.3 }, AT_ORIGIN);
  assert.deepEqual([...new Set(tries.values())], [3]);
  assert.ok(await page.isHidden("#banner"));

  refusals = Infinity;
  await page.enter("gain", "0.2");
  await page.locator("#banner", { hasText: "503" }).waitFor();
  assert.equal(Math.max(...tries.values()), 6);
});

test("tiles that leave the view before they arrive are given up, and asked for anew", async (t) => {
  // A column of tiles starts half a pan beyond the east edge.
  const page = await visit(t, WITH_KEY + TERRAIN.replace("x=0", "x=-640"));
  await page.route(TILES, () => {});
  const pan = async (key) => {
    await page.locator("#map").press(key);
    await page.locator(".leaflet-pan-anim").waitFor({ state: "detached" });
  };
  const [held] = await Promise.all([page.waitForRequest(TILES), pan("ArrowRight")]);
  const [failed] = await Promise.all([page.waitForEvent("requestfailed"), pan("ArrowLeft")]);
  assert.match(failed.url(), /\/tiles\/13\/4097\//);
  await page.unroute(TILES);
  const [again] = await Promise.all([page.waitForResponse(held.url()), pan("ArrowRight")]);
  assert.equal(again.status(), 200);
  await page.settled();
});

test("a secret preset locks the form, and only what it allows is offered", async (t) => {
  const page = await visit(t, `${WITH_KEY}${TERRAIN}&gain=0.3&style=hillshade`);
  page.forgetRequests();
  await page.selectOption("#preset", "live");
  const plain = { seed: LIVE.seed, gain: LIVE.gain, layers: LIVE.layers };
  await assertShows(page, "terrain", plain, AT_ORIGIN);
  const editable = page.locator("#tab-body :is(input, textarea, select):enabled:visible");
  assert.deepEqual(await editable.evaluateAll((all) => all.map(({ id }) => id)), ["preset"]);
  assert.match(await page.locator(".locked:visible").textContent(), /keeps its seed/);

  await page.click("#tab-layers");
  assert.deepEqual(await page.locator(".layer > label").allTextContents(), ["Region"]);
  await page.click("#tab-seeds");
  assert.match(await page.locator(".locked:visible").textContent(), /no other seeds/);
  await page.click("#tab-export");
  assert.equal(await page.locator("#Format-r16").count(), 0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), "terrain-live.png");
  for (const request of page.requestsTo(/preset=live/)) {
    assert.doesNotMatch(request.url(), /seed=|gain=|elevation/);
  }

  await page.goto(`${server.url}/${TERRAIN}&layers=elevation&preset=LIVE`);
  await page.locator("#banner", { hasText: "“seed”, “layers”" }).waitFor();
  await assertShows(page, "terrain", plain, AT_ORIGIN);
  await page.selectOption("#preset", "");
  await page.enter("seed", "42");
  await assertShows(page, "terrain", { seed: 42 }, AT_ORIGIN);
});
