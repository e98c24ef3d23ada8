// The content cache as a whole: its private folder, its lock, and the cleanup of the sessions in it.
import { chmodSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { errnoOf, Failure, quote } from "../../base/failure.ts";
import { sha256 } from "../../base/io/digest.ts";
import { LOCK_TIMEOUT_SECONDS, withLock } from "../../base/io/lock.ts";
import { log } from "../../base/io/log.ts";
import { ensureStateDir, type Project, type ProjectOptions } from "../../base/io/project.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { writeFailure } from "../../base/io/write.ts";
import { SESSION_DAYS } from "../limits.ts";
import { type LogEvent, logLine } from "../messages.ts";
import { writeAudit } from "./audit.ts";
import { CacheSession, readIndex, tidySession } from "./session.ts";

/** The options of every operation on the content cache. */
export interface SessionOptions extends ProjectOptions {
  /** Any string. Without it, the project's unnamed session. */
  session?: string | undefined;
  /** Write nothing, and take no lock. */
  check?: boolean | undefined;
  /** Log nothing to standard error. The audit log is still written. */
  quiet?: boolean | undefined;
  /** In seconds (default: 30). */
  lockTimeout?: number | undefined;
}

/** The name of the store's folder. */
export const STORE = "content-cache";
const SESSION_NAME = /^[\da-f]{32}$/;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The suffix of an empty marker file that exists beside a session's folder while a call writes to it. */
const BUSY = ".busy";

/** The id never reaches a path. The root is part of the name, as projects may share a state folder. */
export function sessionDir({ root, stateDir }: Project, id: string | undefined): string {
  const dir = join(stateDir, STORE, sha256(JSON.stringify([relative(stateDir, root), id ?? null])).slice(0, 32));
  const link = [join(stateDir, STORE), dir].find((path) => statusOf(path)?.isSymbolicLink());
  if (link)
    throw new Failure("unsafe_path", `${quote(link)} is a link, and state is never kept behind one. Remove it.`);
  return dir;
}

/** Whether anything was ever recorded under a session. */
export function hasSession(project: Project, id: string | undefined): boolean {
  return statusOf(sessionDir(project, id)) !== undefined;
}

/** Git keeps no permissions, so a store that came with a clone is not yet private. */
function makePrivate(path: string, mode: number): void {
  const status = statusOf(path);
  if (status && !status.isSymbolicLink() && (status.mode & 0o777) !== mode) chmodSync(path, mode);
}

function finishWriting(dir: string): void {
  if (statusOf(dir)?.isDirectory()) tidySession(dir);
  rmSync(dir + BUSY, { recursive: true, force: true });
}

/** Whether state has gone unused for too long. Its mtime is its last use. */
export function hasExpired({ mtimeMs }: { mtimeMs: number }): boolean {
  return mtimeMs < Date.now() - SESSION_DAYS * DAY_MS;
}

/** Clears up after killed calls, and removes the sessions that have expired. */
function upkeep(store: string): void {
  for (const name of readdirSync(store)) {
    const dir = join(store, name.replace(BUSY, ""));
    if (!SESSION_NAME.test(name.replace(BUSY, ""))) continue;
    const status = statusOf(dir);
    const expired = !status?.isDirectory() || hasExpired(status);
    if (name.endsWith(BUSY)) finishWriting(dir);
    else if (expired && !(status?.isDirectory() && readIndex(dir) === "newer")) rmSync(dir, { recursive: true });
  }
}

async function transact<Result>(
  { root, lang }: Project,
  dir: string,
  id: string | undefined,
  work: (session: CacheSession) => Promise<Result>,
): Promise<[Result, LogEvent[]]> {
  const store = join(dir, "..");
  let busy = false;
  const session = new CacheSession(root, dir, () => {
    if (busy) return;
    writeFileSync(dir + BUSY, "", { flag: "wx", mode: 0o600 });
    busy = true;
    mkdirSync(dir, { recursive: true, mode: 0o700 });
  });
  makePrivate(store, 0o700);
  makePrivate(join(store, "lock"), 0o600);
  if (statusOf(dir)?.isDirectory()) utimesSync(dir, new Date(), new Date());
  upkeep(store);
  try {
    const result = await work(session);
    // The log comes first: a call that cannot write it has consumed no change, and can be repeated.
    writeAudit(store, id, session.events, lang);
    session.commit();
    if (busy) rmSync(dir + BUSY);
    return [result, session.events];
  } catch (error) {
    if (busy) finishWriting(dir);
    if (!(error instanceof Failure) || error.code !== "file_inaccessible") throw error;
    const stoppedBy = session.events.filter(({ event }) => event === "inaccessible");
    writeAudit(store, id, stoppedBy, lang);
    throw error;
  }
}

/** Runs `work` on a session under the store's lock. If it returns, its changes are logged and kept; else none is. */
export async function withSession<Result>(
  project: Project,
  { session: id, check, quiet, lockTimeout = LOCK_TIMEOUT_SECONDS }: SessionOptions,
  work: (session: CacheSession) => Promise<Result>,
): Promise<Result> {
  const dir = sessionDir(project, id);
  if (check) return work(new CacheSession(project.root, dir));
  const store = ensureStateDir(project, STORE);
  const [result, events] = await withLock(join(store, "lock"), lockTimeout, () =>
    transact(project, dir, id, work).catch((error: unknown) => {
      throw error instanceof Failure || !errnoOf(error) ? error : writeFailure(store, error);
    }),
  );
  for (const event of quiet ? [] : events) {
    await log(event.event === "repaired" ? "warn" : "info", logLine(event, project.lang));
  }
  return result;
}
