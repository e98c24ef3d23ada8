// Walks from changed code to the code that uses it, symbol by symbol.

import type { Site } from "../symbols/meaning.ts";
import type { Declared } from "../symbols/table.ts";
import type { Dependants } from "./dependants.ts";

/** A symbol, or by its path a file's module-level code. */
export type Code = Declared | string;

/** Code that depends on other code. */
export interface Edge {
  to: Code;
  /** The reference that says so, if one does. */
  site?: Site;
  possible?: boolean;
  /** It can only run the other code in passing, as an import or a framework does. That matters to tests alone. */
  isIncidental?: boolean;
  /** The use only adds a route, within a constructor whose class does not depend on it otherwise. */
  onlyRegisters?: boolean;
  /** It holds only where one of these classes or objects is made too. A container may make one that is decorated. */
  needs?: Declared[];
}

/** The path of the file that some code is in. */
export function pathOf(code: Code): string {
  return typeof code === "string" ? code : code.file.path;
}

/** The id of some code. */
export function idOf(code: Code): string {
  return typeof code === "string" ? code : code.id;
}

/** How some code was reached. */
export interface Step {
  depth: number;
  via: Code | undefined;
  edge: Edge | undefined;
}

/** All the code that the start leads to by the edges that pass, nearest first. What has a cause is one step from that. */
export function walk(
  dependants: Dependants,
  start: Iterable<Code>,
  passes: (edge: Edge) => boolean,
  causes: ReadonlyMap<Code, Code> = new Map(),
): Map<Code, Step> {
  const first = [...start].map((code): [Code, Step] => [
    code,
    { depth: Number(causes.has(code)), via: causes.get(code), edge: undefined },
  ]);
  const reached = new Map(first.sort(([, a], [, b]) => a.depth - b.depth));
  for (const [via, { depth }] of reached) {
    for (const edge of dependants.of(via))
      if (!reached.has(edge.to) && passes(edge)) reached.set(edge.to, { depth: depth + 1, via, edge });
  }
  return reached;
}
