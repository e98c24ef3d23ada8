// The rules of docs/architecture.md: purity, the direction of imports, and a core that names no language or framework.

import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { closure } from "../lib/analysis/link/graph.ts";
import { checkout } from "./support/run.ts";

const transpiler = new Bun.Transpiler({ loader: "ts" });
// node:module only finds the file of a grammar, which is loaded as any code is.
const PURE_BUILTINS = ["node:module", "node:util", "node:path", "node:path/posix", "node:buffer", "node:crypto"];
const EFFECTS =
  /(?<![.\w$])(?:(?:process|Bun|Deno|console|performance|globalThis)\s*\??\.\s*\w+|Date\.now\b|new Date(?:\(\)|(?![(\w]))|Math\.random\b|random(?:UUID|Bytes|Int)\(|(?:fetch|setTimeout|setInterval)\()/g;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`$]*`/g;

/** What a module imports, types included. */
function importsOf(source) {
  const imports = [...source.matchAll(/^(?:import|export|\})[^"\n]*from "([^"]+)";$/gm)].map((match) => match[1]);
  return [...new Set([...imports, ...transpiler.scanImports(source).map((each) => each.path)])];
}

/** The ways in which a module reaches the world. */
function effectsOf(path, source) {
  const forbidden = importsOf(source).filter((name) =>
    name.startsWith(".")
      ? /\/io\/|^scripts\//.test(join(dirname(path), name))
      : /^(?:node:|bun\b)/.test(name) && !PURE_BUILTINS.includes(name),
  );
  return [...forbidden, ...(transpiler.transformSync(source).replace(STRINGS, '""').match(EFFECTS) ?? [])];
}

test("the check sees imports and globals, but not words in comments and strings", () => {
  const source = `import type { Project } from "../io/project.ts";
import { readFileSync } from "node:fs";
// process.exit() is not called, and neither is "Date.now()"
export const f = async () => [await import("../io/log.ts"), "process.env", process.cwd(), new Date(), new Date(0)];`;
  expect(effectsOf("lib/base/files/x.ts", source)).toEqual([
    "../io/project.ts",
    "node:fs",
    "../io/log.ts",
    "process.cwd",
    "new Date",
  ]);
});

/** A room may import only those before it. */
const ROOMS = "base model hash validate render patch orchestrate analysis languages query check agents resident".split(
  " ",
);

const MODULES = readdirSync(join(checkout, "lib"), { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path: `lib/${path}`, source: readFileSync(join(checkout, "lib", path), "utf8") }));

const EDGES = MODULES.flatMap(({ path, source }) =>
  importsOf(source).flatMap((name) => (name.startsWith(".") ? [[path, join(dirname(path), name)]] : [])),
);

test("nothing outside an io/ folder imports one or has effects", () => {
  const pure = MODULES.filter(({ path }) => !path.includes("/io/"));
  expect(pure.map(({ path }) => path)).toContain("lib/analysis/link/link.ts");
  expect(pure.flatMap(({ path, source }) => effectsOf(path, source).map((effect) => `${path}: ${effect}`))).toEqual([]);
});

test("a room imports only the rooms before it", () => {
  expect(readdirSync(join(checkout, "lib")).sort()).toEqual(ROOMS.toSorted());
  const rank = (path) => ROOMS.indexOf(path.split("/")[1]);
  const backwards = EDGES.filter(([from, to]) => !to.startsWith("lib/") || rank(to) > rank(from));
  expect(backwards).toEqual([]);
});

const foldersOf = (room) =>
  readdirSync(join(checkout, "lib", room), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "io")
    .map(({ name }) => name);

test("a language's folder is imported only by its line in the list", () => {
  const folderOf = (path) => foldersOf("languages").find((name) => path.startsWith(`lib/languages/${name}/`));
  const crossing = EDGES.filter(([from, to]) => folderOf(to) && folderOf(to) !== folderOf(from));
  expect(crossing).toEqual(
    foldersOf("languages")
      .sort()
      .map((name) => ["lib/languages/all.ts", `lib/languages/${name}/index.ts`]),
  );
  expect(EDGES.filter(([from, to]) => folderOf(from) && /^lib\/languages\/(?:io\/|[^/]+$)/.test(to))).toEqual([]);
});

test("languages reach the evaluator through one module", () => {
  const inner = /^lib\/analysis\/(?:evaluate\/|frameworks\/(?!guards\.ts))/;
  const own = EDGES.filter(([from]) => foldersOf("languages").includes(from.split("/")[2]));
  expect(own.filter(([from, to]) => from.startsWith("lib/languages/") && inner.test(to))).toEqual([]);
});

/** The folders whose modules may call each other in a circle, since they descend a tree together. */
const RECURSIVE =
  /^lib\/(?:analysis\/evaluate|query\/(?:symbols|access\/interpret)|languages\/\w+\/(?:lower|symbols))$/;

test("modules form no circle, but for recursive descent within one folder", () => {
  const loads = new Map(
    MODULES.map(({ path, source }) => [
      path,
      transpiler
        .scanImports(source)
        .filter(({ kind, path: name }) => kind === "import-statement" && name.startsWith("."))
        .map((each) => join(dirname(path), each.path)),
    ]),
  );
  const reaches = (start, goal) => closure([start], loads).has(goal);
  const circular = [...loads].flatMap(([from, targets]) =>
    targets
      .filter((to) => !(dirname(from) === dirname(to) && RECURSIVE.test(dirname(to))) && reaches(to, from))
      .map((to) => `${from} imports ${to}`),
  );
  expect(circular).toEqual([]);
});

test("the code of the core names no language or framework", async () => {
  // Markdown is also the format of the map, which `patch` writes.
  const names = foldersOf("languages").filter((name) => name !== "markdown");
  for (const { path } of MODULES.filter(({ path }) => /^lib\/languages\/\w+\/frameworks\/list\.ts$/.test(path))) {
    const { frameworks } = await import(`../${path}`);
    names.push(...frameworks.map(({ id }) => id));
  }
  expect(names).toEqual(expect.arrayContaining(["python", "express", "flask"]));
  // A name such as `next` or `go` is an ordinary word too, so it counts only as a whole string.
  const ordinary = /^(?:next|go|bun|click|echo|remix|bottle|commander|bins?)$/;
  const found = MODULES.filter(({ path }) =>
    /^lib\/(?:model|analysis\/(?:evaluate|link)|patch(?!\/cache\/extractor-1))\//.test(path),
  ).flatMap(({ path, source }) => {
    const code = `code ${transpiler.transformSync(source)}`;
    const words = new Set(code.match(/[A-Z]?[a-z\d]+/g).map((word) => word.toLowerCase()));
    const isNamed = (name) => code.includes(`"${name}"`) || (!ordinary.test(name) && words.has(name));
    return names.filter(isNamed).map((name) => `${path}: ${name}`);
  });
  expect(found).toEqual([]);
});
