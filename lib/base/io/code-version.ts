// The version of all that freshmap derives and stores: a digest of the code that decides it. Nobody raises it by hand.

import { readdirSync, readFileSync } from "node:fs";
import { sha256Hasher } from "./digest.ts";
import { textIfPresent } from "./read.ts";
import { isBuilt, ownPath, readOwnFile } from "./runtime.ts";

/** The code behind the cache, the stored map and the indexes. */
const VERSIONED_FOLDERS = ["base", "model", "render", "patch", "analysis", "languages", "query/index"];

function* versionedCode(): Generator<string | Uint8Array> {
  yield JSON.stringify((JSON.parse(readOwnFile("package.json")) as { dependencies: object }).dependencies);
  for (const folder of VERSIONED_FOLDERS.map((name) => ownPath(`lib/${name}`))) {
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort())
      if (name.endsWith(".ts")) yield readFileSync(`${folder}/${name}`);
  }
}

let version: string | undefined;

/** The same on both runtimes, from the source and from a build of it. A build stores it, so as to read no source. */
export function codeVersion(): string {
  const isPackaged = isBuilt || ownPath("").includes("/node_modules/");
  version ??= (isPackaged && textIfPresent(ownPath("dist/code-version"))) || sha256Hasher(versionedCode()).slice(0, 16);
  return version;
}
