// The search part of the index: its tables, bringing them up to date, and reading them.
import { readFileSync, readSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { byPath, rowAt } from "../../../../base/files/paths.ts";
import { sha256Hasher } from "../../../../base/io/digest.ts";
import { Kept } from "../../../../base/io/kept.ts";
import { startProgress } from "../../../../base/io/log.ts";
import type { Project } from "../../../../base/io/project.ts";
import { readProjectFile, withFile } from "../../../../base/io/read.ts";
import { memoized, weaklyMemoized } from "../../../../base/memoized.ts";
import { decode } from "../../../../base/text.ts";
import type { Watchful } from "../../io/settled.ts";
import type { HashedFile } from "../../io/stale-files.ts";
import { type Store, withStore } from "../../io/store.ts";
import { type Corpus, type History, type IndexedFile, MAX_SEARCH_BYTES, type Posting } from "../corpus.ts";
import { historyOf } from "../history.ts";
import { SEGMENT_FILES, Segment, unpack } from "../segment.ts";
import { COMMITS_TABLE, historyVersion, readHistory } from "./history.ts";

/** The store. */
export const SEARCH: Store = {
  name: "search",
  // An id is never used again, so the postings of a file that is gone need not be found: they lead nowhere.
  schema: `
    CREATE TABLE postings (key INTEGER, first_id INTEGER, postings BLOB NOT NULL, PRIMARY KEY (key, first_id)) WITHOUT ROWID;
    CREATE TABLE documents (name TEXT PRIMARY KEY, token TEXT NOT NULL, json TEXT NOT NULL);
    ${COMMITS_TABLE}`,
};

/** A file's row. One that is not indexed says why. */
type Row = HashedFile & { id: number } & (IndexedFile | { skipped: "binary" | "too large" | "unreadable" });

/** The files, sorted. Every search reads them all, which is quicker from one JSON text than from rows of a table. */
interface FileList {
  nextId: number;
  rows: Row[];
}

const NO_FILES: FileList = { nextId: 0, rows: [] };
const NO_HISTORY = { version: "", ...historyOf([]) };

/** The index is built anew when it has held this many more files than twice those that are left. */
const SPARE_FILES = 500;

/** Git, too, calls a file binary if it has a NUL this near its start. */
const SNIFFED_BYTES = 8000;

/** Each document as it was last decoded, under the token that its last write gave it. */
const kept = { files: new Kept<unknown>(), history: new Kept<unknown>() };

function load<Value>(db: DatabaseSync, name: keyof typeof kept, missing: Value): Value {
  const column = (which: string): unknown =>
    db.prepare(`SELECT ${which} FROM documents WHERE name = ?`).get(name)?.[which];
  const token = column("token");
  if (token === undefined) return missing;
  return (kept[name].get(token) ?? kept[name].set(token, JSON.parse(String(column("json"))))) as Value;
}

function save<Value>(db: DatabaseSync, name: keyof typeof kept, value: Value): Value {
  const token = crypto.randomUUID();
  db.prepare("REPLACE INTO documents VALUES (?, ?, ?)").run(name, token, JSON.stringify(value));
  kept[name].set(token, value);
  return value;
}

function textOf(bytes: Uint8Array): string {
  return decode(bytes).replace(/\r\n?/g, "\n");
}

/** Adds a file to a segment. The row has the hash of the very bytes that were indexed. */
function indexFile(root: string, { path, hash }: HashedFile, id: number, add: (text: string) => IndexedFile): Row {
  let bytes: Buffer | "binary" | "too large";
  try {
    bytes = withFile(`${root}/${path}`, (fd, { size }) => {
      const start = Buffer.allocUnsafe(Math.min(size, SNIFFED_BYTES));
      if (start.subarray(0, readSync(fd, start, 0, start.length, 0)).includes(0)) return "binary";
      return size > MAX_SEARCH_BYTES ? "too large" : readFileSync(fd);
    });
  } catch {
    return { id, path, hash: "", skipped: "unreadable" };
  }
  if (typeof bytes === "string") return { id, path, hash, skipped: bytes };
  return { id, hash: `sha256:${sha256Hasher([bytes])}`, ...add(textOf(bytes).normalize()) };
}

const upToDateWith = new WeakMap<FileList, readonly HashedFile[]>();

/** Indexes the files whose hash has changed, in new segments. */
function bringUpToDate(
  db: DatabaseSync,
  root: string,
  files: readonly HashedFile[],
  { onChanged }: Watchful,
): FileList {
  const stored = load(db, "files", NO_FILES);
  if (upToDateWith.get(stored) === files) return stored;
  const isWorn = stored.nextId > 2 * files.length + SPARE_FILES;
  const known = new Map(isWorn ? [] : stored.rows.map((row) => [row.path, row]));
  const changed = files.filter(({ path, hash }) => known.get(path)?.hash !== hash);
  if (changed.length === 0 && stored.rows.length === files.length) {
    upToDateWith.set(stored, files);
    return stored;
  }

  db.exec(`BEGIN; ${isWorn ? "DELETE FROM postings" : ""}`);
  const insert = db.prepare("INSERT INTO postings VALUES (?, ?, ?)");
  const advance = startProgress("Indexing", changed.length);
  let nextId = isWorn ? 0 : stored.nextId;
  while (changed.length > 0) {
    const [segment, firstId] = [new Segment(), nextId];
    for (const [position, file] of changed.splice(0, SEGMENT_FILES).entries()) {
      advance();
      const row = indexFile(root, file, nextId++, (text) => segment.add(position, file.path, text));
      known.set(file.path, row);
      if (row.hash !== file.hash) onChanged?.(file.path);
    }
    for (const [key, postings] of segment.rows()) insert.run(key, firstId, new Uint8Array(postings.buffer));
  }
  const list = save(db, "files", { nextId, rows: files.flatMap(({ path }) => known.get(path) ?? []).sort(byPath) });
  db.exec("COMMIT");
  return list;
}

const partsOf = weaklyMemoized(({ rows, nextId }: FileList) => {
  const files = rows.filter((row) => "category" in row);
  const tooLarge = rows.filter((row) => "skipped" in row && row.skipped === "too large").map(({ path }) => path);
  const positions = new Int32Array(nextId).fill(-1);
  for (const [at, { id }] of files.entries()) positions[id] = at;
  return { files, tooLarge, positions };
});

function reader(
  db: DatabaseSync,
  root: string,
  list: FileList,
  history: History,
  { onChanged }: Watchful = {},
): Corpus {
  const { files, tooLarge, positions } = partsOf(list);
  const select = db.prepare("SELECT key, first_id, postings FROM postings WHERE key BETWEEN ? AND ?");
  return {
    files,
    tooLarge,
    history,
    postings(first, last) {
      const found: Posting[] = [];
      for (const row of select.all(first, last)) {
        const [key, firstId] = [Number(row.key), Number(row.first_id)];
        for (const posting of new Int32Array((row.postings as Uint8Array).slice().buffer)) {
          const { position, text, names, path } = unpack(posting);
          const at = positions[firstId + position] ?? -1;
          if (at >= 0) found.push({ key, file: files[at] as IndexedFile, at, text, names, path });
        }
      }
      return found;
    },
    read: memoized((path: string) => {
      const bytes = readProjectFile(root, path);
      if (onChanged && rowAt(list.rows, path)?.hash !== (bytes && `sha256:${sha256Hasher([bytes])}`)) onChanged(path);
      return bytes ? textOf(bytes) : "";
    }),
  };
}

/** Brings the index up to date with the files and with git's HEAD, and runs `work` on it. */
export function withCorpus<Result>(
  project: Project,
  files: readonly HashedFile[],
  options: Watchful & { lockTimeout?: number | undefined },
  work: (corpus: Corpus) => Result | Promise<Result>,
): Promise<Result> {
  const { root } = project;
  return withStore(project, SEARCH, options, async (db) => {
    const list = bringUpToDate(db, root, files, options);
    const [version, stored] = [historyVersion(root), load(db, "history", NO_HISTORY)];
    const history =
      stored.version === version ? stored : save(db, "history", { version, ...(await readHistory(root, db)) });
    return work(reader(db, root, list, history, options));
  });
}

/** Runs `work` on the index as it was last stored. It fails at once if another process holds the index. */
export function withStoredCorpus<Result>(project: Project, work: (corpus: Corpus) => Result): Promise<Result> {
  return withStore(project, SEARCH, { lockTimeout: 0 }, (db) =>
    work(reader(db, project.root, load(db, "files", NO_FILES), load(db, "history", NO_HISTORY))),
  );
}
