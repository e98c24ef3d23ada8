// Links facts that are held in memory, with no cache.

import { byPath } from "../../base/files/paths.ts";
import { asciiJson } from "../../base/text.ts";
import type { Facts } from "../../model/facts.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { sourcesOf } from "../../model/sources.ts";
import { link } from "./link.ts";
import { resolveMap } from "./resolve-map.ts";

/** The map of a project, given each file's path and what `extract` found in it. It has no recent files. */
export async function linkFacts(files: Iterable<readonly [path: string, facts: Facts]>): Promise<ProjectMap> {
  const stored = [...files].map(([path, { outline, wiring }]) => ({ path, outline, wiring: asciiJson(wiring) }));
  const sources = sourcesOf(stored.sort(byPath));
  return resolveMap({ sources, links: await link(sources) }, [], []);
}
