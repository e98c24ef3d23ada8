// The cache and its backup on disk.

import { join } from "node:path";
import { causeOf, Failure, quote } from "../../base/failure.ts";
import { sha256, sha256Hasher } from "../../base/io/digest.ts";
import { LOCK_TIMEOUT_SECONDS, withLock } from "../../base/io/lock.ts";
import { ensureStateDir, type Project, refuseLink } from "../../base/io/project.ts";
import { inaccessible, readWhole } from "../../base/io/read.ts";
import { isOwn, statusOf } from "../../base/io/safe-path.ts";
import { cameWithProject, isSealed, sealFor } from "../../base/io/trust.ts";
import { isWritable } from "../../base/io/user-folders.ts";
import { type FileWrite, removeAbandoned } from "../../base/io/write.ts";
import { CACHE_FORMAT, type CacheIndex, type CacheReading, openingLine, readCache } from "../cache/header.ts";
import { openByFront, storeFront } from "./front-file.ts";

/** Where a project's cache, its previous version and its lock are. */
export function statePaths({ stateDir }: Project): { cache: string; backup: string; lock: string } {
  const cache = join(stateDir, ".project-map-cache.json");
  return { cache, backup: `${cache}.bak`, lock: join(stateDir, "lock") };
}

/** A file that exists while the index holds a parser's failure. A full scan removes it, and the index then tries again. */
export function failureMark({ stateDir }: Pick<Project, "stateDir">): string {
  return join(stateDir, "parser-failed");
}

/** Runs `work` as the only writer of the project's map. */
export function withMapLock<Result>(
  project: Project,
  timeoutSeconds: number | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  ensureStateDir(project);
  return withLock(statePaths(project).lock, timeoutSeconds ?? LOCK_TIMEOUT_SECONDS, () => {
    removeAbandoned(project.stateDir);
    return work();
  });
}

/** Runs `work` as the only writer of the project's HTML pages. */
export const withPageLock: typeof withMapLock = (project, timeoutSeconds, work) =>
  withLock(join(project.stateDir, "page.lock"), timeoutSeconds ?? LOCK_TIMEOUT_SECONDS, work);

/** A cache that cannot be read is not known to be damaged, so it must not be replaced. */
function readState(path: string): CacheReading {
  try {
    return readCache(readWhole(path), sha256);
  } catch (error) {
    throw inaccessible(path, causeOf(error));
  }
}

/** Reads one of a project's cache files; undefined if there is none. One of a newer format is refused. */
export function openCache(
  project: Project,
  path: string,
):
  | { state: "whole"; index: CacheIndex }
  | Extract<CacheReading, { state: "damaged" }>
  | { state: "foreign" }
  | undefined {
  const status = statusOf(refuseLink(path));
  if (!status) return undefined;
  // After `sudo`, say. It is private, so it could not even be read.
  if (!isOwn(status) && !isWritable(path) && !(status.mode & 0o004)) return { state: "foreign" };
  const index = status.isFile() && path === statePaths(project).cache && openByFront(project, path);
  if (index) return { state: "whole", index };
  const reading = readState(path);
  if (reading.state === "whole" && isSealed(project, reading.checksum, reading.seal)) return reading;
  // An early release's cache has no seal. It is rendered and rolled back to, but no answer is made from it.
  const needsSeal = reading.state === "whole" && typeof reading.index.header.extractor !== "number";
  if (needsSeal || cameWithProject(project.root, path)) return { state: "foreign" };
  if (reading.state !== "newer") return reading;
  const message = `${quote(path)} has format ${reading.format}, and this freshmap reads up to ${CACHE_FORMAT}. Upgrade freshmap, or use another --state-dir.`;
  throw new Failure("newer_format", message, { format: reading.format });
}

/** The write that stores an encoded cache, keeping the one it replaces as the backup if asked. */
export function cacheWrite(
  project: Project,
  body: readonly Buffer[],
  front: Pick<CacheIndex, "header" | "skipped" | "files">,
  keepPrevious: boolean,
): FileWrite {
  const { cache, backup } = statePaths(project);
  const checksum = sha256Hasher(body);
  return {
    path: cache,
    content: [Buffer.from(openingLine(checksum, sealFor(project, checksum))), ...body],
    mode: 0o600,
    backup: keepPrevious ? backup : undefined,
    done: () => storeFront(project, cache, { ...front, checksum }),
  };
}
