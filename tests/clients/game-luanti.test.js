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
// What the probe's game has for each block that is not stone to it.
const NODES = {
  air: /^(air|tall_grass)$/,
  "probe:water_source": /^water$/,
  "probe:river_water_source": /^river_water$/,
  "probe:dirt": /^(dirt|mud)$/,
  "probe:dirt_with_grass": /^(grass|dry_grass|moss)$/,
  "probe:sand": /^(sand|clay)$/,
  "probe:tree": /^wood$/,
  "probe:leaves": /leaves$/,
  "default:stone_with_coal": /^coal_ore$/,
};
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

async function find(kind, generator = "world") {
  const { found } = await server.json(`/v1/${generator}/find.json?seed=${SEED}&kind=${kind}`);
  const [x, y] = found[0].geometry.coordinates;
  const { level, elevation } = found[0].properties;
  return { x, y: level ?? Math.round(elevation), z: 0 - y };
}

function boxAround({ x, y, z }, reach) {
  return {
    low: { x: x - reach, y: y - 12, z: z - reach },
    high: { x: x + reach, y: y + 24, z: z + reach },
  };
}

// Returns the names of the blocks that it met.
async function assertMatchesVoxels({ low, high }, nodes, built = {}) {
  const [side, depth] = [high.x - low.x + 1, high.y - low.y + 1];
  const window = `x=${low.x}&y=${-high.z}&width=${side}&height=${side}`;
  const { blocks } = (
    await server.json(`/v1/voxels.json?seed=${SEED}&${window}&bottom=${low.y}&depth=${depth}`)
  ).layers;
  const standIns = blocks.legend.map(
    ({ name }) => Object.keys(NODES).find((node) => NODES[node].test(name)) ?? "probe:stone",
  );
  assert.equal(nodes.length, blocks.data.length);
  blocks.data.forEach((id, i) => assert.equal(nodes[i], built[i] ?? standIns[id], `block ${i}`));
  return [...new Set(blocks.data)].map((id) => blocks.legend[id].name);
}

async function writesTheWorld() {
  const spawn = await find("spawn", "voxels");
  const sights =
    await Promise.all(["river", "ocean", "forest"].map((name) => find(`biome:${name}`)));
  const places = [spawn, ...sights, { ...spawn, y: spawn.y - 64 }];
  const boxes = places.map((place) => boxAround(place, 20));
  const report = await play(newMap(), server.url, { boxes, spawn: true });
  const met = await Promise.all(boxes.map((box, i) => assertMatchesVoxels(box, report.boxes[i])));
  for (const block of ["water", "river_water", "sand", "grass", "wood", "leaves", "coal_ore"]) {
    assert.ok(met.flat().includes(block), `no ${block} was checked`);
  }
  const [overTheSea, inCaves] = [report.lights[2], report.lights[4]];
  assert.equal(overTheSea.at(-1), 15);
  assert.deepEqual([...new Set(inCaves)], [0]);
  const onTheGround = { ...spawn, y: spawn.y - 0.5 };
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
  assert.deepEqual([...new Set(first.boxes[0])].sort(), ["probe:brick", "worldseed:pending"]);

  const second = await play(map, busyAtFirst.url, { boxes, activate: true });
  assert.match(second.stderr, /will retry .*version=1.*503 busy/);
  const brick = first.boxes[0].indexOf("probe:brick");
  await assertMatchesVoxels(boxes[0], second.boxes[0], { [brick]: "probe:brick" });
}

describe("the Luanti example", () => {
  before(async () => (server = await startServer()));
  after(() => server.stop());

  it("writes the blocks of land, water and dark caves, and spawns on the ground", writesTheWorld);
  it("retries, and fills holes after a restart, but keeps what was built", fillsHolesAfterARestart);
});
