// Links facts that are held in memory, with no cache.
import type { Facts } from "../extract/facts.ts";
import { byPath } from "../files/paths.ts";
import type { ProjectMap } from "../map/project-map.ts";
import { asciiJson } from "../text.ts";
import { link } from "./link.ts";
import { resolveMap } from "./resolve-map.ts";
import { sourcesOf } from "./sources.ts";

/** The map of a project, given each file's path and what `extract` found in it. It has no recent files. */
export async function linkFacts(files: Iterable<readonly [path: string, facts: Facts]>): Promise<ProjectMap> {
  const stored = [...files].map(([path, { outline, wiring }]) => ({ path, outline, wiring: asciiJson(wiring) }));
  const sources = sourcesOf(stored.sort(byPath));
  return resolveMap({ sources, links: await link(sources) }, [], []);
}
