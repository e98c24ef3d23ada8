// The heavier half of an update: puts new facts and cached ones together, links them, and encodes the result.

import { differingRows, type RowChange, rowAt, withChanges } from "../../base/files/paths.ts";
import type { Project } from "../../base/io/project.ts";
import type { FileWrite } from "../../base/io/write.ts";
import type { Languages } from "../../model/languages.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { decodeSnapshot, encodeSnapshot } from "../cache/body.ts";
import type { CacheHeader, CacheIndex } from "../cache/header.ts";
import { differingParts } from "../compare.ts";
import { changedInputs } from "../inputs.ts";
import { NO_FACTS } from "../parsed.ts";
import { partsReading } from "../resolve-map.ts";
import { type Entry, mapOf, type Snapshot, visibleSources } from "../snapshot.ts";
import type { Reading } from "./analyser.ts";
import { cacheWrite } from "./cache-file.ts";
import type { Survey } from "./survey.ts";

export { mapOf };

/** The snapshot in a cache, or undefined if its checksum holds and its content still makes no sense. */
export function tryDecode(index: CacheIndex, languages: Languages): Snapshot | undefined {
  try {
    index.snapshot ??= decodeSnapshot(index, languages);
    return index.snapshot;
  } catch {
    return undefined;
  }
}

/** The snapshot of a surveyed project. `last` gives the facts that were not worked out again, and is of the `known` files. */
export async function assemble(
  { known, files, skipped, facts }: Survey,
  last: Snapshot | undefined,
  { project, analyser, parsers }: Reading,
): Promise<Snapshot> {
  const cached = last?.entries ?? [];
  const changes: RowChange<Entry>[] = [];
  for (const { path, now } of differingRows(last ? known : [], files)) {
    const { outline, wiring } = (await facts.get(path)) ?? rowAt(cached, path) ?? NO_FACTS;
    changes.push({
      path,
      now: now && { path, hash: now.hash, stamp: now.stamp, updatedAt: now.updatedAt, outline, wiring },
    });
  }
  // The other entries are the last ones themselves, which whoever compares the two snapshots can skip.
  const entries = withChanges(cached, changes);
  const sources = visibleSources(entries, skipped, analyser.languages, last?.sources);
  return { entries, skipped, sources, links: await analyser.link(project, sources, last, parsers) };
}

/** The parts of the map that are made from what differs between two snapshots. */
export function staleParts(last: Snapshot, next: Snapshot): (keyof ProjectMap)[] {
  return partsReading(changedInputs(last, next).add("times"));
}

/** The parts in which the stored map differs from a fresh one. */
export function driftBetween(stored: Snapshot, fresh: Snapshot): string[] {
  return differingParts(mapOf(stored), mapOf(fresh));
}

/** The write that stores a snapshot, and the lines after its header. What is the same as in the `last` cache is copied. */
export function snapshotWrite(
  project: Project,
  header: CacheHeader,
  snapshot: Snapshot,
  keepPrevious: boolean,
  last?: CacheIndex,
): FileWrite {
  const stored = last && tryDecode(last, snapshot.sources.languages);
  const body = encodeSnapshot(header, snapshot, stored && { lines: last.lines(), snapshot: stored });
  const front = { header, skipped: snapshot.skipped, files: snapshot.entries };
  return cacheWrite(project, body, front, keepPrevious);
}
