// Lets a snapshot that an earlier extractor stored show the map that it showed then. It is never linked from.

import { isSecret } from "../../base/files/secrets.ts";
import { isFolderEntry } from "../../base/files/skipped.ts";
import type { Gap } from "../../model/project-map.ts";
import { type Snapshot, visibleSources } from "../snapshot.ts";
import { unreadByExtractor1 } from "./extractor-1.ts";
import type { CacheHeader } from "./header.ts";

/** Extractor 1 stored no gaps for unread frameworks: it derived them from the outlines each time. */
function fromExtractor1(snapshot: Snapshot): Snapshot {
  const { sources, links } = snapshot;
  const derived = sources
    .having("frameworks")
    .filter(({ path }) => !sources.languages.isTestCode(path) && !path.includes("migrations/"))
    .flatMap(({ path: file, outline: { frameworks = [] } }) =>
      frameworks.flatMap((name): Gap[] => {
        const unread = unreadByExtractor1(name);
        return unread ? [{ file, line: null, reason: `uses ${name}, whose ${unread} are not read` }] : [];
      }),
    );
  // A rollback stores the migrated snapshot under its old extractor, so the gaps may be there already.
  const gaps = new Map([...links.gaps, ...derived].map((gap) => [JSON.stringify(gap), gap]));
  return { ...snapshot, links: { ...links, gaps: [...gaps.values()] } };
}

/** Drops the files that were not yet known to be secret. */
function withoutSecrets(snapshot: Snapshot): Snapshot {
  const isKept = (path: string): boolean => !isSecret(path);
  const entries = snapshot.entries.filter(({ path }) => isKept(path));
  const skipped = snapshot.skipped.filter((each) => isFolderEntry(each) || isKept(each.path));
  if (entries.length === snapshot.entries.length && skipped.length === snapshot.skipped.length) return snapshot;
  const graph = new Map(snapshot.links.graph);
  for (const [file, edges] of graph)
    graph.set(file, { ...edges, targets: edges.targets.filter(isKept), reexports: edges.reexports.filter(isKept) });
  return {
    entries,
    skipped,
    sources: visibleSources(entries, skipped, snapshot.sources.languages),
    links: { ...snapshot.links, graph },
  };
}

/** Whether an extractor is one that freshmap has had. */
export function isKnownExtractor(extractor: CacheHeader["extractor"]): boolean {
  return typeof extractor === "string" || extractor === 1 || extractor === 2;
}

/** A stored snapshot in today's terms. */
export function migrated(snapshot: Snapshot, extractor: CacheHeader["extractor"]): Snapshot {
  return withoutSecrets(extractor === 1 ? fromExtractor1(snapshot) : snapshot);
}
