// The routes whose access a change can have altered. Judging one takes parsing, so the walk from the change says which
// routes could run its code, and the files that their judgement reads say whether they do.
import { memoized } from "../../base/memoized.ts";
import { isTestCode } from "../../languages/list.ts";
import { SETTINGS_MODULE } from "../../model/access.ts";
import type { Route } from "../../model/project-map.ts";
import { pathsOf, routesOf } from "../../patch/resolve-map.ts";
import type { AccessFinder, Extent } from "../../query/access/access.ts";
import type { Comparison, Version } from "../comparison.ts";
import type { ChangedSymbol } from "../diff/changed-code.ts";

const configurations = new WeakMap<AccessFinder, string[]>();

type Pair = [before: Route, after: Route];

const startOf = async (comparison: Comparison) => (await import("../diff/start.ts")).startOf(comparison);

/** Returns the function that judges the routes of one of a comparison's versions. */
export async function judgeOf({ settings }: Comparison, version: Version, extent?: Extent): Promise<AccessFinder> {
  const { accessFinder } = await import("../../query/access/access.ts");
  const { uses, sources, read, stored } = version;
  const map = { routes: routesOf(version), pages: [] };
  return accessFinder({ uses, map, paths: pathsOf(sources), read, stored, guards: settings.guards }, extent);
}

/** The files that declare a route, its handler and its guards. */
export function filesOf({ file, handled_by, guarded_by = [] }: Route): string[] {
  return [file, handled_by?.file ?? file, ...guarded_by.flatMap((each) => [each.file, (each.applied_at ?? each).file])];
}

const guardNames = ({ guarded_by = [] }: Route): string => guarded_by.map(({ name }) => name).join();
const moduleOf = ({ framework, file }: Route): string => `${framework} ${file.replace(/\b(?:src|app)\/.*|[^/]*$/, "")}`;
const placeOf = ({ method, url, file }: Pick<Route, "method" | "url" | "file">): string => `${method} ${url} ${file}`;

/**
 * The files from which frameworks take rules for every route, such as Spring's filter chain. No route names them. They
 * are those that a judgement opens by itself, for a route with no code in each module and behind each first guard.
 */
async function configurationOf(comparison: Comparison, version: Version): Promise<string[]> {
  const accessOf = await judgeOf(comparison, version, "configuration");
  const opened = (): string[] => {
    const routes = new Map(routesOf(version).map((each) => [`${moduleOf(each)} ${each.guarded_by?.[0]?.file}`, each]));
    // No file has such a name, so a route's own is opened only if it has rules too.
    const probes = [...routes.values()].map(({ handled_by: _, guarded_by = [], ...route }): Route => {
      return { ...route, file: route.file.replace(/[^/]*$/, "\0$&"), guarded_by: guarded_by.slice(0, 1) };
    });
    for (const probe of probes) accessOf({ ...probe, guarded_by: [] });
    const unguarded = new Set(accessOf.code.consulted);
    for (const probe of probes) accessOf(probe);
    const own = new Set(probes.flatMap(filesOf));
    return [...accessOf.code.consulted].filter((path) => unguarded.has(path) || !own.has(path));
  };
  return memoized(opened, configurations)(accessOf);
}

/** Whether a symbol is a setting that code may read with no import. A module that lists its exports has to be imported. */
function isSetting({ uses }: Version, { kind, file }: ChangedSymbol): boolean {
  const isValue = kind === "constant" || kind === "variable";
  return isValue && SETTINGS_MODULE.test(file) && !uses.resolver.file(file)?.head.exports;
}

/** Whether the judgement of some routes, as far as it goes, reads one of some files. */
async function reads(comparison: Comparison, pairs: Pair[], paths: string[], extent: Extent): Promise<boolean> {
  const readsIn = async (version: Version, routes: Route[]): Promise<boolean> => {
    const accessOf = await judgeOf(comparison, version, extent);
    return routes.some((route) => accessOf(route) && paths.some((path) => accessOf.code.consulted.has(path)));
  };
  if (pairs.length === 0) return false;
  const [past, present] = [pairs.map(([route]) => route), pairs.map(([, route]) => route)];
  // A judgement that read none of the files can lead there now only by way of a new symbol, such as an override.
  const addsSymbols = (await startOf(comparison)).changed.some(({ change }) => change === "added");
  return (await readsIn(comparison.before, past)) || (addsSymbols && readsIn(comparison.after, present));
}

/** The routes that the walk from a change reaches, and all the files that it does. Any route may read a setting. */
async function reachOf(comparison: Comparison, pairs: Pair[]): Promise<{ reached: Pair[]; files: readonly string[] }> {
  const [{ start, changed }, { impactOf }] = await Promise.all([
    startOf(comparison),
    import("../../query/impact/impact.ts"),
  ]);
  if (changed.some((each) => isSetting(comparison.after, each))) return { reached: pairs, files: [] };
  const { reaches, subject } = impactOf(start, { only: "routes" });
  const places = new Set(reaches.routes.map(placeOf));
  return { reached: pairs.filter(([, route]) => places.has(placeOf(route))), files: subject.files ?? [] };
}

/** Of routes whose own files are the same, those that can run the code of some changed files. */
async function dependentAmong(comparison: Comparison, pairs: Pair[], paths: string[]): Promise<Pair[]> {
  const { before, after } = comparison;
  const configuration = [...(await configurationOf(comparison, before)), ...(await configurationOf(comparison, after))];
  if (configuration.some((file) => paths.includes(file))) return pairs;

  const { reached, files } = await reachOf(comparison, pairs);
  // A guard that no route names may run the changed code, and may stand before any route.
  const candidates = configuration.some((file) => files.includes(file)) ? pairs : reached;
  // A judgement follows a name through a barrel by the index, and so does not read the barrel.
  if (candidates.length === 0 || (await startOf(comparison)).redirects) return candidates;
  if (await reads(comparison, candidates, paths, "guards")) return candidates;

  // The guards are as they were, so only a handler that none of them protects can make a difference.
  const byGuards = await judgeOf(comparison, before, "guards");
  const unguarded = reached.filter(([route]) => byGuards(route).access !== "protected");
  return (await reads(comparison, unguarded, paths, "whole")) ? unguarded : [];
}

/** Those of the routes that both versions serve whose access may differ. */
export async function affectedAmong(comparison: Comparison, kept: readonly Pair[]): Promise<Pair[]> {
  const { changed } = comparison;
  const isTouched = (pair: Pair): boolean =>
    guardNames(pair[0]) !== guardNames(pair[1]) || pair.flatMap(filesOf).some((file) => changed.has(file));
  const { true: touched = [], false: others = [] } = Object.groupBy(kept, (pair) => `${isTouched(pair)}`);
  const paths = [...changed.keys()].filter((path) => !isTestCode(path));
  return others.length > 0 && paths.length > 0
    ? [...touched, ...(await dependentAmong(comparison, others, paths))]
    : touched;
}
