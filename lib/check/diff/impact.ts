// The review of a change: the symbols whose code differs, what they reach, and what has broken.
import type { Route } from "../../model/project-map.ts";
import { routesOf } from "../../patch/resolve-map.ts";
import type { GuardRow } from "../../query/access/access.ts";
import { type BrokenImport, brokenImports } from "../../query/impact/broken.ts";
import { type Impact, impactOf, type Reaches } from "../../query/impact/impact.ts";
import type { ImpactOptions } from "../../query/impact/lines.ts";
import { guardText } from "../../query/kinds/route.ts";
import { without } from "../../render/compare.ts";
import { type Comparison, has, type Version } from "../comparison.ts";
import { type AccessChange, accessChanges, routeRows } from "../routes/access.ts";
import type { RouteChange } from "../verdict.ts";
import type { ChangedSymbol } from "./changed-code.ts";
import { startOf } from "./start.ts";

/** A route that has gained or lost middleware, decorators or dependencies. */
export interface GuardChange extends Pick<Route, "method" | "url" | "file" | "line"> {
  gained: string[];
  lost: string[];
}

/** What `diff --impact` adds. */
export interface DiffImpact {
  changed: ChangedSymbol[];
  broken: BrokenImport[];
  guards: GuardChange[];
  route_changes: RouteChange[];
  reaches: Reaches;
}

/** An impact, with what decides its caveats. */
export type Review = { impact: DiffImpact } & Pick<Impact, "caveats" | "subject">;

const keyOf = ({ method, url }: Route): string => `${method} ${url}`;

/** Guards by their names, or with their arguments where only those differ. */
function guardChanges({ now, lost, gained }: AccessChange): GuardChange[] {
  const { method, url, file, line } = now.route;
  const names = (guards: readonly GuardRow[], others: readonly GuardRow[]): string[] => [
    ...new Set(guards.map((each) => (others.some(({ name }) => name === each.name) ? guardText(each) : each.name))),
  ];
  const change = { method, url, file, line, gained: names(gained, lost), lost: names(lost, gained) };
  return lost.length + gained.length > 0 ? [change] : [];
}

/** The imports that a change has broken: those of names that a differing file once gave. */
function newlyBroken({ before, after, changed }: Comparison): BrokenImport[] {
  const { uses } = after;
  const heads = [...changed.keys()].flatMap((path) => before.uses.resolver.file(path)?.head ?? []);
  const names = new Set(
    heads.flatMap((head) => (head.exports ?? [...head.definitions, ...(head.imports ?? [])]).map(({ name }) => name)),
  );
  const isMissing = ({ links }: Version, file: string, specifier: string): boolean =>
    links.graph.get(file)?.missing.some(([each]) => each === specifier) === true;
  const isGone = (file: string, specifier: string): boolean =>
    isMissing(after, file, specifier) && !isMissing(before, file, specifier);
  const paths = [...changed.keys()]
    .flatMap((path) => [path, ...before.uses.resolver.imports.importersOf(path)])
    .filter((path) => has(after, path))
    .sort();
  const passesOn = heads.some(({ reexports }) => reexports !== undefined);
  return brokenImports(uses, paths, isGone, (file, from, name) => passesOn || names.has(name) || isGone(file, from));
}

/** The impact of a change. */
export async function diffImpact(comparison: Comparison, options: ImpactOptions = {}): Promise<Review> {
  const [past, today] = [routesOf(comparison.before), comparison.after.map()];
  const { start, changed } = await startOf(comparison);
  const broken = newlyBroken(comparison);
  for (const { file } of broken) start.incidental.add(file);
  const guards = (await accessChanges(comparison)).altered.flatMap(guardChanges);
  // A changed prefix moves routes whose own code is the same.
  const gained = without(today.routes, past, keyOf);
  start.lostRoutes.push(...without(past, today.routes, keyOf));
  start.lines.push(...[...guards, ...gained].map(({ file, line }): [string, number] => [file, line]));
  const { reaches, caveats, subject } = impactOf(start, options);
  return { impact: { changed, broken, guards, route_changes: await routeRows(comparison), reaches }, caveats, subject };
}
