// Joins the index with the map's knowledge of imports.
import { reversed } from "../../link/graph.ts";
import type { Linked } from "../../link/link.ts";
import { contextOf } from "../../link/modules.ts";
import type { SymbolIndex } from "../../update/index/rows.ts";
import { Resolver } from "./resolver.ts";
import { Uses } from "./uses.ts";

/** The references of a linked project, ready to be resolved. */
export async function usesOf(index: SymbolIndex, { sources, links: { graph } }: Linked): Promise<Uses> {
  const { resolve, submodule, languageOf } = (await contextOf(sources)).modules;
  let importers: Map<string, string[]> | undefined;
  const importersOf = (path: string): readonly string[] => {
    importers ??= reversed(graph, ({ targets, reexports }) => targets.concat(reexports));
    return importers.get(path) ?? [];
  };
  return new Uses(new Resolver(index, { resolve, submodule, languageOf, importersOf, graph }));
}
