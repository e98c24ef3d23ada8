// How a change has altered who may call each route.
import { weaklyMemoized } from "../../base/memoized.ts";
import { SETTINGS_MODULE } from "../../model/access.ts";
import type { Route } from "../../model/project-map.ts";
import type { GuardRow, RouteAccess } from "../../query/access/access.ts";
import { without } from "../../render/compare.ts";
import { type Comparison, has, isWhole } from "../comparison.ts";
import type { RouteChange } from "../verdict.ts";
import { affectedAmong, filesOf, judgeOf } from "./affected.ts";
import { keyOf, routeChanges } from "./changes.ts";

/** A route of one version, with who may call it. */
export type Guarded = RouteAccess & { route: Route };

/** A route whose access or guards differ. `lost` and `gained` both have a guard that is given other arguments. */
export interface AccessChange {
  was: Guarded;
  now: Guarded;
  lost: GuardRow[];
  gained: GuardRow[];
  /** A file that its access rests on, and that no longer parses. */
  broken?: string;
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
  const [ofBefore, ofAfter] = [
    await judgeOf(comparison, comparison.before),
    await judgeOf(comparison, comparison.after),
  ];
  const past = (route: Route): Guarded => ({ ...ofBefore(route), route });
  const present = (route: Route): Guarded => ({ ...ofAfter(route), route });
  // A route whose handler's file is gone answers no one, and has only lost the guards that the file named.
  const served = affected.filter(
    ([{ handled_by: old }, { handled_by: now }]) =>
      !old?.defined || !now || now.defined || has(comparison.after, old.file),
  );
  const judged = served.map(([old, route]) => ({ was: past(old), now: present(route) }));
  const broken = [...comparison.changed.keys()].find(
    (path) => !isWhole(comparison, path) && (ofBefore.code.consulted.has(path) || SETTINGS_MODULE.test(path)),
  );
  const altered = judged.flatMap(({ was, now }): AccessChange | [] => {
    // What a file held is not known to be gone while the file does not parse.
    if (broken && !filesOf(now.route).some((file) => file !== broken && comparison.changed.has(file))) {
      const isOpened = was.access === "protected" && now.access !== "protected";
      return isOpened ? { was, now: { ...now, access: "unknown" }, lost: [], gained: [], broken } : [];
    }
    const [lost, gained] = [without(guardsOf(was), guardsOf(now), spelt), without(guardsOf(now), guardsOf(was), spelt)];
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
