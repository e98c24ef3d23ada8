// Parses files into the symbols part of the index, and removes their rows.
import type { DatabaseSync } from "node:sqlite";
import { ParserPool } from "../../../analysis/io/parser-pool.ts";
import { causeOf } from "../../../base/failure.ts";
import type { Project } from "../../../base/io/project.ts";
import { writeAtomically } from "../../../base/io/write.ts";
import { failureMark } from "../../../patch/io/cache-file.ts";
import { encodeSymbols, gapSymbols } from "../rows.ts";
import type { Watchful } from "./settled.ts";
import type { HashedFile } from "./stale-files.ts";

/** Stands for the hash of a file past the size limit, so that it is parsed once the limit is raised. */
export const TOO_LARGE = "too large";

/** `parsers` are the caller's, who closes them. */
export type WriteOptions = Watchful & { parsers?: ParserPool | undefined };

/** Removes the rows of some files. */
export function removeFiles(db: DatabaseSync, ids: readonly number[]): void {
  const statements = [
    "DELETE FROM keys WHERE file = $id AND key IN (SELECT value FROM symbols, json_each(keys) WHERE file = $id)",
    "DELETE FROM symbols WHERE file = $id",
    "DELETE FROM files WHERE id = $id",
  ].map((sql) => db.prepare(sql));
  for (const $id of ids) for (const statement of statements) statement.run({ $id });
}

function inserter(db: DatabaseSync): (file: HashedFile, encoded: string) => void {
  const addFile = db.prepare("INSERT INTO files (path, hash) VALUES (?, ?)");
  const addSymbols = db.prepare("INSERT INTO symbols VALUES (?, ?, ?, ?, ?)");
  const addKeys = db.prepare("INSERT OR IGNORE INTO keys SELECT value, ? FROM json_each(?)");
  return ({ path, hash }, encoded) => {
    const [keys = "", head = "", urls = "", body = ""] = encoded.split("\t");
    const id = addFile.run(path, hash).lastInsertRowid;
    addSymbols.run(id, head, urls, keys, body);
    addKeys.run(id, keys);
  };
}

/** Parses files and stores each under the hash of the very bytes that were parsed. False if any has changed meanwhile. */
export async function addFiles(
  db: DatabaseSync,
  project: Project,
  files: readonly HashedFile[],
  maxBytes: number,
  { parsers: shared, onChanged }: WriteOptions,
): Promise<boolean> {
  const [{ readSource }, { startProgress }] = await Promise.all([
    import("../../../patch/io/read-source.ts"),
    import("../../../base/io/log.ts"),
  ]);
  const insert = inserter(db);
  const pool = shared ?? new ParserPool();
  const advance = startProgress("Indexing", files.length);
  const pending: Promise<void>[] = [];
  let isUpToDate = true;
  try {
    for (const { path, hash } of files) {
      advance();
      let source: ReturnType<typeof readSource>;
      let gap = "not parsed: larger than the size limit (max_parse_bytes)";
      try {
        source = hash === TOO_LARGE ? undefined : readSource(`${project.root}/${path}`, maxBytes);
      } catch (error) {
        gap = `not read: ${causeOf(error)}`;
      }
      if (hash !== (source?.bytes ? source.hash : TOO_LARGE)) {
        isUpToDate = false;
        onChanged?.(path);
      }
      if (!source?.bytes) {
        insert({ path, hash: TOO_LARGE }, encodeSymbols(gapSymbols(gap)));
        continue;
      }
      const file = { path, hash: source.hash };
      const stored = pool.run("symbols", path, source.bytes).then((result) => {
        if (typeof result === "string") return insert(file, result);
        writeAtomically({ path: failureMark(project), content: "", mode: 0o600 });
        db.prepare("INSERT OR IGNORE INTO failed VALUES (?)").run(path);
        insert(file, encodeSymbols(gapSymbols(result.gap)));
      });
      // A failure is heard of below, once every file has been handed over.
      stored.catch(() => {});
      pending.push(stored);
      if (pool.full) await pool.room();
    }
    await Promise.all(pending);
    return isUpToDate;
  } finally {
    if (!shared) pool.close();
  }
}
