// The files that differ from a commit, each with the symbols that it had there.

import { ParserPool } from "../../../analysis/io/parser-pool.ts";
import { decodeSource } from "../../../languages/list.ts";
import { readSource } from "../../../patch/io/read-source.ts";
import { INERT } from "../../../query/impact/start.ts";
import { hasSymbols } from "../../../query/index/extract.ts";
import { decodeSymbols, gapSymbols } from "../../../query/index/rows.ts";
import { tableOf } from "../../../query/symbols/table.ts";
import type { Version } from "../changed-code.ts";
import type { TreeEntry } from "../past-files.ts";
import { isBlob, readBlobs } from "./objects.ts";
import type { Past } from "./past-map.ts";

/** Files in no language are not compared for the map. They matter to tests, unless they are pictures or the like. */
const LARGEST_COMPARED = 64 * 1024 * 1024;

function differsOnDisk(root: string, { path, id }: TreeEntry): boolean {
  try {
    const bytes = readSource(`${root}/${path}`, LARGEST_COMPARED)?.bytes;
    return bytes !== undefined && !isBlob(id, bytes);
  } catch {
    return true;
  }
}

/** Each file that differs, is new or is gone, with its past version if that has symbols. */
export async function differingFiles(
  root: string,
  past: Past,
  today: readonly string[],
  maxBytes: number,
): Promise<Map<string, Version | undefined>> {
  const others = past.uncompared.filter((entry) => !INERT.test(entry.path) && differsOnDisk(root, entry));
  const known = new Set(past.map.files);
  const entries = [...past.differing.filter(({ path }) => known.has(path)), ...others];
  const paths = [...entries.map(({ path }) => path), ...today.filter((path) => !known.has(path))];
  const differing = new Map<string, Version | undefined>(paths.map((path) => [path, undefined]));
  const pool = new ParserPool();
  try {
    const parsed = entries.filter(({ path }) => hasSymbols(path) && !INERT.test(path));
    for await (const {
      entry: { path },
      bytes,
      whole,
    } of readBlobs(root, parsed, maxBytes)) {
      const result = whole ? await pool.run("symbols", path, bytes) : { gap: "too large" };
      const symbols = typeof result === "string" ? decodeSymbols(result) : gapSymbols(result.gap);
      differing.set(path, {
        table: tableOf(path, symbols),
        callbacks: symbols.callbacks,
        text: decodeSource(path, bytes),
      });
    }
  } finally {
    pool.close();
  }
  return differing;
}
