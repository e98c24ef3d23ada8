// `bun tests/bench/route-accuracy.ts CHECKOUT SPEC`: how many operations of an application's own OpenAPI file are in the map.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "yaml";

const USAGE = `Usage: bun tests/bench/route-accuracy.ts CHECKOUT SPEC [--base PATH] [--under FOLDER] [--list]
  SPEC     an OpenAPI or Swagger file in JSON or YAML, relative to CHECKOUT
  --base   the path that its operations lie under (default: that of its first server)
  --under  count only the routes that are declared in this folder
  --list   print the operations that are missing, and the routes that the file does not have`;

const options = { base: { type: "string" }, under: { type: "string" }, list: { type: "boolean" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (positionals.length !== 2) {
  console.error(USAGE);
  process.exit(2);
}
const root = resolve(positionals[0]);
const METHODS = ["get", "head", "post", "put", "patch", "delete", "options"];

function freshmap(...args) {
  const script = join(import.meta.dirname, "../../scripts/freshmap.ts");
  const command = ["--no-env-file", "--no-install", "--config=/dev/null", script, ...args, "--root", root];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8", maxBuffer: 1 << 30 })).data;
}

/** A URL with every parameter as `{}`, whatever its name and whichever framework spells it. */
function shapeOf(url) {
  const isParameter = (segment) => /^[:{[<*]/.test(segment);
  const segments = url.split("/").filter(Boolean);
  return `/${segments.map((segment) => (isParameter(segment) ? "{}" : segment.replace(/\{\w+\}|:\w+/g, "{}"))).join("/")}`;
}

/** A route whose last parameter is optional serves two URLs. */
function shapesOf(url) {
  return [shapeOf(url), shapeOf(url.replace(/\/:\w+\?$/, ""))];
}

function operationsOf(spec) {
  const server = spec.basePath ?? spec.servers?.[0]?.url ?? "";
  const base = values.base ?? server.replace(/^(?:\w+:\/\/|\{\w+\})[^/]*/, "");
  return Object.entries(spec.paths).flatMap(([path, item]) =>
    METHODS.filter((method) => method in item).map((method) => `${method.toUpperCase()} ${shapeOf(`${base}/${path}`)}`),
  );
}

const text = readFileSync(resolve(root, positionals[1]), "utf8");
const published = new Set(
  operationsOf(text.trimStart().startsWith("{") ? JSON.parse(text) : parse(text, { maxAliasCount: -1 })),
);
freshmap("map");
const routes = freshmap("render", "--format", "json").map.routes.filter(({ file }) =>
  file.startsWith(values.under ?? ""),
);
const mapped = new Set(routes.flatMap(({ method, url }) => shapesOf(url).map((shape) => `${method} ${shape}`)));

const missing = [...published].filter((each) => !mapped.has(each) && !mapped.has(each.replace(/^\w+/, "ALL")));
const others = [...mapped].filter((each) => !published.has(each));
if (values.list)
  console.log([...missing.map((each) => `missing ${each}`), ...others.map((each) => `other ${each}`)].join("\n"));
const found = published.size - missing.length;
const share = ((100 * found) / published.size).toFixed(1);
console.log(`${found} of ${published.size} published operations (${share}%), and ${others.length} other routes`);
