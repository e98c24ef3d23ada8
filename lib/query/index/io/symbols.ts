// The symbols part of the index: its tables, bringing them up to date, and reading them.

import type { DatabaseSync } from "node:sqlite";
import { ParserPool } from "../../../analysis/io/parser-pool.ts";
import { causeOf } from "../../../base/failure.ts";
import { rowAt } from "../../../base/files/paths.ts";
import { sha256 } from "../../../base/io/digest.ts";
import { Kept } from "../../../base/io/kept.ts";
import type { Project } from "../../../base/io/project.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { writeAtomically } from "../../../base/io/write.ts";
import { MAX_PARSE_BYTES } from "../../../languages/list.ts";
import { compareFiles } from "../../../patch/compare.ts";
import { failureMark } from "../../../patch/io/cache-file.ts";
import type { FileState } from "../../../patch/snapshot.ts";
import { hasSymbols } from "../extract.ts";
import { encodeSymbols, gapSymbols, type SymbolIndex } from "../rows.ts";
import { FILES_TABLE, type HashedFile, staleFiles } from "./level.ts";
import type { Watchful } from "./settled.ts";
import { type Store, withStore } from "./store.ts";
import { SymbolReader } from "./symbol-reader.ts";

/** The store. */
export const SYMBOLS: Store = {
  name: "symbols",
  schema: `${FILES_TABLE}
    CREATE TABLE state (digest TEXT NOT NULL);
    CREATE TABLE failed (path TEXT PRIMARY KEY);
    CREATE TABLE symbols (file INTEGER PRIMARY KEY, head TEXT, urls TEXT, keys TEXT, body TEXT);
    CREATE TABLE keys (key TEXT NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (key, file)) WITHOUT ROWID;`,
};

/** Stands for the hash of a file past the size limit, so that it is parsed once the limit is raised. */
const TOO_LARGE = "too large";

const RETRY_AFTER_MS = 60 * 60 * 1000;

type Options = Watchful & { lockTimeout?: number | undefined; parsers?: ParserPool | undefined };

function remove(db: DatabaseSync, ids: readonly number[]): void {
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
async function add(
  db: DatabaseSync,
  project: Project,
  files: readonly HashedFile[],
  maxBytes: number,
  { parsers: shared, onChanged }: Options,
): Promise<boolean> {
  const [{ readSource }, { startProgress }] = await Promise.all([
    import("../../../patch/io/read-source.ts"),
    import("../../../base/io/log.ts"),
  ]);
  const insert = inserter(db);
  const pool = shared ?? new ParserPool();
  const advance = startProgress("Indexing", files.length);
  const pending: Promise<void>[] = [];
  let isLevel = true;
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
        isLevel = false;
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
    return isLevel;
  } finally {
    if (!shared) pool.close();
  }
}

/** What is known of the index from this process's last use of it. */
interface LastUse {
  /** It is in the database for as long as nothing else has changed that. */
  digest: string;
  files: readonly FileState[];
  reader: SymbolReader;
}

const kept = new Kept<LastUse>();

/** A parser may have died or run out of time for reasons of the machine's. Its files get another try after a full scan, or an hour. */
function forgetFailures(db: DatabaseSync, project: Project): void {
  if (!db.prepare("SELECT 1 FROM failed").get()) return;
  if (Date.now() - (statusOf(failureMark(project))?.mtimeMs ?? 0) < RETRY_AFTER_MS) return;
  db.exec("UPDATE files SET hash = '' WHERE path IN failed; DELETE FROM failed; DELETE FROM state");
}

async function level(
  db: DatabaseSync,
  project: Project,
  files: readonly FileState[],
  last: LastUse | undefined,
  options: Options,
): Promise<LastUse> {
  forgetFailures(db, project);
  const maxBytes = project.settings.max_parse_bytes ?? MAX_PARSE_BYTES;
  const stored = db.prepare("SELECT digest FROM state").get()?.digest;
  const known = last && last.digest === stored && last.digest.startsWith(`${maxBytes} `) ? last : undefined;
  const paths = known && Object.values(compareFiles(known.files, files)).flat().filter(hasSymbols);
  if (known && paths?.length === 0) return { ...known, files };
  // Comparing one digest of all the files is quicker than comparing each. A process that knows what has changed
  // spares itself even that, and leaves a digest that only it will recognize.
  const digest = `${maxBytes} ${known ? crypto.randomUUID() : sha256(files.map(({ path, hash }) => path + hash).join("\0"))}`;
  const reader = known?.reader ?? new SymbolReader();
  if (stored === digest) return { digest, files, reader };
  const sources = (paths?.flatMap((path) => rowAt(files, path) ?? []) ?? files)
    .filter(({ path }) => hasSymbols(path))
    .map(({ path, hash, stamp }) => ({ path, hash: stamp.size > maxBytes ? TOO_LARGE : hash }));
  const { changed, outdated } = staleFiles(db, sources, paths);
  reader.forget(paths ?? []);
  // With room for the changes in memory, the file is touched only at the commit.
  db.exec("PRAGMA cache_size = -32000; BEGIN");
  remove(db, outdated);
  const isLevel = changed.length === 0 || (await add(db, project, changed, maxBytes, options));
  db.exec("DELETE FROM state");
  if (isLevel) db.prepare("INSERT INTO state VALUES (?)").run(digest);
  db.exec("COMMIT");
  return { digest: isLevel ? digest : "", files, reader };
}

/** Brings the symbols level with the files, parsing only those whose hash has changed, and runs `work` on them. */
export function withSymbols<Result>(
  project: Project,
  files: readonly FileState[],
  options: Options,
  work: (index: SymbolIndex) => Result | Promise<Result>,
): Promise<Result> {
  return withStore(project, SYMBOLS, options, async (db) => {
    // Work that fails may leave what it has worked out half done, so then nothing is kept.
    const use = await level(db, project, files, kept.take(project.stateDir), options);
    const result = await work(use.reader.on(db));
    if (!use.reader.isFull) kept.set(project.stateDir, use);
    return result;
  });
}
