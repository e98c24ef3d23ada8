// Builds the command as bytecode for this version of Bun. Loading all of it would take longer than most calls do, and
// Bun cannot split bytecode, so each folder is built as a chunk by itself. A chunk exports a function for each module
// that others import, and an import from another chunk becomes a stub that calls it.
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const ENTRY = "scripts/build/bytecode-entry.ts";
const FIRST = "freshmap";
/** The first chunk has all that these import statically, which is nearly all that an update needs if nothing has changed. */
const FIRST_MODULES = [ENTRY, "scripts/freshmap.ts", "scripts/map.ts"];

/** A process that has run this long loads every chunk, so that it never meets those of a later build. */
const LOAD_ALL_MS = 2000;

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
const first = reachedFrom(FIRST_MODULES, (kind) => kind === "import-statement");

function chunkOf(module: string): string {
  if (first.has(module)) return FIRST;
  const [top, ...folders] = dirname(module).split("/");
  return top === "lib" ? folders.slice(0, 2).join("-") : module.replace(".ts", "").replaceAll("/", "-");
}

const crossing = [...graph].flatMap(([module, imported]) => imported.filter((to) => chunkOf(to) !== chunkOf(module)));
const chunks = Map.groupBy(new Set(crossing), chunkOf);

function stubOf(module: string): string {
  const { exports } = transpiler.scan(sourceOf(module));
  return `export const { ${exports.join(", ")} } = LOAD_CHUNK("./${chunkOf(module)}.cjs").modules["${module}"]();`;
}

function entryOf(chunk: string, modules: string[]): string {
  const table = `export const modules = { ${modules.map((module) => `"${module}": () => require("./${module}")`)} };`;
  if (chunk !== FIRST) return table;
  const files = JSON.stringify([...chunks.keys()].map((each) => `./${each}.cjs`));
  const loadAll = `() => { try { for (const file of ${files}) LOAD_CHUNK(file); } catch {} }`;
  return `${table} setTimeout(${loadAll}, ${LOAD_ALL_MS}).unref(); require("./${ENTRY}");`;
}

for (const [chunk, modules] of chunks) {
  const entry = join(process.cwd(), `${chunk}.js`);
  const stubs: Bun.BunPlugin = {
    name: "stubs",
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const module = relative(process.cwd(), path);
        return chunkOf(module) === chunk ? undefined : { contents: stubOf(module), loader: "js" };
      });
    },
  };
  await Bun.build({
    entrypoints: [entry],
    files: { [entry]: entryOf(chunk, modules) },
    outdir: `dist/bun-${Bun.version}`,
    naming: `${chunk}.cjs`,
    target: "bun",
    format: "cjs",
    bytecode: true,
    minify: true,
    packages: "external",
    external: ["#*"],
    // Bun would bundle what a plain `require` names.
    define: { "import.meta.main": "false", "import.meta.filename": "module.filename", LOAD_CHUNK: "module.require" },
    plugins: [stubs],
  });
}
