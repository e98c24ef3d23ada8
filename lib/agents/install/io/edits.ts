// The changes to files that an installation consists of. They are all worked out before any is made.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { causeOf, errnoOf, Failure, quote } from "../../../base/failure.ts";
import { MAX_DOCUMENT_BYTES } from "../../../base/input/limits.ts";
import { inaccessible, withFile } from "../../../base/io/read.ts";
import { pathFromRoot } from "../../../base/io/safe-path.ts";
import { writeAtomically, writeFailure } from "../../../base/io/write.ts";

/** One change to one file. */
export type Edit =
  | { action: "create" | "update"; path: string; content: Buffer; mode?: number }
  | { action: "delete"; path: string }
  | { action: "rename"; path: string; to: string };

/** A file's bytes, or undefined if there is none. One that cannot be read is never taken for missing. */
export function readExisting(path: string, maxBytes = MAX_DOCUMENT_BYTES): Buffer | undefined {
  try {
    return withFile(path, (fd, { size }) => {
      if (size <= maxBytes) return readFileSync(fd);
      throw new Failure("limit_exceeded", `${quote(path)} is larger than ${maxBytes >> 20} MiB.`, { path });
    });
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return undefined;
    throw error instanceof Failure ? error : inaccessible(path, causeOf(error));
  }
}

/** The edit that turns one content into another, if they differ. Undefined is no file. `mode` is for a new one. */
export function editsBetween(
  path: string,
  before: Buffer | undefined,
  after: Buffer | undefined,
  mode?: number,
): Edit[] {
  if (!after) return before ? [{ action: "delete", path }] : [];
  if (!before) return [{ action: "create", path, content: after, mode }];
  return before.equals(after) ? [] : [{ action: "update", path, content: after }];
}

/** Removes a folder if it is empty, and then those above it in the project. The root stays. */
function prune(folder: string, root: string): void {
  if (folder === root || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  if (pathFromRoot(root, folder) !== undefined) prune(dirname(folder), root);
}

function apply(edit: Edit, root: string): void {
  const folder = dirname(edit.path);
  if (edit.action === "rename") renameSync(edit.path, edit.to);
  else if (edit.action === "delete") {
    rmSync(edit.path);
    prune(folder, root);
  } else {
    mkdirSync(folder, { recursive: true });
    writeAtomically(edit);
  }
}

/** Makes the changes, in order. */
export function applyEdits(edits: readonly Edit[], root: string): void {
  for (const edit of edits) {
    try {
      apply(edit, root);
    } catch (error) {
      throw error instanceof Failure ? error : writeFailure(edit.path, error);
    }
  }
}
