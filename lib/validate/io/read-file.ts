// Reads the project's files for the cache: never outside the root, and never half of one version and half of another.
import { statSync } from "node:fs";
import { join } from "node:path";
import { dirOf } from "../../base/files/paths.ts";
import { type Stamp, sameMetadata, stampOf } from "../../base/files/stamp.ts";
import { chunksOf, sha256, sha256Hasher } from "../../base/io/digest.ts";
import { withFile } from "../../base/io/read.ts";
import { isPrivatePath, pathFromRoot, realLocation, statusOf } from "../../base/io/safe-path.ts";
import { fill } from "../../base/io/stdio.ts";
import { MAX_FILE_BYTES, READ_ATTEMPTS } from "../limits.ts";
import type { Version } from "../verdict.ts";

const PAUSE_MS = 10;

/** A file was written to during every attempt to read it. */
export class UnsteadyFile extends Error {}

/** Where a project path leads, and whether its content must stay out of the cache. */
export interface FileLocation {
  absolute: string;
  secret: boolean;
}

/** Resolves project paths for one call, each folder once. A path may have become a link since it was recorded. */
export function fileLocator(root: string): (path: string) => FileLocation {
  const plainFolders = new Map<string, boolean>();
  return (path) => {
    const dir = dirOf(path);
    const plainFolder = plainFolders.get(dir) ?? realLocation(join(root, dir)) === join(root, dir);
    plainFolders.set(dir, plainFolder);
    const absolute = join(root, path);
    if (plainFolder && !statusOf(absolute)?.isSymbolicLink()) return { absolute, secret: isPrivatePath(path) };
    const real = realLocation(absolute);
    const target = pathFromRoot(root, real);
    if (target === undefined) throw new Error("it leads outside the project");
    return { absolute: real, secret: isPrivatePath(path) || isPrivatePath(target) };
  };
}

/** Calls `read` until the file at the path is the same before and after it, a bounded number of times. */
export async function readSteadily<Result>(
  absolute: string,
  read: (fd: number, stamp: Stamp) => Result,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    const { result, stamp } = withFile(absolute, (fd, before) => ({ result: read(fd, before), stamp: before }));
    if (sameMetadata(stamp, stampOf(statSync(absolute), 0))) return result;
    if (attempt === READ_ATTEMPTS) throw new UnsteadyFile("it keeps changing while it is read");
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS * attempt));
  }
}

/** A file's present version, with the very bytes that were hashed unless it is secret or too large to keep. */
export function readVersion({ absolute, secret }: FileLocation): Promise<Version & { bytes?: Buffer }> {
  return readSteadily(absolute, (fd, stamp) => {
    if (secret || stamp.size > MAX_FILE_BYTES) return { stamp, hex: sha256Hasher(chunksOf(fd)) };
    const bytes = fill(fd, Buffer.allocUnsafe(stamp.size));
    return { stamp, hex: sha256(bytes), bytes };
  });
}
