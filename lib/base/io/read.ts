// Reading files: regular files only, with the stamp of the very bytes read.

import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { causeOf, Failure, quote, unlessThrown } from "../failure.ts";
import { type Stamp, stampOf } from "../files/stamp.ts";
import { MAX_DOCUMENT_BYTES } from "../input/limits.ts";
import { decode } from "../text.ts";
import { caller } from "./caller.ts";
import { isPrivatePath, pathFromRoot, realLocation } from "./safe-path.ts";
import { readAtMost } from "./stdio.ts";

/** Opens a regular file and hands it to `use` with its stamp, taken before any byte is read. */
export function withFile<Result>(absolute: string, use: (fd: number, stamp: Stamp) => Result): Result {
  const now = Date.now();
  // Opening a named pipe would otherwise wait for a writer.
  const fd = openSync(absolute, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const status = fstatSync(fd);
    if (!status.isFile()) throw new Error(status.isDirectory() ? "it is a folder" : "not a regular file");
    return use(fd, stampOf(status, now));
  } finally {
    closeSync(fd);
  }
}

/** A regular file's bytes. */
export function readWhole(absolute: string): Buffer {
  return withFile(absolute, (fd) => readFileSync(fd));
}

/** A regular file's bytes, or undefined if there is none or it cannot be read. */
export function readIfPresent(absolute: string): Buffer | undefined {
  return unlessThrown(() => readWhole(absolute));
}

/** The failure for a file that was asked for and cannot be read. */
export function inaccessible(path: string, cause: string): Failure {
  return new Failure("file_inaccessible", `Cannot read ${quote(path)}: ${cause}.`, { path });
}

/** The text of a file that the user named, such as settings, a plan or a template. It may be a pipe. */
export function readDocument(path: string, maxBytes = MAX_DOCUMENT_BYTES): string {
  caller()?.reach(realLocation(resolve(path)));
  try {
    const fd = openSync(path, "r");
    try {
      const bytes = readAtMost(fd, maxBytes);
      if (bytes) return decode(bytes);
    } finally {
      closeSync(fd);
    }
  } catch (error) {
    throw inaccessible(path, causeOf(error));
  }
  throw new Failure("limit_exceeded", `${quote(path)} is larger than ${maxBytes >> 20} MiB.`, { path });
}

/** A file's text, or "" if there is none to read. */
export function textIfPresent(path: string): string {
  return decode(readIfPresent(path) ?? new Uint8Array());
}

/** The bytes of a project's file. Undefined if it cannot be read, or has become a link to a secret or out of the root. */
export function readProjectFile(root: string, path: string): Buffer | undefined {
  const target = realLocation(`${root}/${path}`);
  const inside = pathFromRoot(root, target);
  return inside === undefined || [path, inside].some(isPrivatePath) ? undefined : readIfPresent(target);
}
