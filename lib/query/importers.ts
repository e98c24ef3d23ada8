// Who imports a file, directly or all the way up.

import { reversed } from "../analysis/link/graph.ts";
import { baseOf, dirOf, isWithin } from "../base/files/paths.ts";
import { compareText } from "../base/text.ts";
import { languageOf } from "../languages/list.ts";
import type { ProjectMap, Route } from "../model/project-map.ts";
import type { Found } from "./kind.ts";
import { looseName, nameDistance, nearest } from "./near.ts";

type Imports = Pick<ProjectMap, "files" | "imports">;

/** A file that depends on another. */
export interface ImporterMatch {
  file: string;
  /** How many imports away it is; only in a transitive answer. */
  depth?: number;
  /** The next file on the way, where that is not the one asked about. */
  via?: string;
  /** It only re-exports names. */
  reexport?: true;
}

/** The importers of a path. `files` are those at the path, and `known` is false if the map has none. */
export type Importers = Found<ImporterMatch> & { known: boolean; files: string[] };

/**
 * The files that depend on the start files. A barrel that re-exports a name is listed, but its importers only if they
 * take that name, which their own `targets` say.
 */
function dependants({ imports }: Imports, start: readonly string[], maxDepth: number): ImporterMatch[] {
  const reached = new Map(start.map((file): [string, ImporterMatch] => [file, { file, depth: 0 }]));
  for (const edge of ["targets", "reexports"] as const) {
    const importers = reversed(
      imports.map((row) => [row.file, row] as const),
      (row) => row[edge],
    );
    for (const { file: via, depth = 1 } of reached.values()) {
      for (const file of depth < maxDepth ? (importers.get(via) ?? []) : []) {
        if (reached.has(file)) continue;
        reached.set(file, {
          file,
          ...(maxDepth > 1 ? { depth: depth + 1 } : {}),
          ...(depth > 0 || start.length > 1 ? { via } : {}),
          ...(edge === "reexports" ? { reexport: true } : {}),
        });
      }
    }
  }
  const found = [...reached.values()].slice(start.length);
  return found.sort((a, b) => (a.depth ?? 0) - (b.depth ?? 0) || compareText(a.file, b.file));
}

/** The files whose paths are like one that is not in the map. */
export function similarFiles(files: readonly string[], path: string): ImporterMatch[] {
  const stemOf = (file: string): string => file.replace(/(?<=[^/])\.[^./]*$/, "").replace(/\/(?:index|__init__)$/, "");
  // Python names a module with dots.
  const stem = /^\w+(?:\.\w+)+$/.test(path) && !languageOf(path) ? path.replaceAll(".", "/") : stemOf(path);
  const name = looseName(baseOf(stem));
  const folders = dirOf(stem).split("/");
  const score = (file: string): number => {
    const distance = nameDistance(name, looseName(baseOf(stemOf(file))));
    const elsewhere = folders.filter((folder) => !`/${file}`.includes(`/${folder}/`)).length / folders.length;
    return distance < 1 ? 0.7 * distance + 0.25 * elsewhere + (dirOf(file) === dirOf(path) ? 0 : 0.01) : 1;
  };
  return nearest(files, score).map((file) => ({ file }));
}

/** The files that import a file, or from outside a folder any file in it. `near` is for a path that the map lacks. */
export function findImporters(map: Imports, path: string, transitive: boolean): Importers {
  const under = (wanted: string): string[] => map.files.filter((file) => isWithin(wanted, file.normalize()));
  // A path may be copied with its line number, or typed with backslashes.
  const start = [path, path.replace(/(?::\d+)+$/, "").replaceAll("\\", "/")]
    .map((each) => under(each.normalize()))
    .find(({ length }) => length > 0);
  if (!start) return { known: false, files: [], matches: [], near: similarFiles(map.files, path) };
  const matches = dependants(map, start, transitive ? Number.POSITIVE_INFINITY : 1);
  return { known: true, files: start, matches, near: [] };
}

/** A file with middleware or another guard, and the routes under that. */
export interface Mount {
  file: string;
  routes: Omit<Route, "handled_by" | "guarded_by">[];
}

/** The routes that some files guard, by the first such file of each. */
export function mountsOf(routes: readonly Route[], files: ReadonlySet<string>): Mount[] {
  const guardOf = (route: Route): string | undefined =>
    route.guarded_by?.find(({ file, defined }) => defined && files.has(file))?.file;
  return [...Map.groupBy(routes, guardOf)].flatMap(([file, under]) =>
    file ? { file, routes: under.map(({ handled_by: _handler, guarded_by: _guards, ...route }) => route) } : [],
  );
}
