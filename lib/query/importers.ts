// Who imports a file, and which routes, pages and tests a change to it reaches.
import { hasTestName, isTestCode, languageOf } from "../extract/languages.ts";
import { baseOf, dirOf, isCovered, isWithin } from "../files/paths.ts";
import type { ProjectMap } from "../map/project-map.ts";
import { compareText } from "../text.ts";
import type { ImporterMatch, Importers, Reach } from "./kinds.ts";
import { looseName, nearest, unlikeness } from "./near.ts";

type Imports = Pick<ProjectMap, "files" | "imports" | "routes" | "pages">;

/** Files that a framework wraps around every page in their folder, though no page imports them. */
const LAYOUT = /(?:^|\/)(?:(?:layout|template|_app|_document)\.[jt]sx?|\+layout[^/]*)$/;

/** pytest loads this for every test in its folder. */
const FIXTURES = /(?:^|\/)conftest\.py$/;

function importersBy(imports: Imports["imports"], edge: "targets" | "reexports"): Map<string, string[]> {
  const importers = new Map<string, string[]>();
  for (const row of imports)
    for (const target of row[edge]) importers.get(target)?.push(row.file) ?? importers.set(target, [row.file]);
  return importers;
}

/**
 * The files that depend on the start files. A barrel that passes a name on is listed, but its importers only if they
 * take that name, which their own `targets` say.
 */
function dependants({ imports }: Imports, start: readonly string[], maxDepth: number): ImporterMatch[] {
  const reached = new Map(start.map((file): [string, ImporterMatch] => [file, { file, depth: 0 }]));
  for (const edge of ["targets", "reexports"] as const) {
    const importers = importersBy(imports, edge);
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

function reachOf({ files, imports, routes, pages }: Imports, affected: readonly string[]): Reach {
  const reached = new Set(affected);
  const foldersWith = (name: RegExp): Set<string> => new Set(affected.filter((file) => name.test(file)).map(dirOf));
  const [wrapped, prepared] = [foldersWith(LAYOUT), foldersWith(FIXTURES)];
  const imported = new Set(imports.flatMap(({ targets }) => targets));
  // A file in a test folder that others import is a helper.
  const isTest = (file: string): boolean =>
    hasTestName(file)
      ? !FIXTURES.test(file)
      : reached.has(file) && isTestCode(file) && !imported.has(file) && !!languageOf(file);
  return {
    routes: routes.filter(({ file }) => reached.has(file)),
    pages: pages.filter(({ file }) => reached.has(file) || isCovered(wrapped, file)),
    tests: files.filter((file) => (reached.has(file) || isCovered(prepared, file)) && isTest(file)),
  };
}

function similarFiles(files: readonly string[], path: string): ImporterMatch[] {
  const stemOf = (file: string): string => file.replace(/(?<=[^/])\.[^./]*$/, "").replace(/\/(?:index|__init__)$/, "");
  const stem = stemOf(path);
  const name = looseName(baseOf(stem));
  const folders = dirOf(stem).split("/");
  const score = (file: string): number => {
    const unlike = unlikeness(name, looseName(baseOf(stemOf(file))));
    const elsewhere = folders.filter((folder) => !`/${file}`.includes(`/${folder}/`)).length / folders.length;
    return unlike < 1 ? 0.7 * unlike + 0.25 * elsewhere + (dirOf(file) === dirOf(path) ? 0 : 0.01) : 1;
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
  if (!start) return { known: false, matches: [], near: similarFiles(map.files, path) };
  const matches = dependants(map, start, transitive ? Number.POSITIVE_INFINITY : 1);
  if (!transitive) return { known: true, matches, near: [] };
  return { known: true, matches, near: [], reaches: reachOf(map, [...start, ...matches.map(({ file }) => file)]) };
}
