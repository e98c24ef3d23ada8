// Follows exported names through barrels, `export *` and renames, safely on cycles.

import { memoized } from "../../base/memoized.ts";
import type { Export } from "../../model/facts.ts";
import type { Modules } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

/** A file on the way of `export *`, and the one that led to it. The way starts at the asking module. */
export interface Hop {
  file: string;
  previous: Hop | undefined;
  /** The line of the asking module at which the way leaves it. */
  line: number | undefined;
}

/** Where a module gets an exported name from. */
export interface Exported {
  /** The file whose `export` statement names it. */
  file: string;
  entry: Export;
  /** The last step of the way to that file. */
  via: Hop;
  /** The line of the asking module that passes it on. */
  line: number;
}

/** All that a module exports. */
export interface ExportTable {
  /** One name. It reads no more of the modules behind `export *` than it must. */
  named(name: string): Exported | undefined;
  readonly names: ReadonlyMap<string, Exported>;
  /** The `export *` that lead out of the project or nowhere, so that more names may exist. */
  readonly unfollowed: { specifier: string; line: number }[];
}

/** What it takes to follow a file's exports to their code. */
export interface ExportReader {
  sources: Sources;
  modules: Pick<Modules, "resolve">;
  exportsOf(file: string): ExportTable;
}

type Reader = Pick<Sources, "wiringOf">;

function tableOf(sources: Reader, modules: Pick<Modules, "resolve">, start: string): ExportTable {
  const names = new Map<string, Exported>();
  const unfollowed: ExportTable["unfollowed"] = [];
  const reached = new Map<string, Hop>([[start, { file: start, previous: undefined, line: undefined }]]);
  const pending = reached.values();

  const visit = (via: Hop): void => {
    const { file, line } = via;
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
          if (!reached.has(target)) reached.set(target, { file: target, previous: via, line: line ?? starLine });
    }
  };
  /** Goes on with the breadth-first search until it has the name, or to its end. */
  const search = (name?: string): void => {
    while (name === undefined || !names.has(name)) {
      const { value } = pending.next();
      if (!value) return;
      visit(value);
    }
  };
  return {
    named(name) {
      search(name);
      return names.get(name);
    },
    get names() {
      search();
      return names;
    },
    get unfollowed() {
      search();
      return unfollowed;
    },
  };
}

/** Returns the function that gives a module's exports. */
export function exportTables(sources: Reader, modules: Pick<Modules, "resolve">): (file: string) => ExportTable {
  return memoized((file: string) => tableOf(sources, modules, file));
}
