// The symbols part of the index: its tables, bringing them up to date, and reading them.

import type { DatabaseSync } from "node:sqlite";
import { rowAt } from "../../../base/files/paths.ts";
import { sha256 } from "../../../base/io/digest.ts";
import { Kept, keepsState } from "../../../base/io/kept.ts";
import type { Project } from "../../../base/io/project.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { mayBeScript } from "../../../languages/list.ts";
import { compareFiles } from "../../../patch/compare.ts";
import { failureMark } from "../../../patch/io/cache-file.ts";
import { MAX_PARSE_BYTES } from "../../../patch/parsed.ts";
import type { FileState } from "../../../patch/snapshot.ts";
import { hasSymbols } from "../extract.ts";
import type { SymbolIndex } from "../rows.ts";
import { FILES_TABLE, type HashedFile, staleFiles } from "./stale-files.ts";
import { type Store, withStore } from "./store.ts";
import { SymbolReader } from "./symbol-reader.ts";
import { addFiles, removeFiles, TOO_LARGE, type WriteOptions } from "./symbol-writer.ts";

/** The store. */
export const SYMBOLS: Store = {
  name: "symbols",
  schema: `${FILES_TABLE}
    CREATE TABLE state (digest TEXT NOT NULL);
    CREATE TABLE failed (path TEXT PRIMARY KEY);
    CREATE TABLE symbols (file INTEGER PRIMARY KEY, head TEXT, urls TEXT, keys TEXT, body TEXT);
    CREATE TABLE keys (key TEXT NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (key, file)) WITHOUT ROWID;`,
};

/** Fewer files are parsed sooner than the ones that matter are found. */
const FEW_FILES = 300;

const RETRY_AFTER_MS = 60 * 60 * 1000;

type Options = WriteOptions & {
  lockTimeout?: number | undefined;
  /** Lets an empty index be filled only as far as the work needs. `isPartial` is set if it was. */
  firstAnswer?: { isPartial?: boolean } | undefined;
};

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

function sourcesAmong(files: readonly FileState[], maxBytes: number): HashedFile[] {
  return files
    .filter(({ path, stamp }) => hasSymbols(path) && !(stamp.size > maxBytes && mayBeScript(path)))
    .map(({ path, hash, stamp }) => ({ path, hash: stamp.size > maxBytes ? TOO_LARGE : hash }));
}

async function bringUpToDate(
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
  const sources = sourcesAmong(paths?.flatMap((path) => rowAt(files, path) ?? []) ?? files, maxBytes);
  const { changed, outdated } = staleFiles(db, sources, paths);
  // With room for the changes in memory, the file is touched only at the commit.
  db.exec("PRAGMA cache_size = -32000; BEGIN");
  const isUpToDate = await reader.replace(db, paths ?? [], async () => {
    removeFiles(db, outdated);
    return changed.length === 0 || addFiles(db, project, changed, maxBytes, options);
  });
  db.exec("DELETE FROM state");
  if (isUpToDate) db.prepare("INSERT INTO state VALUES (?)").run(digest);
  db.exec("COMMIT");
  return { digest: isUpToDate ? digest : "", files, reader };
}

/** Runs `work` on no more of the index than it needs, if this is a large project's first answer. */
async function answerFirst<Result>(
  db: DatabaseSync,
  project: Project,
  files: readonly FileState[],
  options: Options,
  work: (index: SymbolIndex) => Result | Promise<Result>,
): Promise<{ result: Result } | undefined> {
  const { firstAnswer } = options;
  if (!firstAnswer || (!firstAnswer.isPartial && db.prepare("SELECT 1 FROM files").get())) return undefined;
  const maxBytes = project.settings.max_parse_bytes ?? MAX_PARSE_BYTES;
  const { changed, outdated } = staleFiles(db, sourcesAmong(files, maxBytes));
  if (changed.length <= FEW_FILES || outdated.length > 0) return undefined;
  const { answerFromPart } = await import("./first-answer.ts");
  const pending = new Map(changed.map((file) => [file.path, file]));
  const reader = new SymbolReader();
  const add = async (some: HashedFile[]): Promise<void> => {
    const paths = some.map(({ path }) => path);
    await reader.replace(db, paths, () => addFiles(db, project, some, maxBytes, options));
    for (const path of paths) pending.delete(path);
  };
  db.exec("BEGIN");
  const answer = await answerFromPart(project.root, { pending, add, index: () => reader.on(db) }, work);
  db.exec("COMMIT");
  firstAnswer.isPartial = answer !== undefined;
  return answer;
}

/** Brings the symbols up to date with the files, parsing only those whose hash has changed, and runs `work` on them. */
export function withSymbols<Result>(
  project: Project,
  files: readonly FileState[],
  options: Options,
  work: (index: SymbolIndex) => Result | Promise<Result>,
): Promise<Result> {
  return withStore(project, SYMBOLS, options, async (db) => {
    const first = await answerFirst(db, project, files, options, work);
    if (first) return first.result;
    // Work that fails may leave what it has worked out half done, so then nothing is kept.
    const use = await bringUpToDate(db, project, files, kept.take(project.stateDir), options);
    const result = await work(use.reader.on(db));
    if (keepsState()) kept.set(project.stateDir, use).reader.settle();
    return result;
  });
}
