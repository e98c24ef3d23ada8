// Finds the variables that are read through a helper, which is in the caller's file or in one that it imports.

import type { EnvRead, ImportGraph } from "../../model/links.ts";
import type { Sources } from "../../model/sources.ts";

/** The calls that give a helper the name of the variable to read. */
export function helperReads(sources: Sources, graph: ImportGraph): EnvRead[] {
  const homes = new Map<string, string[]>();
  for (const { path, outline } of sources.having("envHelpers"))
    for (const name of outline.envHelpers ?? []) homes.set(name, [...(homes.get(name) ?? []), path]);
  if (homes.size === 0) return [];
  const reads: EnvRead[] = [];
  for (const { path, outline } of sources.having("namingCalls")) {
    for (const [callee, ...read] of outline.namingCalls ?? []) {
      if (homes.get(callee)?.some((home) => home === path || graph.get(path)?.targets.includes(home)))
        reads.push([path, ...read]);
    }
  }
  return reads;
}
