// A client that never retries, and waiting for a condition.
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

// Resolves with {status, headers, body}, and rejects if the reply is missing or cut short. With no
// agent, the request has a connection of its own.
export function ask(address, path, { body, method = body ? "POST" : "GET", ...options } = {}) {
  const [host, port] = address.split(":");
  return new Promise((resolve, reject) => {
    const outgoing = request({ host, port, path, method, agent: false, ...options }, (reply) => {
      const { statusCode: status, headers } = reply;
      buffer(reply).then((bytes) => resolve({ status, headers, body: bytes }), reject);
    });
    outgoing.on("error", reject).end(body);
  });
}

// The sum of a replica's metric over its labels, or over those given: 'name{label="x"}'.
export async function metric(address, name) {
  const lines = (await ask(address, "/metrics")).body.toString().split("\n");
  const starts = [`worldseed_${name} `, `worldseed_${name}{`];
  const samples = lines.filter((line) => starts.some((start) => line.startsWith(start)));
  if (samples.length === 0) throw new Error(`${address} has no metric ${name}`);
  return samples.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

export async function until(what, condition) {
  const deadline = Date.now() + 30_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
    await setTimeout(5);
  }
}
