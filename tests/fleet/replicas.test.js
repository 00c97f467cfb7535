// HAProxy, Redis and two real replicas. The tests share them, and run in order.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask, metric, until } from "./support/http.js";
import { lossOf, startLoad } from "./support/load.js";
import {
  addresses,
  startBalancer,
  startReplica,
  startServer,
  startStore,
} from "./support/processes.js";

const KILLS = Number(process.env.KILLS ?? 2);
const NAMES = ["first", "second"];

const series = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const tiles = series(16, (i) => ({ path: `/v1/world/tiles/12/${2048 + i}/2048.png?seed=42` }));
const chunks = series(16, (i) => ({ path: `/v1/terrain/chunks/${i}/0.json?seed=42` }));
// Half of these are padded far beyond HAProxy's usual buffer.
const posts = series(16, (i) => ({
  path: "/v1/terrain.png",
  body: JSON.stringify({ seed: i, step: 8 }).padEnd(i % 2 ? 200_000 : 0),
}));
const requests = series(16, (i) => [tiles[i], chunks[i], posts[i]]).flat();

// The expected bytes come from a server that is no part of the fleet.
async function learnReplies() {
  const alone = await startServer(["serve", "--port=0", "--cache-mb=0"]);
  const [, address] = /listening on http:\/\/(\S+)/.exec(alone.output);
  for (const request of requests) {
    const reply = await ask(address, request.path, { body: request.body });
    assert.equal(reply.status, 200);
    request.expected = reply.body;
  }
  await alone.stop();
}

await learnReplies();
const store = await startStore();
const replicas = { first: await startReplica("first"), second: await startReplica("second") };
const balancer = await startBalancer();
after(async () => {
  for (const child of [balancer, store, ...Object.values(replicas)]) await child.stop("SIGKILL");
});

const ofBoth = (name) => Promise.all(NAMES.map((replica) => metric(addresses[replica], name)));
const sum = (numbers) => numbers.reduce((a, b) => a + b);

async function askAll(respell = (path) => path) {
  for (const request of requests) {
    const respelt = { ...request, path: respell(request.path) };
    assert.equal(await lossOf(addresses.balancer, respelt), null);
  }
}

// Resolves, once the job runs, with a function that makes its client leave.
async function beginLongJob(address) {
  const leave = new AbortController();
  const path = "/v1/noise.r16?type=perlin-reference&octaves=16&width=4096&height=4096";
  const left = assert.rejects(ask(address, path, { signal: leave.signal }), { name: "AbortError" });
  await until("it runs", async () => sum(await ofBoth('jobs_running{lane="heavy"}')) === 1);
  return () => (leave.abort(), left);
}

async function kill(name) {
  assert.equal(await replicas[name].stop("SIGKILL"), "SIGKILL");
}

async function terminate(name) {
  assert.equal(await replicas[name].stop("SIGTERM"), 0);
}

async function revive(name, overrides) {
  await balancer.sees(name, "DOWN");
  replicas[name] = await startReplica(name, overrides);
  await balancer.sees(name, "UP");
}

const retries = () => balancer.statistic("replicas/BACKEND", "wretr");

async function losesNothing(context, faults) {
  const before = await retries();
  const load = startLoad(addresses.balancer, requests);
  try {
    await load.round();
    await faults(load);
    await load.round();
  } finally {
    const { answered, losses } = await load.stop();
    const retried = (await retries()) - before;
    context.diagnostic(`${answered} requests, ${losses.length} lost, ${retried} retries`);
    assert.deepEqual(losses, []);
  }
}

test("the replicas share the requests, and each request keeps to one", async () => {
  await until("both reach Redis", async () => sum(await ofBoth("store_up")) === 2);
  await askAll();
  const jobs = await ofBoth("jobs_total");
  assert.equal(sum(jobs), requests.length);
  assert.ok(Math.min(...jobs) >= requests.length / 4, `the shares are ${jobs}`);

  await askAll();
  await askAll((path) => `${path}${path.includes("?") ? "&" : "?"}_=1766000000`);
  await askAll((path) => (path.includes("?") ? path.replace("?", "?key=k&") : `${path}?key=k`));
  assert.deepEqual(await ofBoth("jobs_total"), jobs);
  assert.deepEqual(
    await ofBoth('cache_hits_total{level="memory"}'),
    jobs.map((count) => 3 * count),
  );
  const written = async () => sum(await ofBoth("store_writes_total"));
  await until("all is in Redis", async () => (await written()) === requests.length);
});

test("killing one replica and restarting the other loses no request", async (context) => {
  await losesNothing(context, async (load) => {
    for (let i = 0; i < KILLS; i++) {
      await kill("first");
      await load.round();
      await revive("first");
      await load.round();
    }
    await terminate("second");
    await revive("second");
  });
  assert.ok((await retries()) > 0, "no request met a fault");
});

test("restarted replicas are served from Redis, and generate nothing", async () => {
  await askAll();
  assert.deepEqual(await ofBoth("jobs_total"), [0, 0]);
  assert.ok(Math.min(...(await ofBoth('cache_hits_total{level="store"}'))) > 0);
});

test("while neither replica is up, requests wait", async (context) => {
  await losesNothing(context, async () => {
    await kill("first");
    await terminate("second");
    await until("one waits", async () => (await balancer.statistic("replicas/pause", "scur")) > 0);
    await revive("second");
    await revive("first", { WORLDSEED_STOP_DELAY: "0" });
  });
});

// The job keeps it from exiting, so it answers 503 until HAProxy has seen /readyz fail.
test("a replica that stops with no delay loses no request", async (context) => {
  await losesNothing(context, async () => {
    const leave = await beginLongJob(addresses.first);
    const terminated = terminate("first");
    await balancer.sees("first", "DOWN");
    await leave();
    await terminated;
    await revive("first");
  });
});

test("the work of a client that leaves is dropped", async () => {
  const leave = await beginLongJob(addresses.balancer);
  await leave();
  await until("it is dropped", async () => sum(await ofBoth("jobs_dropped_total")) === 1);
});

test("killing Redis and then a replica loses no request", async (context) => {
  await losesNothing(context, async () => {
    await store.stop("SIGKILL");
    await kill("second");
    await revive("second");
  });
  assert.ok((await metric(addresses.second, "jobs_total")) > 0);
});

test("links name the address that the client used", async () => {
  const headers = { "X-Forwarded-Host": "forged.example", "X-Forwarded-Proto": "https" };
  const { body } = await ask(addresses.balancer, "/v1/world/tiles.json", { headers });
  assert.ok(JSON.parse(body).tiles[0].startsWith(`http://${addresses.balancer}/v1/world/`));
});

test("each client behind the balancer has a rate limit of its own", async () => {
  for (const name of NAMES) {
    await replicas[name].stop("SIGKILL");
    await revive(name, { WORLDSEED_RATE_LIMIT: "0.001", WORLDSEED_RATE_BURST: "4" });
  }
  for (const localAddress of ["127.0.0.2", "127.0.0.3"]) {
    const statuses = [];
    for (let i = 0; i < 5; i++) {
      statuses.push((await ask(addresses.balancer, "/v1/generators", { localAddress })).status);
    }
    assert.deepEqual(statuses, [200, 200, 200, 200, 429]);
  }
});

test("no spelling of /metrics passes the balancer", async () => {
  const spellings = ["/metrics", "/metrics?_=1", "/%6Detrics", "/metrics%00%zz", "//metrics"];
  for (const path of [...spellings, "/v1/../metrics", `http://${addresses.balancer}/metrics`]) {
    assert.equal((await ask(addresses.balancer, path)).status, 404, path);
  }
  for (const path of ["/", "/healthz", "/openapi.json"]) {
    assert.equal((await ask(addresses.balancer, path)).status, 200, path);
  }
});
