// Makes dist/ with Deno alone, for a copy that Bun installed from git: Deno refuses TypeScript under node_modules.
// That is also why this file is JavaScript.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { basename, dirname, join } from "node:path";

const root = join(import.meta.dirname, "../..");
const staged = join(root, `dist.${process.pid}`);

function put(path, text) {
  mkdirSync(dirname(join(staged, path)), { recursive: true });
  writeFileSync(join(staged, path), text);
}

try {
  for (const folder of ["lib", "scripts"]) {
    for (const name of readdirSync(join(root, folder), { recursive: true }).filter((each) => each.endsWith(".ts"))) {
      const code = stripTypeScriptTypes(readFileSync(join(root, folder, name), "utf8"));
      put(join(folder, name.replace(/ts$/, "js")), code.replace(/((?:from |import\()"\.[^"]*)\.ts"/g, '$1.js"'));
    }
  }
  for (const entry of [
    "scripts/freshmap.js",
    "scripts/index.js",
    "lib/resident/io/client.js",
    "lib/query/index/io/parser-child.js",
    "lib/query/index/io/warm-child.js",
  ])
    put(basename(entry), `export * from "./${entry}";\n`);
  renameSync(staged, join(root, "dist"));
} catch (error) {
  rmSync(staged, { recursive: true, force: true });
  // Another process may have been first.
  if (!existsSync(join(root, "dist/freshmap.js")))
    throw new Error(`freshmap cannot build itself for Deno in ${root}. Install it from its tarball.`, { cause: error });
}
