// The compose file and the Kubernetes manifest agree with the server, and with themselves.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { program } from "../clients/support/server.js";
import { ask } from "./support/http.js";
import { compose, kubernetes, readDockerFile } from "./support/manifests.js";
import { addresses, startReplica, startServer } from "./support/processes.js";

const OVERHEAD_MB = 256;

const help = execFileSync(program, ["serve", "--help"], { encoding: "utf8" });
const flagOf = (variable) => variable.replace("WORLDSEED_", "").replaceAll("_", "-").toLowerCase();

// The server refuses an unknown flag, but has to pass over an unknown variable.
function assertKnown(variable) {
  assert.match(variable, /^WORLDSEED_[A-Z_]+$/);
  assert.match(help, new RegExp(`^\\s*--${flagOf(variable)}\\s`, "m"), `${variable} is unknown`);
}

function megabytes(quantity) {
  const [, number, unit] = /^(\d+)(m|Mi|Gi|gb)$/.exec(quantity);
  return number * (/^g/i.test(unit) ? 1024 : 1);
}

function assertFits(settings, memory, secondsToStop) {
  const budgets = ["cache-mb", "memo-mb", "jobs-mb", "bodies-mb"].map((n) => Number(settings[n]));
  assert.ok(budgets.every((budget) => budget > 0));
  assert.ok(budgets.reduce((a, b) => a + b) + OVERHEAD_MB <= megabytes(memory));
  assert.ok(Number(settings["stop-delay"]) < Number(settings.grace));
  assert.ok(Number(settings.grace) < secondsToStop);
}

const [, imagePort] = /WORLDSEED_PORT=(\d+)/.exec(readDockerFile("Dockerfile"));

for (const name of ["first", "second"]) {
  test(`compose: the server takes the settings of ${name}, and they fit its limits`, async () => {
    const { environment, mem_limit: memory, stop_grace_period: grace } = compose.services[name];
    Object.keys(environment).forEach(assertKnown);
    const settings = Object.entries(environment).map(([key, value]) => [flagOf(key), value]);
    assertFits(Object.fromEntries(settings), memory, parseInt(grace));

    // Only the store's host is replaced, since the server would look it up.
    const store = new URL(environment.WORLDSEED_CACHE_URL);
    assert.ok(store.hostname in compose.services);
    store.host = addresses.store;
    const server = await startReplica(name, { ...environment, WORLDSEED_CACHE_URL: store.href });
    await server.stop("SIGKILL");
  });
}

test("compose: HAProxy is told where the replicas are, and they trust it alone", () => {
  const { haproxy, first, second, valkey } = compose.services;
  const addressOf = (service) => service.networks.inside.ipv4_address;
  const read = new Set(readDockerFile("haproxy.cfg").match(/(?<=\$\{)FLEET_\w+(?=\})/g));
  assert.deepEqual(new Set(Object.keys(haproxy.environment)), read);
  assert.equal(haproxy.environment.FLEET_FIRST, `${addressOf(first)}:${imagePort}`);
  assert.equal(haproxy.environment.FLEET_SECOND, `${addressOf(second)}:${imagePort}`);
  for (const { environment } of [first, second]) {
    assert.equal(environment.WORLDSEED_TRUSTED_PROXIES, addressOf(haproxy));
  }
  const published = Object.values(compose.services).flatMap((service) => service.ports ?? []);
  assert.deepEqual(published, [`127.0.0.1:8080:${haproxy.environment.FLEET_LISTEN.split(":")[1]}`]);

  const bound = valkey.command[valkey.command.indexOf("--maxmemory") + 1];
  assert.ok(megabytes(bound) < megabytes(valkey.mem_limit));
});

const { template } = kubernetes.Deployment.spec;
const [container] = template.spec.containers;

test("kubernetes: the server takes the settings, they fit, and it passes the probes", async () => {
  const settings = Object.fromEntries(container.args.map((flag) => flag.slice(2).split("=")));
  const { requests, limits } = container.resources;
  assertFits(settings, limits.memory, template.spec.terminationGracePeriodSeconds);
  assert.deepEqual(requests, { cpu: settings.workers, memory: limits.memory });
  container.env.map(({ name }) => name).forEach(assertKnown);

  const server = await startServer([...container.args, "--port=0"]);
  try {
    const [, release, address] = /worldseed (\S+) listening on http:\/\/(\S+)/.exec(server.output);
    assert.equal(container.image, `worldseed:${release}`);
    for (const { httpGet } of [container.readinessProbe, container.livenessProbe]) {
      assert.equal((await ask(address, httpGet.path)).status, 200);
    }
  } finally {
    await server.stop("SIGKILL");
  }
});

test("kubernetes: the objects find one another", () => {
  const { Deployment, Service, HorizontalPodAutoscaler, PodDisruptionBudget } = kubernetes;
  assert.deepEqual(Service.spec.selector, template.metadata.labels);
  assert.deepEqual(PodDisruptionBudget.spec.selector.matchLabels, template.metadata.labels);
  assert.equal(HorizontalPodAutoscaler.spec.scaleTargetRef.name, Deployment.metadata.name);
  assert.deepEqual(container.ports, [
    { name: Service.spec.ports[0].targetPort, containerPort: Number(imagePort) },
  ]);
  assert.equal(template.spec.enableServiceLinks, false);
});
