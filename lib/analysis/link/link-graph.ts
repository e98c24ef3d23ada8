// Works out the import graph. A file's edges come from its own imports, the resolvers, and the barrels that it imports.

import { memoized } from "../../base/memoized.ts";
import { isSameJson } from "../../base/text.ts";
import { type ImportedName, namePair } from "../../model/facts.ts";
import type { Edges, ImportGraph, Reads } from "../../model/links.ts";
import { MISSING, type Modules } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";
import { isBarrel, tracer } from "./barrels.ts";
import { type Changes, recorder } from "./reads.ts";

/** For each imported barrel, what was read to trace names through it. */
export type BarrelReads = ReadonlyMap<string, Reads>;

/** The last graph, and what has changed since. No resolver's answer has. */
export interface LastGraph {
  sources: Sources;
  graph: ImportGraph;
  barrels: BarrelReads;
  changes: Changes;
}

/** One file's edges before barrels are seen through. */
interface Draft {
  targets: Set<string>;
  reexports: Set<string>;
  missing: Map<string, number>;
}

/** The names that files take from one barrel, each with the sets of targets that wait for its trace. */
type Requests = Map<string, Set<string>[]>;

const ASSET =
  /\.(?:s?css|sass|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|mp[34]|webm|ogg|wav|wasm|node)(?:\?|$)/;

/** What a file asks of other modules. An export of its own makes no edge. */
function dependenciesOf(sources: Sources, path: string): unknown[] {
  const { imports, exports = [], stars } = sources.surfaceOf(path);
  return [imports, exports.filter(([, , , from]) => from !== undefined), stars];
}

/** The files whose edges an edit invalidates, and the barrels whose records still hold. */
export function invalidated(sources: Sources, last: LastGraph): { files: Set<string>; barrels: BarrelReads } {
  const { changes, graph } = last;
  // The edges hold a line only for an import that is missing.
  const files = new Set(
    changes.rewired.filter(
      (path) =>
        graph.get(path)?.missing.length ||
        !isSameJson(dependenciesOf(last.sources, path), dependenciesOf(sources, path)),
    ),
  );
  const barrels = new Map([...last.barrels].filter(([, reads]) => !changes.affect(reads)));
  const retraced = new Set([
    ...[...last.barrels.keys()].filter((barrel) => !barrels.has(barrel)),
    ...[...files].filter((path) => isBarrel(sources, path) && !isBarrel(last.sources, path)),
  ]);
  if (retraced.size === 0) return { files, barrels };
  for (const [file, { targets }] of graph) if (targets.some((target) => retraced.has(target))) files.add(file);
  // A file that imports itself is not among its own targets.
  return { files: new Set([...files, ...retraced]), barrels };
}

function draftOf(
  sources: Sources,
  modules: Modules,
  file: string,
  requestsOf: (module: string) => Requests | undefined,
): Draft {
  const { imports = [], exports = [], stars = [] } = sources.wiringOf(file);
  const draft: Draft = { targets: new Set(), reexports: new Set(), missing: new Map() };
  const find = (specifier: string, line: number, names?: ImportedName[]): readonly string[] => {
    const target = modules.resolve(file, specifier, names);
    if (target === MISSING && !draft.missing.has(specifier) && !ASSET.test(specifier))
      draft.missing.set(specifier, line);
    return typeof target === "number" ? [] : target;
  };
  for (const [specifier, line, names] of imports) {
    for (const module of find(specifier, line, names)) {
      draft.targets.add(module);
      const requests = requestsOf(module);
      if (!requests) continue;
      for (const [name] of names.map(namePair)) {
        if (!requests.get(name)?.push(draft.targets)) requests.set(name, [draft.targets]);
      }
    }
  }
  const passedOn = exports.flatMap(([, line, , from]) => (from === undefined ? [] : [[from, line] as const]));
  for (const [specifier, line] of [...passedOn, ...stars])
    for (const module of find(specifier, line)) draft.reexports.add(module);
  return draft;
}

/**
 * The edges of some files, and the barrels' records with what that took added. `exists` must be recorded with the
 * resolvers' reads, since a resolver may name a file that is not there.
 */
export function linkEdges(
  sources: Sources,
  { modules, exists }: { modules: Modules; exists(path: string): boolean },
  files: Iterable<string>,
  earlier: BarrelReads,
): { edges: Map<string, Edges>; barrels: BarrelReads } {
  const requested = new Map<string, Requests>();
  const requestsOf = memoized((module: string) =>
    isBarrel(sources, module) ? requested.set(module, new Map()).get(module) : undefined,
  );
  const drafts = [...files].map((file) => [file, draftOf(sources, modules, file, requestsOf)] as const);

  // One barrel at a time, so that its record is its own and its tables can be freed.
  const barrels = new Map(earlier);
  for (const [barrel, requests] of requested) {
    const record = recorder(sources, earlier.get(barrel));
    const trace = tracer(record.sources, modules, barrel);
    for (const [name, waiting] of requests) {
      const behind = trace(name);
      for (const targets of waiting) for (const file of behind) targets.add(file);
    }
    barrels.set(barrel, record.reads());
  }

  const isFile = memoized(exists);
  const edges = new Map<string, Edges>();
  for (const [file, draft] of drafts) {
    const listed = (paths: Set<string>): string[] => [...paths].filter((path) => path !== file && isFile(path)).sort();
    const [targets, reexports, missing] = [listed(draft.targets), listed(draft.reexports), [...draft.missing]];
    if (targets.length + reexports.length + missing.length > 0) edges.set(file, { targets, reexports, missing });
  }
  return { edges, barrels };
}
