// lib/ is pure outside lib/io/: it computes, and only lib/io/ touches the world.
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkout } from "./support/run.ts";

const transpiler = new Bun.Transpiler({ loader: "ts" });
const PURE_BUILTINS = ["node:util", "node:path", "node:path/posix", "node:buffer", "node:crypto"];
const EFFECTS =
  /(?<![.\w$])(?:(?:process|Bun|Deno|console|performance|globalThis)\s*\??\.\s*\w+|Date\.now\b|new Date(?:\(\)|(?![(\w]))|Math\.random\b|random(?:UUID|Bytes|Int)\(|(?:fetch|setTimeout|setInterval|require)\()/g;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`$]*`/g;

/** The ways in which a module reaches the world. */
function effectsOf(path, source) {
  const imports = [...source.matchAll(/^(?:import|export|\})[^"\n]*from "([^"]+)";$/gm)].map((match) => match[1]);
  const all = new Set([...imports, ...transpiler.scanImports(source).map((each) => each.path)]);
  const forbidden = [...all].filter((name) =>
    name.startsWith(".")
      ? /^(?:lib\/io|scripts)\//.test(join(dirname(path), name))
      : /^(?:node:|bun\b)/.test(name) && !PURE_BUILTINS.includes(name),
  );
  return [...forbidden, ...(transpiler.transformSync(source).replace(STRINGS, '""').match(EFFECTS) ?? [])];
}

test("the check sees imports and globals, but not words in comments and strings", () => {
  const source = `import type { Project } from "../io/project.ts";
import { readFileSync } from "node:fs";
// process.exit() is not called, and neither is "Date.now()"
export const f = async () => [await import("../io/log.ts"), "process.env", process.cwd(), new Date(), new Date(0)];`;
  expect(effectsOf("lib/map/x.ts", source)).toEqual([
    "../io/project.ts",
    "node:fs",
    "../io/log.ts",
    "process.cwd",
    "new Date",
  ]);
});

test("nothing in lib/ outside lib/io/ imports it or has effects", () => {
  const paths = readdirSync(join(checkout, "lib"), { recursive: true })
    .map((path) => `lib/${path}`)
    .filter((path) => path.endsWith(".ts") && !path.startsWith("lib/io/"));
  const found = paths.flatMap((path) =>
    effectsOf(path, readFileSync(join(checkout, path), "utf8")).map((effect) => `${path}: ${effect}`),
  );
  expect(paths).toContain("lib/map/snapshot.ts");
  expect(found).toEqual([]);
});
