// Chooses the files whose programs are evaluated.

import type { ImportGraph } from "../../model/links.ts";
import type { Sources } from "../../model/sources.ts";
import type { Framework } from "../frameworks/framework.ts";
import type { LinkedLanguage } from "../language.ts";
import { closure, reversed } from "./graph.ts";
import { type Context, frameworksOf } from "./modules.ts";

function hasRouters({ evaluate, provides, routerless }: Framework): boolean {
  return evaluate !== undefined && provides === "routes" && !routerless;
}

/**
 * The files that use a framework or make routing calls, and all that import the latter, since a caller may hold the
 * prefix. Files that nothing imports come first, as that is where programs start.
 */
export function entriesOf(sources: Sources, context: Context, graph: ImportGraph): string[] {
  const { hasTestName, isTestCode } = sources.languages;
  const languageOf: (path: string) => LinkedLanguage | undefined = sources.languages.languageOf;
  const all = sources.having("frameworks", "routing");
  // A file that is only named like a test, as `models/test_run.py` is, counts if the application imports it.
  const suspects = all.some(({ path }) => hasTestName(path)) ? [...graph] : [];
  const imported = closure(
    suspects.map(([file]) => file).filter((file) => !isTestCode(file)),
    new Map(suspects.map(([file, { targets }]) => [file, targets])),
  );
  const relevant = all.filter(({ path }) => !isTestCode(path) || (hasTestName(path) && imported.has(path)));
  const users = relevant.filter((file) => frameworksOf(context, file).some(({ evaluate }) => evaluate));
  if (users.length === 0) return [];
  const served = new Set(
    users.filter((file) => frameworksOf(context, file).some(hasRouters)).map(({ path }) => languageOf(path)),
  );
  const runs = (path: string): boolean => !isTestCode(path) && !languageOf(path)?.isView?.(path);
  const importers = reversed(
    [...graph].filter(([file]) => runs(file)),
    ({ targets, reexports }) => [...targets, ...reexports],
  );
  const builders = relevant.filter(({ path, outline }) => outline.routing && served.has(languageOf(path)));
  const callers = closure(
    builders.map(({ path }) => path),
    importers,
  );
  // With no server only models matter, and a file may declare them through a helper that it imports.
  const helped = users
    .flatMap(({ path }) => importers.get(path) ?? [])
    .filter((path) => languageOf(path)?.modelsThroughHelpers);
  const entries = [...new Set([...users.map(({ path }) => path), ...callers, ...helped])]
    .filter((path) => !sources.byPath.get(path)?.outline.declaresOnly)
    .sort();
  return [...entries.filter((path) => !importers.has(path)), ...entries.filter((path) => importers.has(path))];
}
