// One version of the map's state, as it is held in memory and stored in the cache.

import { isCovered } from "../base/files/paths.ts";
import { type Skipped, unreadablePaths } from "../base/files/skipped.ts";
import type { Stamp } from "../base/files/stamp.ts";
import { weaklyMemoized } from "../base/memoized.ts";
import type { Languages } from "../model/languages.ts";
import type { Linked, Links } from "../model/links.ts";
import type { ProjectMap } from "../model/project-map.ts";
import { type SourceFile, type Sources, sourcesOf } from "../model/sources.ts";
import { resolveMap } from "./resolve-map.ts";

/** What is recorded of a file to tell whether it has changed. */
export interface FileState {
  path: string;
  /** `sha256:<hex>` of the very bytes that the facts come from. */
  hash: string;
  stamp: Stamp;
  /** When its content was last seen to change, in milliseconds. */
  updatedAt: number;
}

/** A file's state and its facts. */
export type Entry = FileState & SourceFile;

/** A version of the map. */
export interface Snapshot extends Linked {
  /** Sorted by path. Files that cannot be read just now keep their entries, but are not among the `sources`. */
  entries: readonly Entry[];
  skipped: readonly Skipped[];
  links: Links;
}

/** How many files Recent files lists. */
const RECENT_COUNT = 20;

/** The files that the map shows: a scan from nothing could not see what cannot be read, so neither does an update. */
export function visibleSources(
  entries: readonly Entry[],
  skipped: readonly Skipped[],
  languages: Languages,
  earlier?: Sources,
): Sources {
  const hidden = unreadablePaths(skipped);
  return sourcesOf(
    hidden.size === 0 ? entries : entries.filter(({ path }) => !isCovered(hidden, path)),
    languages,
    earlier,
  );
}

/** The files that were modified last, newest first. */
export function recentFiles({ entries, sources }: Snapshot): string[] {
  const shown =
    entries.length === sources.files.length ? entries : entries.filter(({ path }) => sources.byPath.has(path));
  // Sorting bare numbers is several times quicker than sorting the files.
  const times = new Float64Array(shown.map(({ stamp }) => stamp.mtime)).sort();
  const oldest = times.at(-RECENT_COUNT) ?? Number.NEGATIVE_INFINITY;
  const newest = shown.filter(({ stamp }) => stamp.mtime >= oldest).sort((a, b) => b.stamp.mtime - a.stamp.mtime);
  return newest.slice(0, RECENT_COUNT).map(({ path }) => path);
}

/** The resolved map of a snapshot. */
export const mapOf: (snapshot: Snapshot) => ProjectMap = weaklyMemoized((snapshot: Snapshot) =>
  resolveMap(snapshot, snapshot.skipped, () => recentFiles(snapshot)),
);
