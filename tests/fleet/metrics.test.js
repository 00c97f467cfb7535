// /metrics and docker/alerts.yaml, in Prometheus's own checker.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import yaml from "js-yaml";
import { root, temporaryFolder } from "../clients/support/server.js";
import { ask } from "./support/http.js";
import { readDockerFile } from "./support/manifests.js";
import { startServer } from "./support/processes.js";

const rulesFile = join(root, "docker/alerts.yaml");
const [{ rules }] = yaml.load(readDockerFile("alerts.yaml")).groups;

function promtool(args, input) {
  const result = spawnSync("promtool", args, { input, encoding: "utf8" });
  assert.ifError(result.error);
  return { status: result.status, output: result.stdout + result.stderr };
}

async function scrape() {
  const server = await startServer(["serve", "--port=0", `--cache-dir=${temporaryFolder()}`]);
  const [, address] = /listening on http:\/\/(\S+)/.exec(server.output);
  const read = async () => (await ask(address, "/metrics")).body.toString();
  const fresh = await read();
  for (const path of ["/v1/noise/tiles/17/0/0.png", "/v1/noise.png?width=999", "/v1/nothing"]) {
    await ask(address, path);
  }
  const used = await read();
  await server.stop();
  return { fresh, used };
}

const { fresh, used } = await scrape();

test("promtool finds no fault in the metrics, and would find one", () => {
  for (const metrics of [fresh, used]) {
    assert.deepEqual(promtool(["check", "metrics"], metrics), { status: 0, output: "" });
  }
  assert.notEqual(promtool(["check", "metrics"], used.replaceAll("_total", "")).status, 0);
});

test("each metric that the rules or the operator's page name is there from the start", () => {
  const page = readFileSync(join(root, "docs/operating.md"), "utf8");
  const table = page.slice(page.indexOf("| metric |")).split("\n\n")[0];
  const documented = table.match(/(?<=`)[a-z_]+(?=[`{].*\|.*\|$)/gm);
  const watched = readDockerFile("alerts.yaml").match(/worldseed_\w+/g);
  assert.ok(documented.length > 10 && watched.length >= rules.length);
  for (const name of [...documented, ...watched]) {
    assert.match(fresh, new RegExp(`^(# TYPE )?(worldseed_)?${name}[ {]`, "m"));
  }
});

// For each alert, series as they are when it should fire and when it should not.
const BUCKET = "worldseed_http_request_duration_seconds_bucket";
const CASES = {
  WorldseedRefusesTiles: { 'worldseed_jobs_refused_total{lane="light"}': ["0+5x20", "7x20"] },
  WorldseedTilesAreSlow: {
    [`${BUCKET}{route="tile",le="1"}`]: ["0+90x20", "0+100x20"],
    [`${BUCKET}{route="tile",le="2.5"}`]: ["0+100x20", "0+100x20"],
    [`${BUCKET}{route="tile",le="+Inf"}`]: ["0+100x20", "0+100x20"],
  },
  WorldseedJobsLackMemory: { 'worldseed_jobs_awaiting_memory{lane="heavy"}': ["1x20", "0x19 1"] },
  WorldseedConnectionsRunOut: {
    worldseed_connections: ["95x20", "80x20"],
    worldseed_connections_limit: ["100x20", "100x20"],
  },
  WorldseedStoreFails: { worldseed_store_up: ["0x20", "1x17 0x2"] },
};

function trial(alert, fires) {
  const series = Object.entries(CASES[alert]);
  const expr = `count(ALERTS{alertname="${alert}",alertstate="firing"})`;
  return {
    interval: "1m",
    input_series: series.map(([name, values]) => ({ series: name, values: values[fires ? 0 : 1] })),
    promql_expr_test: [{ expr, eval_time: "20m", exp_samples: fires ? [{ value: 1 }] : [] }],
  };
}

test("each alert fires when it should, and not otherwise", () => {
  const tests = rules.flatMap(({ alert }) => [trial(alert, true), trial(alert, false)]);
  const file = join(temporaryFolder(), "trials.yaml");
  writeFileSync(file, yaml.dump({ rule_files: [rulesFile], tests }));
  const { status, output } = promtool(["test", "rules", file]);
  assert.equal(status, 0, output);
});
