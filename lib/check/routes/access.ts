// How a change has altered who may call each route. Deciding that takes parsing, so only the routes that it can bear on are judged.
import { weaklyMemoized } from "../../base/memoized.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import type { Route } from "../../model/project-map.ts";
import { pathsOf, routesOf } from "../../patch/resolve-map.ts";
import type { GuardRow, RouteAccess } from "../../query/access/access.ts";
import { symbolAt } from "../../query/symbols/table.ts";
import { without } from "../../render/compare.ts";
import type { Comparison, Version } from "../comparison.ts";
import type { RouteChange } from "../verdict.ts";
import { keyOf, routeChanges } from "./changes.ts";

/** A route of one version, with who may call it. */
export type Guarded = RouteAccess & { route: Route };

/** A route whose access or guards differ. `lost` and `gained` both have a guard that is given other arguments. */
export interface AccessChange {
  was: Guarded;
  now: Guarded;
  lost: GuardRow[];
  gained: GuardRow[];
}

/** The routes that are new, gone or guarded differently. */
export interface AccessChanges {
  added: Guarded[];
  removed: Guarded[];
  altered: AccessChange[];
}

type Pair = [before: Route, after: Route];

/** How many imports may lie between a changed file and a guard or a handler that runs its code. */
const MAX_IMPORTS = 3;

const ABOUT_ACCESS =
  /auth|(?<!db_?)session|token|jwt|\b40[13]\b|log_?(?:ged_?)?in|sign(?:ed)?_?in|permi|role|forbid|anonym|secret|cookie|guard|middleware|secur|public|protect|polic|\buser\b|current_?user|api_?key/i;
const SETTINGS = /(?<!lock)\.(?:ya?ml|properties|xml)$/;
const CONTEXT_LINES = 3;

/** Whether a file's change may be about access, by its path, the symbols that it is in, and the lines around it. */
function mayConcernAccess({ before, after }: Comparison, path: string): boolean {
  const concerns = (version: Version, other: Version): boolean => {
    const [lines, table] = [version.read(path).split("\n"), version.uses.resolver.file(path)];
    const numbered = (all: string[]): [number, string][] => [...all.entries()];
    return without(numbered(lines), numbered(other.read(path).split("\n")), ([, text]) => text.trim()).some(([at]) => {
      const around = lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1);
      return ABOUT_ACCESS.test(`${table && symbolAt(table, at + 1)?.qualified} ${around}`);
    });
  };
  return ABOUT_ACCESS.test(path) || concerns(before, after) || concerns(after, before);
}

/** Judges one version's routes, and records which files that took. */
async function judgeOf(version: Version, { settings }: Comparison) {
  const { accessFinder } = await import("../../query/access/access.ts");
  const filesRead = new Set<string>();
  const accessOf = await accessFinder({
    uses: version.uses,
    map: { routes: routesOf(version), pages: [] },
    paths: pathsOf(version.sources),
    read: (path) => filesRead.add(path) && version.read(path),
    guards: settings.guards,
  });
  return { filesRead, judge: (route: Route): Guarded => ({ ...accessOf(route), route }) };
}

function filesOf({ file, handled_by, guarded_by = [] }: Route): string[] {
  return [file, handled_by?.file ?? file, ...guarded_by.flatMap((each) => [each.file, (each.applied_at ?? each).file])];
}

/** Some files, and those that import them through a few others. */
function importersNear({ uses }: Version, paths: readonly string[]): Set<string> {
  const found = new Set(paths);
  for (let depth = 0; depth < MAX_IMPORTS; depth++)
    for (const path of [...found]) for (const importer of uses.resolver.imports.importersOf(path)) found.add(importer);
  return found;
}

/** Enough of some routes to have each of their keys once. */
function sample(pairs: readonly Pair[], keysOf: (route: Route) => string[]): Pair[] {
  const seen = new Set<string>();
  return pairs.filter(([, route]) => keysOf(route).filter((key) => !seen.has(key) && seen.add(key)).length > 0);
}

const guardNames = ({ guarded_by = [] }: Route): string[] => guarded_by.map(({ name }) => name);
const guardsOf = ({ checks }: RouteAccess): GuardRow[] => checks.filter(({ guard }) => guard);
const spelt = (guard: GuardRow): string => JSON.stringify([guard.name, guard.arguments]);

/** The changes of a comparison. */
export const accessChanges = weaklyMemoized(async (comparison: Comparison): Promise<AccessChanges> => {
  const { before, after, changed } = comparison;
  const { added, removed, kept } = routeChanges(comparison);
  const isTouched = (pair: Pair): boolean =>
    `${guardNames(pair[0])}` !== `${guardNames(pair[1])}` || pair.flatMap(filesOf).some((file) => changed.has(file));
  const { true: touched = [], false: untouched = [] } = Object.groupBy(kept, (pair) => `${isTouched(pair)}`);
  const paths = [...changed.keys()].filter(
    (path) =>
      !isTestCode(path) &&
      (classify(path)?.kind.role === "source" || SETTINGS.test(path)) &&
      mayConcernAccess(comparison, path),
  );
  const others = paths.length > 0 ? untouched : [];
  if ([added, removed, touched, others].every(({ length }) => length === 0))
    return { added: [], removed: [], altered: [] };
  const [past, present] = [await judgeOf(before, comparison), await judgeOf(after, comparison)];
  // The others are judged only if a few that stand for them turn out to depend on a changed file.
  const depends = (pairs: readonly Pair[]): boolean =>
    pairs.some(([old, now]) => {
      past.judge(old);
      if (paths.some((path) => before.read(path) === "")) present.judge(now);
      return paths.some((path) => past.filesRead.has(path) || present.filesRead.has(path));
    });
  const importers = importersNear(before, paths);
  const near = others.filter(([route]) => filesOf(route).some((file) => importers.has(file)));
  // A framework's own settings, such as Spring's filter chain, are imported by nothing.
  const isConfigured = depends(sample(others, ({ framework, file }) => [`${framework} ${file.split("/", 1)}`]));
  const isNear =
    isConfigured ||
    depends(sample(near, (route) => [...guardNames(route), `${guardNames(route).length > 0} ${route.method}`]));
  const altered = [...touched, ...(isConfigured ? others : isNear ? near : [])].flatMap(([old, route]) => {
    const [was, now] = [past.judge(old), present.judge(route)];
    const [lost, gained] = [without(guardsOf(was), guardsOf(now), spelt), without(guardsOf(now), guardsOf(was), spelt)];
    return was.access !== now.access || lost.length + gained.length > 0 ? { was, now, lost, gained } : [];
  });
  return { added: added.map(present.judge), removed: removed.map(past.judge), altered };
});

/** The routes that are new or gone, or whose access differs. Those that have opened come first. */
export async function routeRows(comparison: Comparison): Promise<RouteChange[]> {
  const { added, removed, altered } = await accessChanges(comparison);
  const row = (change: RouteChange["change"], route: Route, was?: Guarded, now?: Guarded): RouteChange => {
    const { method, url, file, line } = route;
    return { change, method, url, file, line, was: was?.access ?? null, access: now?.access ?? null };
  };
  const rows = [
    ...altered.flatMap(({ was, now }) => (was.access === now.access ? [] : row("changed", now.route, was, now))),
    ...removed.map((was) => row("removed", was.route, was)),
    ...added.map((now) => row("added", now.route, undefined, now)),
  ];
  const distinct = [...new Map(rows.map((each) => [`${each.change} ${keyOf(each)} ${each.access}`, each])).values()];
  return distinct.sort((a, b) => Number(b.access === "public") - Number(a.access === "public"));
}
