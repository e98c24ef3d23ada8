// Ways to edit files behind the cache's back, and to look into its store.
import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const storeOf = (root) => join(root, ".freshmap/content-cache");

/** Every regular file of the store, as an absolute path. */
export function storeFiles(root) {
  const paths = readdirSync(storeOf(root), { recursive: true }).map((name) => join(storeOf(root), name));
  return paths.filter((path) => lstatSync(path).isFile()).sort();
}

export const indexOf = (root) => storeFiles(root).find((path) => path.endsWith("index.json"));
export const packsOf = (root) => storeFiles(root).filter((path) => path.endsWith(".pack"));
export const storeHolds = (root, text) => storeFiles(root).some((path) => readFileSync(path).includes(text));
export const snapshot = (root) => storeFiles(root).map((path) => [path, readFileSync(path, "latin1")]);

export function auditOf(root, name = "audit.jsonl") {
  const lines = readFileSync(join(storeOf(root), name), "utf8").trimEnd();
  return lines.split("\n").map((line) => JSON.parse(line));
}

/** Rewrites a file in place and puts its mtime back, to the nanosecond. */
export function rewriteKeepingTime(path, content) {
  const { mtimeNs } = lstatSync(path, { bigint: true });
  writeFileSync(path, content);
  execFileSync("touch", ["-m", "-d", `@${String(mtimeNs).replace(/\d{9}$/, ".$&")}`, path]);
}

/** Waits until files just written are old enough for their metadata to be trusted. */
export const age = () => Bun.sleep(30);

export const statesOf = ({ files }) => Object.fromEntries(files.map(({ path, state }) => [path, state]));
