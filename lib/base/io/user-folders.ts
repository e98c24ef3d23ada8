// freshmap's folders outside any project. Under cron or in CI, the home may be missing or read-only.
import { accessSync, constants, mkdirSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { Failure, quote } from "../failure.ts";
import { isOwn, realLocation, statusOf } from "./safe-path.ts";
import { writeFailure } from "./write.ts";

const FOLDERS = { state: ["XDG_STATE_HOME", ".local/state"], cache: ["XDG_CACHE_HOME", ".cache"] } as const;

/** freshmap's folder in the user's home, which need not exist yet. Undefined if there is no home. */
export function userFolder(kind: keyof typeof FOLDERS): string | undefined {
  const [variable, usual] = FOLDERS[kind];
  const { [variable]: named = "", HOME = "" } = process.env;
  if (isAbsolute(named)) return join(named, "freshmap");
  return isAbsolute(HOME) && statusOf(HOME) ? join(HOME, usual, "freshmap") : undefined;
}

/** Whether the path can be written, or if there is nothing there, created. */
export function isWritable(path: string): boolean {
  if (!statusOf(path) && dirname(path) !== path) return isWritable(dirname(path));
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A folder that only this user can enter, for what can be rebuilt: in the home, or else among the temporary files. */
export function privateCacheFolder(): string {
  const inHome = userFolder("cache");
  const temporary = join(process.env.TMPDIR || "/tmp", `freshmap-${process.getuid?.()}`);
  const path = inHome !== undefined && isWritable(inHome) ? inHome : temporary;
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw writeFailure(path, error);
  }
  const status = statusOf(path);
  if (path === inHome || (status?.isDirectory() && isOwn(status) && !(status.mode & 0o077))) return realLocation(path);
  throw new Failure("unsafe_path", `${quote(path)} is not private to you. Remove it, or give --state-dir.`, { path });
}
