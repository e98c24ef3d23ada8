// Writes that a crash, a full disk or a concurrent reader never sees half done.
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  linkSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { causeOf, errnoOf, Failure, quote } from "../failure.ts";
import { statusOf } from "./safe-path.ts";
import { writeAll } from "./stdio.ts";

/** Ends the name of every temporary file. No listing shows one. */
export const TEMP_SUFFIX = ".freshmap-tmp";

/** A file to write. Without `mode`, one that exists keeps its permissions. */
export interface FileWrite {
  path: string;
  content: string | readonly Uint8Array[] | Uint8Array;
  mode?: number;
  /** Where to keep the file that is replaced. */
  backup?: string | undefined;
  /** Its reader can tell that a crash of the machine has damaged it, and do without it. It is not synced. */
  isDisposable?: boolean;
  /** Called once it is in place. */
  done?(): void;
}

/** The failure for a file or folder that cannot be written. */
export function writeFailure(path: string, error: unknown): Failure {
  return new Failure("write_failed", `Cannot write ${quote(path)}: ${causeOf(error)}.`, { path });
}

function tempFor(path: string): string {
  return join(dirname(path), `.${basename(path).slice(0, 60)}.${process.pid}${TEMP_SUFFIX}`);
}

function withDescriptor(fd: number, use: (fd: number) => void): void {
  try {
    use(fd);
  } finally {
    closeSync(fd);
  }
}

function stage({ path, content, mode, isDisposable }: FileWrite): void {
  const existing = statusOf(path);
  const permissions = mode ?? (existing?.isFile() ? existing.mode & 0o777 : undefined);
  rmSync(tempFor(path), { force: true });
  withDescriptor(openSync(tempFor(path), "wx", permissions), (fd) => {
    if (permissions !== undefined) fchmodSync(fd, permissions);
    for (const part of [content].flat()) writeAll(fd, part);
    if (!isDisposable) fsyncSync(fd);
  });
}

/** Makes the file its own backup too, so that there is no moment without it. */
function keep(path: string, backup: string): void {
  try {
    linkSync(path, tempFor(backup));
  } catch {
    // Some file systems have no hard links, and none may be made to another user's file.
    stage({ path: backup, content: readFileSync(path) });
  }
  renameSync(tempFor(backup), backup);
  // Renaming one link of a file over another does nothing, and leaves both.
  rmSync(tempFor(backup), { force: true });
}

function commit({ path, backup, done }: FileWrite): void {
  if (backup !== undefined && statusOf(path)) keep(path, backup);
  renameSync(tempFor(path), path);
  done?.();
}

/** Writes each file to a temporary one and syncs it; only when all are whole are they renamed into place, in order. */
export function writeAtomically(...files: FileWrite[]): void {
  let current = "";
  try {
    for (const step of [stage, commit]) {
      for (const file of files) {
        current = file.path;
        step(file);
      }
    }
    for (const dir of new Set(files.flatMap(({ path, isDisposable }) => (isDisposable ? [] : dirname(path)))))
      withDescriptor(openSync(dir, "r"), fsyncSync);
  } catch (error) {
    for (const temp of files.flatMap(({ path, backup }) => [path, backup ?? path]).map(tempFor)) {
      if (statusOf(temp)) rmSync(temp);
    }
    throw writeFailure(current, error);
  }
}

/** Whether a process with this id exists. */
function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

/** Removes the temporary files that killed writers left in a folder. */
export function removeAbandoned(dir: string): void {
  try {
    for (const name of readdirSync(dir)) {
      if (!name.endsWith(TEMP_SUFFIX)) continue;
      const pid = Number(name.split(".").at(-2));
      if (pid === process.pid || !isAlive(pid)) rmSync(join(dir, name), { force: true });
    }
  } catch {
    // A folder that cannot be tidied is reported by the write that follows.
  }
}
