// Builds the command as bytecode for this version of Bun. Loading all of it would take longer than most calls do, and
// Bun cannot split bytecode, so each chunk is built by itself. A chunk exports a function for each module
// that others import, and an import from another chunk becomes a stub that calls it.
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const ENTRY = "scripts/build/bytecode-entry.ts";
const FIRST = "freshmap";
/** Small modules for which a parser or an update would otherwise load a whole chunk. */
const SHARED = `analysis/io/child analysis/io/programs analysis/resolve/exports analysis/tasks base/mask model/facts
  model/fields model/modules model/program model/routing-names render/fence render/lists`.split(/\s+/);
/** What is loaded together most often. Each of these chunks has all that its modules import statically, unless an earlier one has. */
const USUAL_CHUNKS = {
  [FIRST]: [ENTRY, "scripts/freshmap.ts", "lib/base/io/project.ts", "lib/base/io/lock.ts", "lib/hash/io/walk.ts"],
  languages: ["lib/languages/list.ts", ...SHARED.map((module) => `lib/${module}.ts`)],
  map: ["scripts/map.ts"],
  hook: ["scripts/hook.ts"],
  update: ["lib/patch/io/assemble.ts", "lib/analysis/link/link.ts", "lib/analysis/io/program-store.ts"],
  markdown: ["lib/render/update-markdown.ts"],
  parser: ["lib/query/index/io/parser-child.ts"],
  evaluator: ["lib/analysis/index.ts"],
  query: ["scripts/query.ts"],
};

/** A process that has run this long loads every chunk, so that it never meets those of a later build. */
const LOAD_ALL_MS = 2000;

/** Modules of the build's own. Each `require` of a chunk would resolve its path again, and most calls need no `ignore`. */
const HELPERS: Record<string, string> = {
  chunks: "export const loaded = {};",
  ignore: 'export default (options) => REQUIRE("ignore")(options);',
};

const transpiler = new Bun.Transpiler({ loader: "ts" });
const sourceOf = (module: string): string => readFileSync(module, "utf8").replace(/^#!.*/, "");

/** The modules that some reach by their own imports, each with the imports that were followed. */
function reachedFrom(modules: string[], isFollowed: (kind: Bun.ImportKind) => boolean): Map<string, string[]> {
  const reached = new Map(modules.map((module): [string, string[]] => [module, []]));
  for (const [module, imported] of reached) {
    for (const { path, kind } of transpiler.scanImports(sourceOf(module))) {
      if (!path.startsWith(".") || !isFollowed(kind)) continue;
      const target = join(dirname(module), path);
      imported.push(target);
      if (!reached.has(target)) reached.set(target, []);
    }
  }
  return reached;
}

const graph = reachedFrom([ENTRY], () => true);
const usual = new Map<string, string>();
for (const [chunk, modules] of Object.entries(USUAL_CHUNKS).reverse())
  for (const module of reachedFrom(modules, (kind) => kind === "import-statement").keys()) usual.set(module, chunk);

/** Any other module goes with its folder. */
function chunkOf(module: string): string {
  return (
    usual.get(module) ??
    module
      .replace(/\.ts$|(?<=^lib\/.*)\/[^/]*$/, "")
      .split("/")
      .slice(0, 3)
      .join("-")
  );
}

const crossing = [...graph].flatMap(([module, imported]) => imported.filter((to) => chunkOf(to) !== chunkOf(module)));
const chunks = Map.groupBy(new Set(crossing), chunkOf);

const exportsOf = (module: string): string => transpiler.scan(sourceOf(module)).exports.join(", ");

/** A module's exports as one plain object. To `require` the module itself would define two getters for each. */
function bundleOf(module: string): string {
  const names = exportsOf(module);
  return `import { ${names} } from ${JSON.stringify(join(process.cwd(), module))}; export const all = { ${names} };`;
}

function stubOf(module: string): string {
  const chunk = `(loaded["${chunkOf(module)}"] ??= REQUIRE("./${chunkOf(module)}.cjs").modules)`;
  return `import { loaded } from "chunks"; export const { ${exportsOf(module)} } = ${chunk}["${module}"]();`;
}

function entryOf(chunk: string, modules: string[]): string {
  const table = `export const modules = { ${modules.map((module) => `"${module}": () => require("all:${module}").all`)} };`;
  if (chunk !== FIRST) return table;
  const files = JSON.stringify([...chunks.keys()].map((each) => `./${each}.cjs`));
  const loadAll = `() => { try { for (const file of ${files}) REQUIRE(file); } catch {} }`;
  return `${table} setTimeout(${loadAll}, ${LOAD_ALL_MS}).unref(); export const { running } = require("./${ENTRY}");`;
}

const AS_BYTECODE = {
  outdir: `dist/bun-${Bun.version}`,
  target: "bun",
  format: "cjs",
  bytecode: true,
  minify: true,
} as const;

await Bun.build({ entrypoints: ["lib/resident/io/client.ts"], naming: "client.cjs", ...AS_BYTECODE });

for (const [chunk, modules] of chunks) {
  const entry = join(process.cwd(), `${chunk}.js`);
  const stubs: Bun.BunPlugin = {
    name: "stubs",
    setup(build) {
      build.onResolve({ filter: /^\w+$/ }, ({ path }) => (path in HELPERS ? { path, namespace: "helper" } : undefined));
      build.onLoad({ filter: /./, namespace: "helper" }, ({ path }) => ({
        contents: HELPERS[path] ?? "",
        loader: "js",
      }));
      build.onResolve({ filter: /^all:/ }, ({ path }) => ({ path: path.slice("all:".length), namespace: "all" }));
      build.onLoad({ filter: /./, namespace: "all" }, ({ path }) => ({ contents: bundleOf(path), loader: "js" }));
      build.onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
        const module = relative(process.cwd(), path);
        return chunkOf(module) === chunk ? undefined : { contents: stubOf(module), loader: "js" };
      });
    },
  };
  await Bun.build({
    entrypoints: [entry],
    files: { [entry]: entryOf(chunk, modules) },
    ...AS_BYTECODE,
    naming: `${chunk}.cjs`,
    packages: "external",
    external: ["#*"],
    // Bun would bundle what a plain `require` names.
    define: { "import.meta.main": "false", "import.meta.filename": "module.filename", REQUIRE: "module.require" },
    plugins: [stubs],
  });
}
