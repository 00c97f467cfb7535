// docs/examples/luanti, in a real server whose game is support/luanti.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { listen, relay } from "./support/relay.js";
import { root, startServer, temporaryFolder } from "./support/server.js";
import { run } from "./support/tools.js";

const SEED = "7";
const COVERS = { ocean: "sand", beach: "sand", river: "stone", cliff: "stone" };
let server;

function newMap() {
  const folder = temporaryFolder();
  cpSync(join(root, "tests/clients/support/luanti"), join(folder, "game"), { recursive: true });
  cpSync(join(root, "docs/examples/luanti"), join(folder, "worldmods"), { recursive: true });
  const stores = ["", "player_", "auth_", "mod_storage_"].map((kind) => `${kind}backend = sqlite3`);
  writeFileSync(join(folder, "world.mt"), ["gameid = probe", ...stores, ""].join("\n"));
  return folder;
}

async function freePort() {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = socket.address();
  await once(socket.close(), "close");
  return port;
}

async function play(folder, url, plan) {
  const settings = {
    "secure.http_mods": "worldseed",
    "worldseed.server": url,
    fixed_map_seed: SEED,
    bind_address: "127.0.0.1",
    ipv6_server: false,
    port: await freePort(),
    server_announce: false,
    dedicated_server_step: 0.02,
    active_block_mgmt_interval: 0.1,
  };
  const config = join(folder, "minetest.conf");
  writeFileSync(
    config,
    Object.entries(settings)
      .map((pair) => `${pair.join(" = ")}\n`)
      .join(""),
  );
  writeFileSync(join(folder, "plan.json"), JSON.stringify(plan));
  const { stderr } = await run("minetestserver", ["--world", folder, "--config", config], {
    env: { HOME: folder, PATH: `${process.env.PATH}:/usr/games` },
  });
  assert.doesNotMatch(stderr, /ERROR\[(?!CurlFetch)|deprecated|Undeclared/i);
  return { stderr, ...JSON.parse(readFileSync(join(folder, "report.json"))) };
}

async function find(kind) {
  const [found] = (await server.json(`/v1/world/find.json?seed=${SEED}&kind=${kind}`)).found;
  const [x, y] = found.geometry.coordinates;
  return { x, y: Math.round(found.properties.elevation), z: 0 - y };
}

function boxAround({ x, y, z }, reach) {
  return {
    low: { x: x - reach, y: y - 12, z: z - reach },
    high: { x: x + reach, y: y + 24, z: z + reach },
  };
}

// Each column of the box, bottom first, with the world's values there.
async function columnsOf({ low, high }, nodes) {
  const [side, height] = [high.x - low.x + 1, high.y - low.y + 1];
  const window = `x=${low.x}&y=${-high.z}&width=${side}&height=${side}`;
  const { layers } = await server.json(`/v1/world.json?seed=${SEED}&${window}`);
  return layers.biome.data.map((id, i) => {
    const start = ((side - 1 - Math.floor(i / side)) * side + (i % side)) * height;
    return {
      names: nodes.slice(start, start + height).map((name) => name.replace("probe:", "")),
      biome: layers.biome.legend.find((entry) => entry.id === id).name,
      elevation: layers.elevation.data[i],
      water: layers.water.data[i],
    };
  });
}

// Returns the biomes that it met.
async function assertMatchesWorld(box, nodes) {
  const columns = await columnsOf(box, nodes);
  for (const { names, biome, elevation, water } of columns) {
    const what = `${biome} at ${elevation} m under ${water} m: ${names}`;
    const level = names.indexOf("air") - 1;
    const ground = names.findIndex((name) => /air|water/.test(name)) - 1;
    assert.ok(Math.abs(box.low.y + level - elevation - water) < 0.501, what);
    assert.ok(Math.abs(box.low.y + ground - elevation) < (water > 0 ? 1.501 : 0.501), what);
    assert.equal(level > ground, water > 0, what);
    assert.equal(names[ground], COVERS[biome] ?? "dirt_with_grass", what);
    const liquid = biome === "river" ? "river_water_source" : "water_source";
    assert.ok(
      names.slice(ground + 1, level + 1).every((name) => name === liquid),
      what,
    );
    assert.ok(
      names.slice(level + 1).every((name) => name === "air"),
      what,
    );
    assert.ok(
      names.slice(0, ground).every((name) => /stone|dirt$|sand|brick/.test(name)),
      what,
    );
  }
  return columns.map(({ biome }) => biome);
}

async function writesTheWorld() {
  const places = await Promise.all(["spawn", "biome:river", "biome:ocean"].map(find));
  const boxes = places.map((place) => boxAround(place, 20));
  const report = await play(newMap(), server.url, { boxes, spawn: true });
  const met = await Promise.all(boxes.map((box, i) => assertMatchesWorld(box, report.boxes[i])));
  for (const biome of ["river", "ocean", "beach"]) {
    assert.ok(met.flat().includes(biome), `no ${biome} was checked`);
  }
  assert.ok(
    met.flat().some((biome) => !(biome in COVERS)),
    "no grass was checked",
  );
  assert.deepEqual(report.lights, [15, 15, 15]);
  const onTheGround = { ...places[0], y: places[0].y + 0.5 };
  assert.deepEqual(report.spawning, { moves: [onTheGround, onTheGround], returner_stays: true });
}

async function fillsHolesAfterARestart(context) {
  const down = await listen((request) => request.socket.destroy());
  let requests = 0;
  const busyAtFirst = await listen((request, response) =>
    requests++ === 0 ? response.writeHead(503).end("busy") : relay(server.url, request, response),
  );
  context.after(down.stop);
  context.after(busyAtFirst.stop);
  const map = newMap();
  const boxes = [boxAround(await find("spawn"), 4)];

  const first = await play(map, down.url, { boxes, impatient: true, brick: true });
  assert.deepEqual([...new Set(first.boxes[0])], ["probe:brick", "worldseed:pending"]);

  const second = await play(map, busyAtFirst.url, { boxes, activate: true });
  assert.match(second.stderr, /will retry .*version=1.*503 busy/);
  assert.equal(second.boxes[0][0], "probe:brick");
  await assertMatchesWorld(boxes[0], second.boxes[0]);
}

describe("the Luanti example", () => {
  before(async () => (server = await startServer()));
  after(() => server.stop());

  it("writes sunlit ground, a river and the sea, and spawns on land", writesTheWorld);
  it("retries, and fills holes after a restart, but keeps what was built", fillsHolesAfterARestart);
});
