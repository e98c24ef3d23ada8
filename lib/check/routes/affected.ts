// The routes whose access a change can have altered. Judging one takes parsing, so the walk from the change says which
// routes could run its code, and the files that their judgement reads say whether they do.
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import { isTestCode } from "../../languages/list.ts";
import { SETTINGS_MODULE } from "../../model/access.ts";
import type { Route } from "../../model/project-map.ts";
import { pathsOf, routesOf } from "../../patch/resolve-map.ts";
import type { AccessFinder, RouteAccess } from "../../query/access/access.ts";
import type { Inspected } from "../../query/access/code.ts";
import type { FileFlow } from "../../query/access/file-flow.ts";
import { type Comparison, has, type Version } from "../comparison.ts";
import type { ChangedSymbol } from "../diff/changed-code.ts";

type Pair = [before: Route, after: Route];

async function finderWith(
  version: Version,
  more: Pick<Inspected, "isUnparsed" | "guards" | "lowered">,
): Promise<AccessFinder> {
  const { accessFinder } = await import("../../query/access/access.ts");
  const map = { routes: routesOf(version), pages: [] };
  return accessFinder({ uses: version.uses, map, paths: pathsOf(version.sources), read: version.read, ...more });
}

/** What is worked out of a version. A process that stays alive keeps the past one for as long as the same files are edited. */
const keptFor = weaklyMemoized((_: Version["uses"]) => ({
  lowered: new Map<string, FileFlow>(),
  verdicts: memoized((_guards: string) => new Map<Route, RouteAccess>()),
  configuration: undefined as string[] | undefined,
}));

/** Each edit adds the files that it changes. */
const MAX_FILES_KEPT = 400;

const finderOf = weaklyMemoized(({ before, settings: { guards } }: Comparison) => {
  const { lowered } = keptFor(before.uses);
  if (lowered.size > MAX_FILES_KEPT) lowered.clear();
  return memoized((version: Version) => finderWith(version, { guards, lowered }));
});

/** Returns the function that judges the routes of one of a comparison's versions. */
export async function judgeOf(comparison: Comparison, version: Version): Promise<(route: Route) => RouteAccess> {
  const accessOf = await finderOf(comparison)(version);
  const known = keptFor(version.uses).verdicts(JSON.stringify(comparison.settings.guards ?? []));
  return memoized((route: Route) => accessOf(route), known);
}

function filesOf({ file, handled_by, guarded_by = [] }: Route): string[] {
  return [file, handled_by?.file ?? file, ...guarded_by.flatMap((each) => [each.file, (each.applied_at ?? each).file])];
}

const guardNames = ({ guarded_by = [] }: Route): string[] => guarded_by.map(({ name }) => name);
const moduleOf = ({ framework, file }: Route): string => `${framework} ${file.replace(/\b(?:src|app)\/.*|[^/]*$/, "")}`;
const placeOf = ({ method, url, file }: Pick<Route, "method" | "url" | "file">): string => `${method} ${url} ${file}`;

/** Enough of some routes to have each of their keys once. */
function sample(routes: readonly Route[], keysOf: (route: Route) => string[]): Route[] {
  const seen = new Set<string>();
  return routes.filter((route) => keysOf(route).filter((key) => !seen.has(key) && seen.add(key)).length > 0);
}

/**
 * The files from which frameworks take rules for every route, such as Spring's filter chain. No route names them. They
 * are those that a judgement opens by itself, so it need parse nothing.
 */
async function configurationOf(version: Version): Promise<string[]> {
  const kept = keptFor(version.uses);
  if (kept.configuration) return kept.configuration;
  const accessOf = await finderWith(version, { isUnparsed: true });
  const routes = sample(routesOf(version), (route) => [moduleOf(route)]);
  for (const { handled_by: _, guarded_by = [], ...route } of routes)
    accessOf({ ...route, line: 0, guarded_by: guarded_by.slice(0, 1) });
  const own = new Set(routes.flatMap(filesOf));
  kept.configuration = [...accessOf.code.consulted].filter((path) => !own.has(path));
  return kept.configuration;
}

/** Whether a symbol is a setting that code may read with no import. A module that lists its exports has to be imported. */
function isSetting({ uses }: Version, { kind, file }: ChangedSymbol): boolean {
  const isValue = kind === "constant" || kind === "variable";
  return isValue && SETTINGS_MODULE.test(file) && !uses.resolver.file(file)?.head.exports;
}

/** Of routes whose own files are the same, those that can run the code of some changed files. */
async function dependentAmong(
  comparison: Comparison,
  pairs: readonly Pair[],
  paths: string[],
): Promise<readonly Pair[]> {
  const { before, after } = comparison;
  const configuration = new Set([...(await configurationOf(before)), ...(await configurationOf(after))]);
  if (paths.some((path) => configuration.has(path))) return pairs;

  const [{ startOf }, { impactOf }] = await Promise.all([
    import("../diff/start.ts"),
    import("../../query/impact/impact.ts"),
  ]);
  const { start, changed, redirects } = await startOf(comparison);
  const { reaches, subject } = impactOf(start, { only: "routes" });
  const places = new Set(reaches.routes.map(placeOf));
  const reached = pairs.filter(([, route]) => places.has(placeOf(route)));
  // What a framework puts before every route, or before those under a path, may run the code too.
  const isGlobal =
    subject.files?.some((file) => configuration.has(file)) || changed.some((each) => isSetting(after, each));
  if (!isGlobal && reached.length === 0) return [];
  // A judgement follows a name through a barrel by the index, and so does not read the barrel.
  if (redirects) return isGlobal ? pairs : reached;
  const accessOf = await finderOf(comparison)(after);
  const others = sample(isGlobal ? pairs.map(([, route]) => route) : [], (route) => [
    `${moduleOf(route)} ${/^(?:\/(?:api|v\d+))*\/[^/]*/.exec(route.url)}`,
    ...guardNames(route),
    ...accessOf.configured(route).map(({ name, file, line }) => `${name} ${file} ${line}`),
  ]);
  const reads = (routes: readonly Route[]): boolean =>
    routes.some((route) => {
      accessOf(route, true);
      return paths.some((path) => accessOf.code.consulted.has(path) || !has(after, path));
    });
  return reads(others) ? pairs : reads(reached.map(([, route]) => route)) ? reached : [];
}

/** Those of the routes that both versions serve whose access may differ. */
export async function affectedAmong(comparison: Comparison, kept: readonly Pair[]): Promise<Pair[]> {
  const { changed } = comparison;
  const isTouched = (pair: Pair): boolean =>
    `${guardNames(pair[0])}` !== `${guardNames(pair[1])}` || pair.flatMap(filesOf).some((file) => changed.has(file));
  const { true: touched = [], false: others = [] } = Object.groupBy(kept, (pair) => `${isTouched(pair)}`);
  const paths = [...changed.keys()].filter((path) => !isTestCode(path));
  return others.length > 0 && paths.length > 0
    ? [...touched, ...(await dependentAmong(comparison, others, paths))]
    : touched;
}
