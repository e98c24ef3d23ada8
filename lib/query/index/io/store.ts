// A SQLite file of derived data: private to its user, used under its own lock, and rebuilt whenever it is in doubt.

import { chmodSync, closeSync, constants, copyFileSync, lstatSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { codeVersion } from "../../../base/io/code-version.ts";
import { withLock } from "../../../base/io/lock.ts";
import { log } from "../../../base/io/log.ts";
import { ensureStateDir, type Project } from "../../../base/io/project.ts";
import { textIfPresent } from "../../../base/io/read.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { isSealed, sealFor } from "../../../base/io/trust.ts";
import { isWritable } from "../../../base/io/user-folders.ts";
import { removeAbandoned, writeAtomically, writeFailure } from "../../../base/io/write.ts";
import { fromSibling } from "../../../patch/io/siblings.ts";

/** One part of the index. Each has its own file, so a query pays only for the parts that it uses. */
export interface Store {
  name: string;
  /** The statements that create its tables. */
  schema: string;
}

const FOLDER = "index";

/** Longer than the map's, since the holder may be building a large project's first index. */
const LOCK_TIMEOUT_SECONDS = 300;

// The seal shows up an interrupted write, so no journal is kept on disk. Nothing that the file defines is trusted.
// It has one user at a time, so SQLite need not lock it again for each look-up.
const PRAGMAS = `PRAGMA journal_mode = MEMORY; PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY;
  PRAGMA locking_mode = EXCLUSIVE;`;

/** SQLite's codes for a missing table, a read-only file, a damaged one, one that does not open and one that is no database. */
const DAMAGE_CODES = new Set([1, 8, 11, 14, 26]);

function pathOf({ stateDir }: Project, name: string, extension: string): string {
  return join(stateDir, FOLDER, `${name}.${extension}`);
}

/** Whether a part of the index has been built. */
export function hasStore(project: Project, name: string): boolean {
  return statusOf(pathOf(project, name, "seal")) !== undefined;
}

/**
 * What is sealed after each complete write. A kill in mid-write, or another program's write, changes it. A copy that
 * keeps the file's time does not.
 */
function stampOf(path: string): string {
  const status = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  // Deno has no finer time, and both runtimes must agree on the seal.
  return `${codeVersion()} ${status?.isFile() && status.size} ${status?.mtimeMs}`;
}

function sqliteCode(error: unknown): number | undefined {
  const { errcode } = error as { errcode?: unknown };
  return typeof errcode === "number" ? errcode & 0xff : undefined;
}

async function open(path: string, isNew: boolean): Promise<DatabaseSync> {
  const { DatabaseSync } = await import("node:sqlite");
  if (isNew) {
    try {
      for (const suffix of ["", "-journal", "-wal"]) rmSync(path + suffix, { force: true, recursive: true });
      closeSync(openSync(path, "wx", 0o600));
    } catch (error) {
      throw writeFailure(path, error);
    }
  }
  return new DatabaseSync(path);
}

function readSeal(project: Project, name: string): { stamp: string; seal: string } {
  const path = pathOf(project, name, "seal");
  const [stamp = "", seal = ""] = statusOf(path)?.isFile() ? textIfPresent(path).split("\n") : [];
  return { stamp, seal };
}

/** Copies a part from another work tree, if one has it whole. Its rows are by content, so those that differ are replaced. */
function copyFromSibling(project: Project, name: string): boolean {
  const copy = pathOf(project, name, "sqlite");
  const isCopied = fromSibling(project, join(FOLDER, `${name}.sqlite`), (sibling) => {
    const [path, { stamp, seal }] = [pathOf(sibling, name, "sqlite"), readSeal(sibling, name)];
    if (stamp !== stampOf(path) || !isSealed(sibling, stamp, seal)) return undefined;
    copyFileSync(path, copy, constants.COPYFILE_FICLONE);
    chmodSync(copy, 0o600);
    // No lock is taken there, so it may have been written meanwhile.
    return stamp === stampOf(path) || undefined;
  });
  return isCopied === true;
}

/** Runs `work` on a part of the index as its only user. If the file proves damaged, `work` runs again on an empty one. */
export function withStore<Result>(
  project: Project,
  { name, schema }: Store,
  { lockTimeout = LOCK_TIMEOUT_SECONDS }: { lockTimeout?: number | undefined },
  work: (db: DatabaseSync) => Result | Promise<Result>,
): Promise<Result> {
  const folder = ensureStateDir(project, FOLDER);
  const [path, sealPath] = [pathOf(project, name, "sqlite"), pathOf(project, name, "seal")];

  /** With the stamp that was `sealed`, the file is used as it is; with none, it is made anew. */
  const attempt = async (sealed: string | undefined): Promise<Result> => {
    let db: DatabaseSync | undefined;
    let isWhole = true;
    try {
      db = await open(path, !sealed);
      db.exec(sealed ? PRAGMAS : PRAGMAS + schema);
      return await work(db);
    } catch (error) {
      const code = sqliteCode(error);
      isWhole = code === undefined && !(error instanceof SyntaxError);
      if (isWhole) throw error;
      if (!sealed || !DAMAGE_CODES.has(code ?? 1)) throw writeFailure(path, error);
    } finally {
      db?.close();
      const stamp = stampOf(path);
      if (db && isWhole && stamp !== sealed)
        writeAtomically({
          path: sealPath,
          content: `${stamp}\n${sealFor(project, stamp)}\n`,
          mode: 0o600,
          isDisposable: true,
        });
    }
    return rebuild("damaged");
  };
  const rebuild = async (problem: string): Promise<Result> => {
    await log("warn", `The ${name} index is ${problem}, so it is rebuilt.`);
    return attempt(undefined);
  };

  return withLock(pathOf(project, name, "lock"), lockTimeout, () => {
    const { stamp, seal } = readSeal(project, name);
    const isCurrent = stamp === stampOf(path);
    if (isCurrent && isWritable(path) && isSealed(project, stamp, seal)) return attempt(stamp);
    removeAbandoned(folder);
    if (!statusOf(path)) return attempt(copyFromSibling(project, name) ? "copied" : undefined);
    if (isCurrent) return rebuild(isWritable(path) ? "from another user or machine" : "read-only");
    const isOlder = /^\w+ /.test(stamp) && !stamp.startsWith(`${codeVersion()} `);
    return rebuild(isOlder ? "from another version" : "damaged or incomplete");
  });
}
