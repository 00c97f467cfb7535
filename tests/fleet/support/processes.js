// The services of docker/compose.yaml as processes, with that file's settings.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { program, root, temporaryFolder } from "../../clients/support/server.js";
import { until } from "./http.js";
import { compose } from "./manifests.js";

// A replica must come back where it was. So each run has a loopback address of its own, and ports
// below those that the kernel hands out.
const host = `127.${64 + (process.pid >> 16)}.${(process.pid >> 8) & 255}.${process.pid & 255}`;
export const addresses = {
  balancer: `${host}:24080`,
  first: `${host}:24081`,
  second: `${host}:24082`,
  store: `${host}:24083`,
};

const children = new Set();
process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));

// `stop(signal)` resolves with the exit status, or with the signal that ended the process.
export async function start(file, args, env, isReady) {
  const child = spawn(file, args, { env: { PATH: process.env.PATH, ...env } });
  await once(child, "spawn");
  children.add(child);
  const ended = once(child, "close").then(([status, signal]) => {
    children.delete(child);
    return status ?? signal;
  });
  const running = { output: "", stop: (signal = "SIGTERM") => (child.kill(signal), ended) };
  for (const pipe of [child.stdout, child.stderr]) pipe.on("data", (s) => (running.output += s));
  await until(`${file} is ready`, () => {
    if (!children.has(child)) throw new Error(`${file} stopped: ${running.output}`);
    return isReady(running.output);
  });
  return running;
}

export const startServer = (args, env) =>
  start(program, args, env, (output) => output.includes("listening on"));

export function startReplica(name, overrides) {
  return startServer(["serve"], {
    ...compose.services[name].environment,
    WORLDSEED_HOST: host,
    WORLDSEED_PORT: addresses[name].split(":")[1],
    WORLDSEED_CACHE_URL: `redis://${addresses.store}`,
    WORLDSEED_TRUSTED_PROXIES: "127.0.0.1",
    WORLDSEED_CACHE_TIMEOUT_MS: "30000", // a slow answer would be a miss, and tests count those
    ...overrides,
  });
}

// $STORE may name valkey-server.
export function startStore() {
  const flags = compose.services.valkey.command.slice(1);
  const place = ["--bind", host, "--port", addresses.store.split(":")[1]];
  return start(process.env.STORE ?? "redis-server", [...flags, ...place], {}, (output) =>
    output.includes("Ready to accept"),
  );
}

// HAProxy's counters, as {"backend/server": {column: text}}.
async function readStatistics(folder) {
  const socket = connect(join(folder, "stats"));
  socket.write("show stat\n");
  const [names, ...rows] = (await text(socket)).trim().split("\n").map((line) => line.split(","));
  const named = (row) => Object.fromEntries(names.map((name, i) => [name, row[i]]));
  return Object.fromEntries(rows.map((row) => [`${row[0]}/${row[1]}`, named(row)]));
}

export async function startBalancer(overrides) {
  const folder = temporaryFolder();
  const statistics = () => readStatistics(folder);
  const env = {
    FLEET_LISTEN: addresses.balancer,
    FLEET_FIRST: addresses.first,
    FLEET_SECOND: addresses.second,
    FLEET_SOCKETS: folder,
    ...overrides,
  };
  const args = ["-dW", "-f", join(root, "docker/haproxy.cfg")]; // a warning is an error
  const balancer = await start("haproxy", args, env, () => statistics().catch(() => false));
  return Object.assign(balancer, {
    statistic: async (row, column) => Number((await statistics())[row][column]),
    sees: (name, status) =>
      until(
        `HAProxy sees ${name} ${status}`,
        async () => (await statistics())[`${name}/replica`].status === status,
      ),
  });
}
