// The heavier half of an update: puts new facts and cached ones together, links them, and encodes the result.

import type { Project } from "../../base/io/project.ts";
import type { FileWrite } from "../../base/io/write.ts";
import { isSameJson } from "../../base/text.ts";
import type { Languages } from "../../model/languages.ts";
import { decodeSnapshot, encodeSnapshot } from "../cache/body.ts";
import type { CacheHeader, CacheIndex } from "../cache/header.ts";
import { differingParts, type RecentFiles } from "../compare.ts";
import { NO_FACTS } from "../parsed.ts";
import { resolvesAlike } from "../resolve-map.ts";
import { type Entry, mapOf, recentFiles, type Snapshot, visibleSources } from "../snapshot.ts";
import type { Reading } from "./analyser.ts";
import { cacheWrite } from "./cache-file.ts";
import type { Survey } from "./survey.ts";

export { mapOf };

const decoded = new WeakMap<CacheIndex, Snapshot>();

/** The snapshot in a cache, or undefined if its checksum holds and its content still makes no sense. */
export function tryDecode(index: CacheIndex, languages: Languages): Snapshot | undefined {
  try {
    if (!decoded.has(index)) decoded.set(index, index.snapshot ?? decodeSnapshot(index, languages));
    return decoded.get(index);
  } catch {
    return undefined;
  }
}

/** The snapshot of a surveyed project. `last` gives the facts that were not worked out again. */
export async function assemble(
  { files, skipped, facts }: Survey,
  last: Snapshot | undefined,
  { project, analyser, parsers }: Reading,
): Promise<Snapshot> {
  const cached = new Map<string, Entry>();
  for (const entry of last?.entries ?? []) cached.set(entry.path, entry);
  const entries: Entry[] = [];
  for (const { path, hash, stamp, updatedAt } of files) {
    const fresh = facts.get(path);
    const { outline, wiring } = fresh ? await fresh : (cached.get(path) ?? NO_FACTS);
    entries.push({ path, hash, stamp, updatedAt, outline, wiring });
  }
  const sources = visibleSources(entries, skipped, analyser.languages);
  return { entries, skipped, sources, links: await analyser.link(project, sources, last, parsers) };
}

/** The recent files of two snapshots, if they have the same outlines, links and gaps, and so the same map otherwise. */
export function onlyRecentFiles(last: Snapshot, next: Snapshot): RecentFiles | undefined {
  const alike = isSameJson(last.skipped, next.skipped) && resolvesAlike(last, next);
  return alike ? { before: recentFiles(last), after: recentFiles(next) } : undefined;
}

/** The parts in which the stored map differs from a fresh one. */
export function driftBetween(stored: Snapshot, fresh: Snapshot): string[] {
  return differingParts(mapOf(stored), mapOf(fresh));
}

/** The write that stores a snapshot. `alike` is a stored cache with the same outlines and links. */
export function snapshotWrite(
  project: Project,
  header: CacheHeader,
  snapshot: Snapshot,
  keepPrevious: boolean,
  alike?: CacheIndex,
): FileWrite {
  return cacheWrite(project, encodeSnapshot(header, snapshot, alike), keepPrevious);
}
