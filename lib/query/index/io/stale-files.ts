// Compares a part of the index with the project's files, by content hash.
import type { DatabaseSync } from "node:sqlite";

/** A file as the map knows it. */
export interface HashedFile {
  path: string;
  hash: string;
}

/** The table that every part of the index has. */
export const FILES_TABLE =
  "CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, hash TEXT NOT NULL);";

/** The files that are new or changed, and the ids of the rows that are changed or gone: of all rows, or those of `paths`. */
export function staleFiles<File extends HashedFile>(
  db: DatabaseSync,
  files: readonly File[],
  paths?: readonly string[],
): { changed: File[]; outdated: number[] } {
  const select = "SELECT id, path, hash FROM files";
  const selected = paths
    ? db.prepare(`${select} WHERE path IN (SELECT value FROM json_each(?))`).all(JSON.stringify(paths))
    : db.prepare(select).all();
  const rows = selected as unknown as (HashedFile & { id: number })[];
  const stored = new Map(rows.map((row) => [row.path, row]));
  const changed = files.filter(({ path, hash }) => stored.get(path)?.hash !== hash || !stored.delete(path));
  return { changed, outdated: [...stored.values()].map(({ id }) => id) };
}
