// The cache's `sections`: the map by file, for other programs to read. freshmap itself never reads it back.

import { treeRows } from "../../render/tree.ts";
import { configOf, pathsOf, routesOf } from "../resolve-map.ts";
import { recentFiles, type Snapshot } from "../snapshot.ts";

/** The `sections` of a snapshot made at the given time. */
export function sectionsOf(snapshot: Snapshot, generatedAt: string): object {
  const routesByFile = Map.groupBy(routesOf(snapshot), ({ file }) => file);
  const types: [string, object][] = [];
  const routes: [string, object][] = [];
  const components: [string, object][] = [];
  const times = new Map<number, string>();
  for (const { path, hash, updatedAt, outline } of snapshot.entries) {
    const served = routesByFile.get(path);
    if (!(served || outline.types || outline.components) || !snapshot.sources.byPath.has(path)) continue;
    const updated_at = times.get(updatedAt) ?? new Date(updatedAt).toISOString();
    times.set(updatedAt, updated_at);
    if (outline.types) types.push([path, { hash, items: outline.types.map(([name]) => name), updated_at }]);
    if (served) {
      const methods = [...new Set(served.map(({ method }) => method))];
      const [url, ...others] = new Set(served.map((route) => route.url));
      routes.push([path, { hash, methods, url, other_urls: others.length > 0 ? others : undefined, updated_at }]);
    }
    if (outline.components) {
      const [name, ...others] = outline.components.map(([each]) => each);
      components.push([path, { hash, name, other_names: others.length > 0 ? others : undefined, updated_at }]);
    }
  }
  return {
    tree: { content: treeRows(pathsOf(snapshot.sources)).join("\n"), updated_at: generatedAt },
    types: { files: Object.fromEntries(types) },
    routes: { files: Object.fromEntries(routes) },
    components: { files: Object.fromEntries(components) },
    config: configOf(snapshot),
    recent_files: recentFiles(snapshot),
  };
}
