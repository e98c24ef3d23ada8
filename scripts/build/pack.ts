// Makes the tarball light. Each package behind an alias in package.json's `imports` is large, and little of it is used.
// Before packing, that part is copied to vendor/ and the manifest is pointed at it. Afterwards both are undone.
// The repository's own manifest keeps them as dependencies, because Bun installs from git without building.
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

interface Manifest {
  files: string[];
  imports: Record<string, string | { types: string; default: string }>;
  dependencies: Record<string, string>;
}

const ORIGINAL = "package.original.json";
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]+/;
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const resolve = (specifier: string): string => Bun.resolveSync(specifier, process.cwd());

function restore(): void {
  if (existsSync(ORIGINAL)) renameSync(ORIGINAL, "package.json");
  rmSync("vendor", { recursive: true, force: true });
}

/** The licences of the packages that these files come from. */
function licences(files: readonly string[]): string {
  const folders = [...new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []))].sort();
  const texts = folders.map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const notices = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [`# ${name} ${version} (${license})`, ...notices.map((file) => readFileSync(join(folder, file)))].join(
      "\n\n",
    );
  });
  return texts.join("\n\n");
}

async function lighten(): Promise<void> {
  const manifest = JSON.parse(readFileSync("package.json", "utf8")) as Manifest;
  const aliases = Object.entries(manifest.imports).map(([alias, to]) =>
    typeof to === "string" ? ([alias.slice(1), to, to] as const) : ([alias.slice(1), to.default, to.types] as const),
  );
  const modules = aliases.filter(([alias]) => !alias.includes("*"));
  const entries: Record<string, string> = {};
  // `export *` would pass on nothing of a CommonJS module.
  for (const [alias, target] of modules) {
    const names = Object.keys(await import(target)).filter((name) => name !== "default");
    entries[join(process.cwd(), `${alias}.js`)] = `export { ${names.join(", ")} } from "${target}";`;
  }
  const { metafile } = await Bun.build({
    entrypoints: Object.keys(entries),
    files: entries,
    outdir: "vendor",
    target: "node",
    splitting: true,
    minify: { whitespace: true, syntax: true },
    metafile: true,
  });
  const syntaxes = [...new Bun.Glob("lib/languages/*/syntax.ts").scanSync({ absolute: true })].sort();
  const grammars = await Promise.all(syntaxes.map(async (file) => (await import(file)).parsing?.grammar));
  const binaries = [
    ["web-tree-sitter.wasm", resolve("web-tree-sitter/web-tree-sitter.wasm")],
    ...grammars.filter(Boolean).map((name) => [`${name}.wasm`, resolve(`#grammars/${name}`)]),
  ] as [name: string, source: string][];
  for (const [name, source] of binaries) copyFileSync(source, `vendor/${name}`);
  writeFileSync(
    "vendor/LICENSES",
    licences([...Object.keys(metafile?.inputs ?? {}), ...binaries.map(([, path]) => path)]),
  );

  for (const [alias, target, types] of aliases) {
    const copy = alias.includes("*") ? "./vendor/*.wasm" : `./vendor/${alias}.js`;
    manifest.imports[`#${alias}`] = { types, default: copy };
    delete manifest.dependencies[PACKAGE_NAME.exec(target)?.[0] ?? ""];
  }
  manifest.files.push("vendor");
  copyFileSync("package.json", ORIGINAL);
  writeFileSync("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
}

// A run that failed may have left the light manifest in place.
restore();
if (process.argv[2] === "before") await lighten();
