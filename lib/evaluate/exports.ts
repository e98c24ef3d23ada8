// Follows exported names through barrels, `export *` and renames, safely on cycles.

import type { Export } from "../model/facts.ts";
import type { Modules } from "../model/modules.ts";
import type { Sources } from "../model/sources.ts";

/** Where a module gets an exported name from. */
export interface Exported {
  /** The file whose `export` statement names it. */
  file: string;
  entry: Export;
  /** The files reached by `export *` on the way, that one included. */
  via: readonly string[];
  /** The line of the asking module that passes it on. */
  line: number;
}

/** All that a module exports. */
export interface ExportTable {
  names: ReadonlyMap<string, Exported>;
  /** The `export *` that lead out of the project or nowhere, so that more names may exist. */
  unfollowed: { specifier: string; line: number }[];
}

/** Returns the function that gives a module's exports. */
export function exportTables(sources: Sources, modules: Modules): (file: string) => ExportTable {
  const tables = new Map<string, ExportTable>();
  const build = (start: string): ExportTable => {
    const names = new Map<string, Exported>();
    const unfollowed: ExportTable["unfollowed"] = [];
    const reached = new Map<string, { via: string[]; line?: number }>([[start, { via: [] }]]);
    for (const [file, { via, line }] of reached) {
      const { exports = [], stars = [] } = sources.wiringOf(file);
      for (const entry of exports) {
        const [name] = entry;
        if (!names.has(name) && (name !== "default" || file === start))
          names.set(name, { file, entry, via, line: line ?? entry[1] });
      }
      for (const [specifier, starLine] of stars) {
        const targets = modules.resolve(file, specifier);
        if (typeof targets === "number") unfollowed.push({ specifier, line: line ?? starLine });
        else
          for (const target of targets)
            if (!reached.has(target)) reached.set(target, { via: [...via, target], line: line ?? starLine });
      }
    }
    return { names, unfollowed };
  };
  return (file) => {
    const table = tables.get(file) ?? build(file);
    tables.set(file, table);
    return table;
  };
}
