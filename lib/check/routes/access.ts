// How a change has altered who may call each route.
import { weaklyMemoized } from "../../base/memoized.ts";
import type { Route } from "../../model/project-map.ts";
import type { GuardRow, RouteAccess } from "../../query/access/access.ts";
import { without } from "../../render/compare.ts";
import type { Comparison, Version } from "../comparison.ts";
import type { RouteChange } from "../verdict.ts";
import { affectedAmong, judgeOf } from "./affected.ts";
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

const guardsOf = ({ checks }: RouteAccess): GuardRow[] => checks.filter(({ guard }) => guard);
const spelt = (guard: GuardRow): string => JSON.stringify([guard.name, guard.arguments]);

/** The changes of a comparison. */
export const accessChanges = weaklyMemoized(async (comparison: Comparison): Promise<AccessChanges> => {
  const { added, removed, kept } = routeChanges(comparison);
  const affected = await affectedAmong(comparison, kept);
  if (added.length + removed.length + affected.length === 0) return { added: [], removed: [], altered: [] };
  const guardedIn = async (version: Version): Promise<(route: Route) => Guarded> => {
    const accessOf = await judgeOf(comparison, version);
    return (route) => ({ ...accessOf(route), route });
  };
  const [past, present] = [await guardedIn(comparison.before), await guardedIn(comparison.after)];
  const altered = affected.flatMap(([old, route]) => {
    const [was, now] = [past(old), present(route)];
    // Where the handler is gone, the last guard is taken for it, and still runs.
    const lost = without(guardsOf(was), guardsOf(now), spelt).filter(({ name }) => name !== route.handled_by?.name);
    const gained = without(guardsOf(now), guardsOf(was), spelt);
    return was.access !== now.access || lost.length + gained.length > 0 ? { was, now, lost, gained } : [];
  });
  return { added: added.map(present), removed: removed.map(past), altered };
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
