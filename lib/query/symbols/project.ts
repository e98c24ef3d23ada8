// Joins the index with the map's knowledge of imports.

import { reversed } from "../../analysis/link/graph.ts";
import { contextOf } from "../../analysis/link/modules.ts";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import { isSameJson } from "../../base/text.ts";
import { hostOf, LANGUAGES } from "../../languages/list.ts";
import type { ImportGraph, Linked } from "../../model/links.ts";
import { EXTERNAL, type Resolution } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";
import type { SymbolIndex } from "../index/rows.ts";
import { type Imports, Resolver } from "./resolver.ts";
import { Uses } from "./uses.ts";

const importersIn = weaklyMemoized((graph: ImportGraph) =>
  reversed(graph, ({ targets, reexports }) => targets.concat(reexports)),
);

/** The imports of a linked project. Its files are read through `sources`. */
export async function importsFrom(linked: Linked, sources: Sources = linked.sources): Promise<Imports> {
  const { links } = linked;
  const { graph } = links;
  const languages = LANGUAGES.filter(({ id }) => links.resolvers.languages.includes(id));
  // Loading the frameworks would take longer than a query. All they do here is claim their packages' names.
  const { modules } = await contextOf(sources, languages, { withoutFrameworks: true });
  // A template finds names as a source file of its language would in its place.
  const asSource = memoized((path: string) => path + (hostOf(path)?.files[0]?.names[0] ?? ""));
  const languageOf = memoized((path: string) => modules.languageOf(asSource(path)));
  const resolve = (from: string, specifier: string): Resolution => {
    const found = modules.resolve(asSource(from), specifier);
    if (typeof found === "number" || specifier.startsWith(".")) return found;
    const { targets = [], reexports = [] } = graph.get(from) ?? {};
    const isLinked = (path: string): boolean => targets.includes(path) || reexports.includes(path);
    if (found.some((path) => isLinked(path) || path === from || !sources.byPath.has(path))) return found;
    // A package's files are linked by the names that they declare, so none is if those names are gone.
    return isSameJson(modules.resolve(asSource(from), specifier, ["\0"]), []) ? found : EXTERNAL;
  };
  const importersOf = (path: string): readonly string[] => importersIn(graph).get(path) ?? [];
  return { ...modules, languageOf, resolve, importersOf, edgesOf: (path) => graph.get(path), graph, linked };
}

const importsOf = weaklyMemoized((linked: Linked) => importsFrom(linked));

/** The references of a linked project, ready to be resolved. */
export async function usesOf(index: SymbolIndex, linked: Linked): Promise<Uses> {
  return new Uses(new Resolver(index, await importsOf(linked)));
}
