// docker/compose.yaml and docker/kubernetes.yaml, as objects.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import yaml from "js-yaml";
import { root } from "../../clients/support/server.js";

export const readDockerFile = (name) => readFileSync(join(root, "docker", name), "utf8");

// Each ${VARIABLE:-default} has its default.
export const compose = yaml.load(
  readDockerFile("compose.yaml").replace(/\$\{\w+:-([^}]*)\}/g, "$1"),
);

// By kind.
export const kubernetes = Object.fromEntries(
  yaml.loadAll(readDockerFile("kubernetes.yaml")).map((object) => [object.kind, object]),
);
