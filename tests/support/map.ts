// Looks at a project's stored state, and tampers with it.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sealFor } from "../../lib/base/io/trust.ts";
import { openingLine } from "../../lib/patch/cache/header.ts";
import { render } from "../../scripts/render.ts";
import { project } from "./project.ts";
import { run } from "./run.ts";

export const CACHE = ".freshmap/.project-map-cache.json";
export const BACKUP = `${CACHE}.bak`;

/** The source of a file that exports one type. */
export const declaring = (name) => `export type ${name} = 1;\n`;

/** Runs `freshmap ARGS` in a folder and gives its data. A failure is thrown. */
export async function succeed(cwd, args, options = {}) {
  const { code, stdout, stderr, data } = await run(args, { cwd, ...options });
  if (code !== 0) throw new Error(`freshmap ${args.join(" ")} ended with ${code}: ${stdout}${stderr}`);
  return data;
}

/** A new project that has been mapped once. */
export async function mapped(files, ...args) {
  const root = project(files);
  await succeed(root, ["map", ...args]);
  return root;
}

/** The map that the cache holds. */
export async function storedMap(root) {
  return (await render({ root, format: "json" })).map;
}

/** The names of the types that the cache holds, sorted. */
export async function storedTypes(root) {
  return (await storedMap(root)).types.map(({ name }) => name).sort();
}

/** The paths of some rows. */
export const pathsOf = (rows) => rows.map(({ path }) => path);

/** Every file under a folder with its inode, time and digest: equal only if nothing there was written. */
export function fingerprint(dir) {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return paths.map((path) => [path, statSync(path).ino, statSync(path).mtimeMs, digest(readFileSync(path))]);
}

/** The temporary files under a folder. */
export function temporaryFiles(dir) {
  return readdirSync(dir, { recursive: true }).filter((path) => path.endsWith(".freshmap-tmp"));
}

export function digest(content) {
  return createHash("sha256").update(content).digest("hex");
}

/** Rewrites the cache after its first line, and gives it the checksum and the seal that fit, as a fault in freshmap would. */
export function rewriteCache(root, edit) {
  const text = readFileSync(join(root, CACHE), "utf8");
  const start = text.indexOf("\n") + 1;
  const body = edit(text.slice(start));
  const seal = sealFor({ stateDir: join(root, ".freshmap") }, digest(body));
  writeFileSync(join(root, CACHE), openingLine(digest(body), seal) + body);
}
