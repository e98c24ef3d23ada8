// One version of the map's state, as it is held in memory and stored in the cache.
import { isCovered } from "../base/files/paths.ts";
import { type Skipped, unreadablePaths } from "../base/files/skipped.ts";
import type { Stamp } from "../base/files/stamp.ts";
import type { Linked, Links } from "../link/link.ts";
import { resolveMap } from "../link/resolve-map.ts";
import type { ProjectMap } from "../model/project-map.ts";
import { type SourceFile, type Sources, sourcesOf } from "../model/sources.ts";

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
export function visibleSources(entries: readonly Entry[], skipped: readonly Skipped[]): Sources {
  const hidden = unreadablePaths(skipped);
  return sourcesOf(hidden.size === 0 ? entries : entries.filter(({ path }) => !isCovered(hidden, path)));
}

function recentFiles({ entries, sources }: Snapshot): string[] {
  const newest: Entry[] = [];
  for (const entry of entries) {
    const { mtime } = entry.stamp;
    if (mtime <= (newest[RECENT_COUNT - 1]?.stamp.mtime ?? Number.NEGATIVE_INFINITY) || !sources.byPath.has(entry.path))
      continue;
    newest.splice(newest.findLastIndex(({ stamp }) => stamp.mtime >= mtime) + 1, 0, entry);
    newest.length = Math.min(newest.length, RECENT_COUNT);
  }
  return newest.map(({ path }) => path);
}

const maps = new WeakMap<Snapshot, ProjectMap>();

/** The resolved map of a snapshot. */
export function mapOf(snapshot: Snapshot): ProjectMap {
  const map = maps.get(snapshot) ?? resolveMap(snapshot, snapshot.skipped, recentFiles(snapshot));
  maps.set(snapshot, map);
  return map;
}
