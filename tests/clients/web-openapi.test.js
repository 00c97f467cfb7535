// /openapi.json in Redocly, and as types for TypeScript.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { root, startServer, temporaryFolder } from "./support/server.js";
import { attempt, run } from "./support/tools.js";

const folder = temporaryFolder();
const tool = (name) => join(root, "tests/node_modules/.bin", name);
const OFFLINE = { REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };
const PRELUDE = `import type { paths } from "./api";
type Query<P extends keyof paths> = NonNullable<paths[P]["get"]["parameters"]["query"]>;
type Reply<P extends keyof paths> = paths[P]["get"]["responses"] extends infer R
  ? R extends { 200: { content: { "application/json": infer Json } } } ? Json : never
  : never;
`;
const USES = `
const query: Query<"/v1/world.{format}"> = { seed: "42", wind: "east", layers: ["biome"] };
export function firstHeight({ layers: { elevation } }: Reply<"/v1/world.{format}">): number {
  return elevation.kind === "field" ? elevation.data[0] : NaN;
}
export function eastOf({ found: [{ geometry }] }: Reply<"/v1/world/find.json">): number {
  return geometry.type === "Point" ? geometry.coordinates[0] : NaN;
}
`;
const MISTAKES = [
  [`const a: Query<"/v1/world.{format}"> = { wind: "up" };`, /"up"/],
  [`const b: Query<"/v1/world.{format}"> = { mountians: 1 };`, /mountians/],
  [`const c: Query<"/v1/world/find.json"> = { x: 1 };`, /'kind' is missing/],
  [`const d = (result: Reply<"/v1/world.{format}">): number => result.generator;`, /'string'/],
];
let server, errors;

// Real replies as literals, so that a member which the schema lacks is an error too.
async function typedReplies() {
  const small = "width=2&height=2";
  const river = (await server.json("/v1/world/find.json?kind=river")).found[0].properties.anchor;
  const [x, y] = river.map(Math.round);
  const routes = [
    ["/v1/generators", "/v1/generators"],
    ["/v1/world.{format}", `/v1/world.json?layers=all&x=${x}&y=${y}&${small}`],
    ["/v1/world/find.json", "/v1/world/find.json?kind=lake"],
    ["/v1/world/point.json", "/v1/world/point.json"],
    ["/v1/world/tiles.json", "/v1/world/tiles.json?style=terrarium"],
    ["/v1/world/tiles.json", "/v1/world/tiles.json?format=mvt"],
    ["/v1/terrain/survey.json", `/v1/terrain/survey.json?seeds=2&${small}`],
  ];
  const replies = await Promise.all(routes.map(([, url]) => server.json(url)));
  return routes.map(
    ([path], i) => `const r${i}: Reply<"${path}"> = ${JSON.stringify(replies[i])};`,
  );
}

// Returns what tsc says of each file. One run serves all, since it is slow to start.
async function compile(sources) {
  for (const [name, text] of Object.entries(sources)) {
    writeFileSync(join(folder, `${name}.ts`), PRELUDE + text);
  }
  const names = Object.keys(sources);
  const flags = [
    "--strict",
    "--noEmit",
    "--skipLibCheck",
    "--lib",
    "es2022",
    ...names.map((name) => `${name}.ts`),
  ];
  const { stdout } = await attempt(tool("tsc"), flags, { cwd: folder });
  const messages = stdout.split(/\n(?=\S)/).filter((message) => message.trim());
  const about = (name) => messages.filter((message) => message.startsWith(`${name}.ts`));
  assert.equal(names.flatMap(about).length, messages.length, stdout);
  return Object.fromEntries(names.map((name) => [name, about(name)]));
}

async function passesRedocly() {
  const args = ["lint", "openapi.json", "--extends=recommended", "--format=json"];
  const { stdout } = await attempt(tool("redocly"), args, { cwd: folder, env: OFFLINE });
  // These are matters of taste that a local server and its health checks do not meet.
  const taste = ["info-license", "no-server-example.com", "operation-4xx-response"];
  const problems = JSON.parse(stdout).problems.filter(({ ruleId }) => !taste.includes(ruleId));
  assert.deepEqual(
    problems.map(({ message, location }) => `${location[0].pointer}: ${message}`),
    [],
  );
}

describe("openapi.json", () => {
  before(async () => {
    server = await startServer();
    writeFileSync(join(folder, "openapi.json"), await server.bytes("/openapi.json"));
    await run(tool("openapi-typescript"), ["openapi.json", "-o", "api.ts"], {
      cwd: folder,
      env: OFFLINE,
    });
    errors = await compile({
      uses: USES,
      replies: (await typedReplies()).join("\n"),
      mistakes: MISTAKES.map(([line]) => line).join("\n"),
    });
  });
  after(() => server.stop());

  it("passes Redocly's recommended rules", passesRedocly);
  it("types queries and replies", () => assert.deepEqual(errors.uses, []));
  it("has types that real replies fit", () => assert.deepEqual(errors.replies, []));
  it("has types that refuse mistakes", () => {
    assert.equal(errors.mistakes.length, MISTAKES.length, errors.mistakes.join("\n"));
    MISTAKES.forEach(([, cause], i) => assert.match(errors.mistakes[i], cause));
  });
});
