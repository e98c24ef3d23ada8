// The part of a stored map that one kind of question needs, without decoding or resolving the rest.

import { resolveMap } from "../link/resolve-map.ts";
import type { Outline } from "../model/facts.ts";
import type { ProjectMap } from "../model/project-map.ts";
import type { StoredLinks } from "../update/cache/body.ts";
import { type CacheIndex, takeLine } from "../update/cache/header.ts";
import { type Entry, visibleSources } from "../update/snapshot.ts";
import type { QueryKind } from "./kinds.ts";

const NEEDED: Readonly<Record<QueryKind, (outline: Outline) => unknown>> = {
  route: () => false,
  importers: () => true,
  symbol: ({ types, components, symbols, models }) => types ?? components ?? symbols ?? models,
  model: ({ models }) => models,
  env: ({ env }) => env,
};

/** A map that answers this kind of question as the whole one does. Undefined if the cache's content makes no sense. */
export function storedParts({ files, skipped, rest }: CacheIndex, kind: QueryKind): ProjectMap | undefined {
  try {
    const [{ outlines, links }] = takeLine<{ outlines: Outline[]; links: StoredLinks }>(rest);
    const entries: Entry[] = [];
    for (const [at, { path, hash, stamp, updatedAt }] of files.entries()) {
      const outline = outlines[at] as Outline;
      if (NEEDED[kind](outline))
        entries.push({ path, hash, stamp, updatedAt, outline: kind === "importers" ? {} : outline, wiring: "{}" });
    }
    const map = resolveMap(
      { sources: visibleSources(entries, skipped), links: { ...links, graph: new Map() } },
      [],
      [],
    );
    if (kind !== "importers") return map;
    const pathAt = (at: number): string => (files[at] as Entry).path;
    map.imports = links.graph.map((row) => ({
      file: pathAt(row[0]),
      targets: row[1].map(pathAt),
      reexports: row[2]?.map(pathAt) ?? [],
    }));
    return map;
  } catch {
    return undefined;
  }
}
