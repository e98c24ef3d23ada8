// The realpath and prefix check that every path from outside must pass.
import { lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { Failure, quote, unlessThrown } from "../failure.ts";
import { isSecret } from "../files/secrets.ts";
import { caller } from "./caller.ts";

const MAX_LINK_HOPS = 40;
const MAX_PATH_LENGTH = 4096;

/** The status of whatever is at the path, a link not followed; undefined if nothing can be seen there. */
export function statusOf(absolute: string): Stats | undefined {
  return unlessThrown(() => lstatSync(absolute, { throwIfNoEntry: false }));
}

/** Whether a file belongs to the user who runs freshmap. */
export function isOwn({ uid }: Stats): boolean {
  return uid === process.geteuid?.();
}

/** Where an absolute path leads with every link followed, even if its end does not exist or a link dangles. */
export function realLocation(absolute: string, hops = 0): string {
  try {
    return realpathSync(absolute);
  } catch {
    if (dirname(absolute) === absolute) return absolute;
    const parent = realLocation(dirname(absolute), hops);
    const path = join(parent, basename(absolute));
    if (hops >= MAX_LINK_HOPS || !statusOf(path)?.isSymbolicLink()) return path;
    return realLocation(resolve(parent, readlinkSync(path)), hops + 1);
  }
}

/** The project path of an absolute path, or undefined if it lies outside the root. No link is followed. */
export function pathFromRoot(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute);
  return path === ".." || path.startsWith("../") ? undefined : path;
}

/**
 * The project path that an argument names, which need not exist. Links among its folders are resolved; a link at its
 * end keeps its own name. Fails with `unsafe_path` if either leads out of the root.
 */
export function toProjectPath(root: string, given: string): string {
  if (given.includes("\0") || given.length > MAX_PATH_LENGTH) {
    throw new Failure("bad_input", `${quote(given)} is not a path: it holds a NUL byte or is too long.`);
  }
  const absolute = resolve(root, given);
  const target = pathFromRoot(root, realLocation(absolute));
  if (target === "") return "";
  const path = pathFromRoot(root, join(realLocation(dirname(absolute)), basename(absolute)));
  if (target !== undefined && path !== undefined) return path;
  throw new Failure("unsafe_path", `${quote(given)} leads outside the project ${quote(root)}.`, { path: given });
}

/** Whether a project path, by its name alone, is a secret file or git's private data. */
export function isPrivatePath(path: string): boolean {
  return isSecret(path) || /(?:^|\/)\.(?:git|hg|svn)\//i.test(path);
}

/** Whether a project path is a secret file or git's private data, or a link to either. */
export function leadsToSecret(root: string, path: string): boolean {
  const target = pathFromRoot(root, realLocation(join(root, path))) ?? path;
  return [path, target].some(isPrivatePath);
}

/**
 * The real location of a file or folder to be written, given relative to the current folder. It may lie anywhere,
 * but a link inside the project must not carry it out: the project's author chose that link, not the user.
 */
export function writeLocation(root: string, given: string): string {
  const absolute = resolve(given);
  const location = realLocation(absolute);
  caller()?.reach(location);
  if (pathFromRoot(root, location) !== undefined) return location;
  for (let dir = dirname(absolute); dir !== dirname(dir); dir = dirname(dir)) {
    if (pathFromRoot(root, realLocation(dir)) === undefined) continue;
    const message = `${quote(given)} is reached through a link that leads outside the project. Name the real path.`;
    throw new Failure("unsafe_path", message, { path: given });
  }
  return location;
}
