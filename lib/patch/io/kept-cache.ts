// The cache in a resident process: decoded once, and written after the answer rather than before it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { unlessThrown } from "../../base/failure.ts";
import { rowAt } from "../../base/files/paths.ts";
import { sha256 } from "../../base/io/digest.ts";
import { Kept, later } from "../../base/io/kept.ts";
import type { Project } from "../../base/io/project.ts";
import { textIfPresent } from "../../base/io/read.ts";
import { type FileWrite, writeAtomically } from "../../base/io/write.ts";
import type { CacheIndex } from "../cache/header.ts";
import { compareFiles } from "../compare.ts";
import { openCache, statePaths, withMapLock } from "./cache-file.ts";
import { fileKeyOf, forgetOpened } from "./front-file.ts";
import type { Watcher } from "./watch/watcher.ts";

type State = Pick<CacheIndex, "files" | "skipped">;

/** A version that a resident process has answered from and not yet stored. It keeps the number from being used twice. */
export interface Unsaved {
  version: number;
  /** A digest of how it differs from the stored version. */
  changes: string;
}

let watched: { project: Project; watcher: Watcher } | undefined;

interface Held {
  fileKey: string | undefined;
  /** What the file holds. */
  saved: CacheIndex;
  /** It is ahead of `saved` while a write is put off. */
  index: CacheIndex;
  /** Makes that write. It is told whether to keep the stored cache as the backup. */
  encode?(isRaised: boolean): FileWrite;
}

const kept = new Kept<Held>();

const SAVE_PAUSE_MS = 1000;

/** From now on, the project's updates go by this watcher, and its cache is kept. */
export function useWatcher(project: Project, watcher: Watcher): void {
  watched = { project, watcher };
}

/** The project's watcher, if this process has one. */
export function watcherOf({ root, stateDir }: Project): Watcher | undefined {
  return watched?.project.root === root && watched.project.stateDir === stateDir ? watched.watcher : undefined;
}

/** Has the next update look at a file that was found changed, even if no event has said so. */
export function recheckFile(path: string): void {
  watched?.watcher.touch(path);
}

const keyOf = (project: Project): string | undefined => fileKeyOf(statePaths(project).cache);

function current(project: Project): Held | undefined {
  const held = kept.get(project.stateDir);
  return held?.fileKey !== undefined && held.fileKey === keyOf(project) ? held : undefined;
}

/** Lets go of a decoded cache's bytes. Only the next write needs them, and it holds the map's lock. */
function releaseLines(project: Project, { saved, fileKey }: Held): void {
  saved.lines = () => {
    forgetOpened();
    const reading = fileKey === keyOf(project) ? openCache(project, statePaths(project).cache) : undefined;
    return (reading?.state === "whole" && unlessThrown(reading.index.lines)) || Buffer.of();
  };
}

/** The cache as this process last saw it, if the file has not changed since; else what `read` finds. */
export function keptCache<Reading extends { state: string; index?: CacheIndex } | undefined>(
  project: Project,
  read: () => Reading,
): Reading | { state: "whole"; index: CacheIndex } {
  if (!watcherOf(project)) return read();
  const held = current(project);
  if (held?.saved.snapshot) releaseLines(project, held);
  if (held) return { state: "whole", index: held.index };
  const fileKey = keyOf(project);
  const reading = read();
  if (reading?.index) kept.set(project.stateDir, { fileKey, saved: reading.index, index: reading.index });
  return reading;
}

/** The digest of `Unsaved`. */
export function digestOfChanges(before: State, { files, skipped }: State): string {
  const { added, changed, removed } = compareFiles(before.files, files);
  const hashes = [...added, ...changed].map((path) => [path, rowAt(files, path)?.hash]);
  return sha256(JSON.stringify([hashes, removed, skipped]));
}

const notePath = ({ stateDir }: Project): string => join(stateDir, "unsaved");

/** The note of a version later than this one, if there is one. */
export function readUnsaved(project: Project, storedVersion: number): Unsaved | undefined {
  const [, version, changes = ""] = /^1 (\d{1,14}) (\w+)\n$/.exec(textIfPresent(notePath(project))) ?? [];
  return Number(version) > storedVersion ? { version: Number(version), changes } : undefined;
}

/** A write of the cache, after which `index` is what this process knows it to hold. */
export function keeping(project: Project, index: CacheIndex, write: FileWrite): FileWrite {
  const done = (): void => {
    write.done?.();
    rmSync(notePath(project), { force: true });
    if (!watcherOf(project)) return;
    releaseLines(project, kept.set(project.stateDir, { fileKey: keyOf(project), saved: index, index }));
  };
  return { ...write, done };
}

/** What the file holds, if this process keeps it. */
export function savedCache(project: Project): CacheIndex | undefined {
  return watcherOf(project) && current(project)?.saved;
}

/** The write that has been put off, if one has. Hold the map's lock. */
export function unsavedWrites(project: Project): FileWrite[] {
  const held = watcherOf(project) && current(project);
  return held?.encode ? [held.encode(held.index.header.version > held.saved.header.version)] : [];
}

/** Takes `index` as the cache, and stores it at the next pause. False if it has to be stored now. Hold the map's lock. */
export function storeLater(project: Project, index: CacheIndex, encode: Held["encode"]): boolean {
  const held = watcherOf(project) && current(project);
  if (!held) return false;
  try {
    const content = `1 ${index.header.version} ${digestOfChanges(held.saved, index)}\n`;
    // A kill must leave this note or the last one, or the version would go back.
    writeAtomically({ path: notePath(project), content, isDisposable: true });
  } catch {
    return false;
  }
  Object.assign(held, { index, encode });
  later("cache", SAVE_PAUSE_MS, async () => {
    // Taking the lock would bring back a state folder that has been deleted.
    if (current(project)?.encode) await withMapLock(project, 1, async () => writeAtomically(...unsavedWrites(project)));
  });
  return true;
}
