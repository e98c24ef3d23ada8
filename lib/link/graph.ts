// The import graph: which project files each file uses, seen through barrels.

import { exportTables } from "../evaluate/exports.ts";
import { languageOf } from "../languages/list.ts";
import { namePair, type Wiring } from "../model/facts.ts";
import { MISSING, type Modules } from "../model/modules.ts";
import type { Sources } from "../model/sources.ts";

/** One file's imports. */
export interface Edges {
  targets: string[];
  reexports: string[];
  /** The imports that should lead to a project file and do not. */
  missing: [specifier: string, line: number][];
}

/** The edges of every file that has any. */
export type ImportGraph = ReadonlyMap<string, Edges>;

const ASSET = /\.(?:s?css|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm|node)(?:\?|$)/;

/** Whether a module exports names of another. Most do not, and need no tracing. */
export function passesOn({ exports, stars }: Wiring): boolean {
  return stars !== undefined || exports?.some((entry) => entry[3] !== undefined) === true;
}

/** Returns the function that works out one file's edges. Its result never depends on which files were asked before. */
export function edgeFinder(sources: Sources, modules: Modules): (file: string) => Edges | undefined {
  const tableOf = exportTables(sources, modules);

  /** The files that a name passes through on its way out of a module; for `*`, those of all its names. */
  const trace = (start: string, wanted: string): string[] => {
    const files = new Set<string>();
    const pending = new Map<string, [module: string, name: string]>([["", [start, wanted]]]);
    for (const [module, name] of pending.values()) {
      files.add(module);
      const { names } = tableOf(module);
      const nested = names.has(name) ? undefined : modules.submodule(module, name);
      if (nested !== undefined) files.add(nested);
      for (const exported of name === "*" ? names.values() : [names.get(name)]) {
        if (!exported) continue;
        for (const file of exported.via) files.add(file);
        const [, , imported, specifier] = exported.entry;
        const resolved = specifier === undefined ? [] : modules.resolve(exported.file, specifier);
        for (const next of typeof resolved === "number" ? [] : resolved) {
          pending.set(`${next}\0${imported}`, [next, imported]);
          // A package that imports one of its own modules.
          const own = next === module ? modules.submodule(next, imported) : undefined;
          if (own !== undefined) files.add(own);
        }
      }
    }
    return [...files];
  };

  const traced = new Map<string, Map<string, string[]>>();
  const filesBehind = (module: string, name: string): string[] => {
    const byName = traced.get(module) ?? new Map<string, string[]>();
    const files = byName.get(name) ?? trace(module, name);
    traced.set(module, byName.set(name, files));
    return files;
  };

  const barrels = new Map<string, boolean>();
  return (file) => {
    const { imports = [], exports = [], stars = [] } = sources.wiringOf(file);
    const targets = new Set<string>();
    const reexports = new Set<string>();
    const missing = new Map<string, number>();
    const find = (specifier: string, line: number): readonly string[] => {
      const target = modules.resolve(file, specifier);
      if (target === MISSING && !missing.has(specifier) && !ASSET.test(specifier)) missing.set(specifier, line);
      return typeof target === "number" ? [] : target;
    };
    for (const [specifier, line, names] of imports) {
      for (const module of find(specifier, line)) {
        targets.add(module);
        const isBarrel =
          barrels.get(module) ?? (languageOf(module)?.isPackageIndex?.(module) || passesOn(sources.wiringOf(module)));
        barrels.set(module, isBarrel);
        if (!isBarrel) continue;
        for (const name of names) for (const each of filesBehind(module, namePair(name)[0])) targets.add(each);
      }
    }
    const passedOn = exports.flatMap(([, line, , specifier]) =>
      specifier === undefined ? [] : [[specifier, line] as const],
    );
    for (const [specifier, line] of [...passedOn, ...stars])
      for (const module of find(specifier, line)) reexports.add(module);
    const listed = (paths: Set<string>): string[] =>
      [...paths].filter((path) => path !== file && sources.byPath.has(path)).sort();
    const edges = { targets: listed(targets), reexports: listed(reexports), missing: [...missing] };
    return edges.targets.length + edges.reexports.length + missing.size > 0 ? edges : undefined;
  };
}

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
