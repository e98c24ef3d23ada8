// One version of the map's state, as it is held in memory and stored in the cache.

import { isCovered } from "../base/files/paths.ts";
import { type Skipped, unreadablePaths } from "../base/files/skipped.ts";
import type { Stamp } from "../base/files/stamp.ts";
import { weaklyMemoized } from "../base/memoized.ts";
import { countWhile } from "../base/sorted.ts";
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

/** The entries of the files that the map shows. */
export function shownEntries({ entries, sources }: Snapshot): readonly Entry[] {
  return entries.length === sources.files.length ? entries : entries.filter(({ path }) => sources.byPath.has(path));
}

/** The files that were modified last, newest first. */
function recentFiles(snapshot: Snapshot): string[] {
  const newest: Entry[] = [];
  let oldest = Number.NEGATIVE_INFINITY;
  // From the end, since a checkout writes the files in order. Of two that are as new, the first by path comes first.
  const shown = shownEntries(snapshot);
  for (let at = shown.length - 1; at >= 0; at--) {
    const entry = shown[at] as Entry;
    if (entry.stamp.mtime < oldest) continue;
    newest.splice(
      countWhile(newest, ({ stamp }) => stamp.mtime > entry.stamp.mtime),
      0,
      entry,
    );
    if (newest.length > RECENT_COUNT) newest.pop();
    oldest = newest[RECENT_COUNT - 1]?.stamp.mtime ?? oldest;
  }
  return newest.map(({ path }) => path);
}

/** The resolved map of a snapshot. */
export const mapOf: (snapshot: Snapshot) => ProjectMap = weaklyMemoized((snapshot: Snapshot) =>
  resolveMap(snapshot, snapshot.skipped, () => recentFiles(snapshot)),
);
