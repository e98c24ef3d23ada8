// What one map has that another lacks. Line numbers and the order of keys are no part of a row's identity.

import { sortKeys } from "../../base/text.ts";
import type { ProjectMap } from "../../model/project-map.ts";

function withoutLine(key: string, value: unknown): unknown {
  if (key === "line" && (typeof value === "number" || value === null)) return undefined;
  return sortKeys(key, value);
}

/** A value as text that is the same wherever in its file it stands. */
export function identity(value: unknown): string {
  return JSON.stringify(value, withoutLine);
}

/** The items that `others` lacks. Two that are alike need two to cancel them. */
export function without<Item>(items: readonly Item[], others: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const spare = Map.groupBy(others, keyOf);
  return items.filter((item) => spare.get(keyOf(item))?.pop() === undefined);
}

function importsWithout(map: ProjectMap, other: ProjectMap): ProjectMap["imports"] {
  const before = new Map(other.imports.map((row) => [row.file, row]));
  return map.imports
    .map(({ file, targets, reexports }) => ({
      file,
      targets: without(targets, before.get(file)?.targets ?? [], String),
      reexports: without(reexports, before.get(file)?.reexports ?? [], String),
    }))
    .filter(({ targets, reexports }) => targets.length + reexports.length > 0);
}

/**
 * The rows of a map that the other lacks, shaped like a map. A row that changed is in both directions' results.
 * `ranking` and `recent_files` are orders, not things, and stay empty.
 */
export function subtract(map: ProjectMap, other: ProjectMap): ProjectMap {
  const declared = (item: { name: string; kind?: string; file: string }): string =>
    `${item.kind} ${item.name}\0${item.file}`;
  return {
    files: without(map.files, other.files, String),
    routes: without(map.routes, other.routes, identity),
    pages: without(map.pages, other.pages, identity),
    models: without(map.models, other.models, ({ fields, columns, relations, ...head }) =>
      identity([head, [...fields, ...columns, ...relations].map(identity).sort()]),
    ),
    types: without(map.types, other.types, declared),
    components: without(map.components, other.components, declared),
    symbols: without(map.symbols, other.symbols, declared),
    env: without(map.env, other.env, ({ name, has_default }) => `${name} ${has_default}`),
    imports: importsWithout(map, other),
    ranking: [],
    config: {
      packages: without(map.config.packages, other.config.packages, identity),
      tsconfig: without(map.config.tsconfig, other.config.tsconfig, identity),
    },
    gaps: without(map.gaps, other.gaps, identity),
    recent_files: [],
  };
}
