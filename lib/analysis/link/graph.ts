// Walks the import graph.
import { once } from "../../base/memoized.ts";
import type { ImportGraph } from "../../model/links.ts";
import type { Sources } from "../../model/sources.ts";

/** For each file, the files that reach it by the edges that `pick` selects. */
export function reversed<Row>(
  graph: Iterable<readonly [file: string, edges: Row]>,
  pick: (edges: Row) => readonly string[],
): Map<string, string[]> {
  const importers = new Map<string, string[]>();
  for (const [file, edges] of graph) {
    for (const target of pick(edges)) {
      const list = importers.get(target);
      if (list) list.push(file);
      else importers.set(target, [file]);
    }
  }
  return importers;
}

/** The start files and all that `next` leads to from them. */
export function closure(start: Iterable<string>, next: ReadonlyMap<string, readonly string[]>): Set<string> {
  const reached = new Set(start);
  for (const file of reached) for (const each of next.get(file) ?? []) reached.add(each);
  return reached;
}

/** Returns the function that gives the code, other than tests, that imports a file. */
export function importerFinder({ languages }: Sources, graph: ImportGraph): (file: string) => string[] {
  const importers = once(() => reversed(graph, ({ targets }) => targets));
  return (file) =>
    importers()
      .get(file)
      ?.filter((path) => languages.hasProgram(path) && !languages.isTestCode(path)) ?? [];
}
