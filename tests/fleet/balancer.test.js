// docker/haproxy.cfg before two stand-ins, which fail at moments that no signal could hit.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";
import { ask, until } from "./support/http.js";
import { readDockerFile } from "./support/manifests.js";
import { addresses, startBalancer } from "./support/processes.js";

const MOST_HELD = Number(/setenv MOST_HELD (\d+)/.exec(readDockerFile("haproxy.cfg"))[1]);

// Each request that reaches a stand-in is noted, and answered by the next step of the script.
let script = [];
let seen = [];

async function standIn(name) {
  const server = createServer(async (request, response) => {
    if (request.url === "/readyz") return response.end();
    seen.push({ name, headers: request.headers, body: await buffer(request) });
    (script.length > 1 ? script.shift() : script[0])(response);
  });
  const [host, port] = addresses[name].split(":");
  await once(server.listen(Number(port), host), "listening");
  return server;
}

const standIns = [await standIn("first"), await standIn("second")];
let balancer = await startBalancer();
after(async () => {
  await balancer.stop();
  for (const server of standIns) server.close();
});

function play(steps, options, path = "/v1/world.png") {
  [script, seen] = [steps, []];
  return ask(addresses.balancer, path, options);
}

const answer = (body, status = 200, headers = {}) => (response) =>
  response.writeHead(status, { "Content-Length": body.length, ...headers }).end(body);
const refuse = (detail) => answer(JSON.stringify({ detail }), 503, { "Retry-After": "7" });

// A killed process closes its connections, or resets those on which it had not read everything.
const die = (sent, how) => (response) => response.socket.write(sent, () => response.socket[how]());
const partOf = (body, size) =>
  Buffer.concat([
    Buffer.from(`HTTP/1.1 200 OK\r\nContent-Length: ${body.length}\r\n\r\n`),
    body.subarray(0, size),
  ]);

function assertRetried(reply, body, what) {
  assert.equal(reply.status, 200, what);
  assert.ok(reply.body.equals(body), what);
  assert.deepEqual(seen.map(({ name }) => name).sort(), ["first", "second"], what);
}

test("wherever in its reply a replica dies, the other answers", async () => {
  const body = randomBytes(MOST_HELD);
  const parts = [0, 1, 100_000, MOST_HELD - 1].map((size) => partOf(body, size));
  for (const sent of ["", "HTTP/1.1 200 OK\r\nContent-", ...parts]) {
    for (const how of ["destroy", "resetAndDestroy"]) {
      const reply = await play([die(sent, how), answer(body)]);
      assertRetried(reply, body, `${how} after ${sent.length} bytes`);
    }
  }
});

test("a POST is repeated whole", async () => {
  const [upload, body] = [randomBytes(MOST_HELD), randomBytes(1000)];
  assertRetried(await play([die("", "destroy"), answer(body)], { body: upload }), body);
  assert.ok(seen.every((request) => request.body.equals(upload)));
});

test("what is too large to hold passes, and is seen to be cut if its replica dies", async () => {
  const body = randomBytes(4 * MOST_HELD);
  assert.ok((await play([answer(body)], { body })).body.equals(body));
  assert.ok(seen[0].body.equals(body));
  await assert.rejects(play([die(partOf(body, 2 * MOST_HELD), "end"), answer(body)]), /aborted/);
});

test("a stream's first item does not wait for its last", async () => {
  script = [(response) => response.write("first\n")];
  const reader = (await fetch(`http://${addresses.balancer}/v1/stream`)).body.getReader();
  assert.equal(Buffer.from((await reader.read()).value).toString(), "first\n");
  await reader.cancel();
});

test("a HEAD and a 304 are not taken for replies that were cut", async () => {
  const bodiless = (status) => (response) =>
    response.writeHead(status, { "Content-Length": 1000 }).end();
  assert.equal((await play([bodiless(200)], { method: "HEAD" })).status, 200);
  assert.equal((await play([bodiless(304)])).status, 304);
});

test("the 503 of a stopping replica is retried, and that of a full queue is not", async () => {
  const body = randomBytes(1000);
  assertRetried(await play([refuse("the server is stopping"), answer(body)]), body);
  const { status, headers } = await play([refuse("the queue is full"), answer(body)]);
  assert.deepEqual([status, headers["retry-after"], seen.length], [503, "7", 1]);
});

test("when the retries run out, the answer is a 503 like a replica's", async () => {
  const { status, headers, body } = await play([die("", "destroy")]);
  assert.deepEqual(
    [status, headers["content-type"], headers["retry-after"], headers["cache-control"]],
    [503, "application/problem+json", "1", "no-store"],
  );
  assert.equal(headers["access-control-allow-origin"], "*");
  assert.equal(JSON.parse(body).detail, "no replica answered");
});

test("forwarded headers are HAProxy's own, and its log has the id but no query", async () => {
  const names = ["x-forwarded-for", "x-forwarded-proto", "x-forwarded-host", "x-request-id"];
  const headers = Object.fromEntries(names.map((name) => [name, ["forged", "forged"]]));
  await play([answer("")], {}, "/v1/noise.png&key=hush");
  await play([answer("")], { headers }, "/v1/noise.png?key=hush");
  const [address, protocol, host, id] = names.map((name) => seen[0].headers[name]);
  assert.deepEqual([address, protocol, host], ["127.0.0.1", "http", undefined]);
  assert.match(id, /^[0-9a-f-]{36}$/i);

  await until("it is logged", () => balancer.output.includes(`${id} 127.0.0.1 GET /v1/noise.png `));
  assert.doesNotMatch(balancer.output, /hush/);
});

test("a request to a replica that hangs goes to the other in the end", async () => {
  await balancer.stop();
  balancer = await startBalancer({ FLEET_PATIENCE: "1s" });
  const body = randomBytes(100);
  assertRetried(await play([() => {}, answer(body)]), body);
});
