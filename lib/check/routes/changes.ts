// The routes that a change has added, removed and kept.

import { weaklyMemoized } from "../../base/memoized.ts";
import { count } from "../../base/text.ts";
import type { Route } from "../../model/project-map.ts";
import { routesOf } from "../../patch/resolve-map.ts";
import { type Comparison, has, isWhole } from "../comparison.ts";

/** A route as `METHOD url`. */
export function labelOf({ method, url }: Pick<Route, "method" | "url">): string {
  return `${method} ${url}`;
}

/** A route in a sentence, with how many more there are. */
export function routesLabel(first: Route, more: number): string {
  return `\`${labelOf(first)}\`${more > 0 ? ` and ${count(more, "more route")}` : ""}`;
}

/** What a client sees of a route. The names of its parameters make no difference. */
export function keyOf({ method, url }: Pick<Route, "method" | "url">): string {
  return `${method} ${url.replace(/:\w+|\{[^}]*\}|\[[^\]]*\]+|<[^>]*>/g, ":").replace(/\/$/, "")}`;
}

/** How the routes differ. */
export interface RouteChanges {
  added: Route[];
  removed: Route[];
  /** Each route that both versions serve, before and after. */
  kept: [before: Route, after: Route][];
  /** Less of the routing could be read than before, so a route that is not listed may still be served. */
  isUnsure: boolean;
}

/** The changes of a comparison. */
export const routeChanges: (comparison: Comparison) => RouteChanges = weaklyMemoized((comparison: Comparison) => {
  const { before, after, changed } = comparison;
  const [old, now] = [before, after].map(({ links }) => [links.conventions, links.programs]);
  const [past, present] = [routesOf(before), routesOf(after)];
  const isSame = old?.every((part, at) => part === now?.[at]);
  if (isSame) return { added: [], removed: [], kept: present.map((route) => [route, route]), isUnsure: false };
  const [formers, served] = [Map.groupBy(past, keyOf), Map.groupBy(present, keyOf)];
  // A URL may be declared twice, under different constraints.
  const kept = present.flatMap((route): [Route, Route][] => {
    const namesakes = formers.get(keyOf(route)) ?? [];
    const isAlike = (each: Route): boolean =>
      each.file === route.file && each.handled_by?.name === route.handled_by?.name;
    const [alike, twins] = [namesakes.filter(isAlike), served.get(keyOf(route))?.filter(isAlike) ?? []];
    const guards = ({ guarded_by = [] }: Route): string => guarded_by.map(({ name }) => name).join();
    const former =
      (alike.length === twins.length
        ? alike[twins.indexOf(route)]
        : alike.find((each) => guards(each) === guards(route))) ??
      alike[0] ??
      namesakes.find(({ file }) => file === route.file) ??
      namesakes[0];
    return former ? [[former, route]] : [];
  });
  const routers = new Set(past.map(({ file }) => file));
  const unread = ({ links }: Comparison["before"]): number =>
    [...links.gaps.filter(({ file }) => routers.has(file)), ...links.conventions.gaps, ...links.programs.gaps].length;
  return {
    added: present.filter((route) => !formers.has(keyOf(route))),
    removed: past.filter((route) => !served.has(keyOf(route)) && !served.has(keyOf({ ...route, method: "ALL" }))),
    kept,
    isUnsure: unread(after) > unread(before) || [...changed.keys()].some((path) => !isWhole(comparison, path)),
  };
});

/** The route that a change has added for the handler of one that it removed. */
export function movedTo({ added }: RouteChanges, { handled_by: old, method }: Route): Route | undefined {
  const same = added.filter(
    ({ handled_by }) =>
      old?.defined && handled_by?.name === old.name && handled_by.file === old.file && !old.name.startsWith("("),
  );
  return same.find((each) => each.method === method) ?? same[0];
}

const CONFIGURES = /config|middleware|proxy|nginx|caddy|vercel|netlify|redirects/i;

/** Whether a change has handed a route's URL to something whose routes are not read: a library, a proxy or a static file. */
export function isHandedOver(comparison: Comparison, route: Route): boolean {
  const { before, after, changed } = comparison;
  const { added, kept } = routeChanges(comparison);
  const segments = route.url.split("/");
  const prefixes = segments
    .map((_, at) => segments.slice(0, at + 1).join("/"))
    .filter((prefix) => /^[\w/.-]{2,}$/.test(prefix) && !added.some(({ url }) => url.replace(/\/$/, "") === prefix));
  const isMounted = (path: string): boolean =>
    prefixes.some((prefix) => {
      const mount = new RegExp(`["'\` ]${prefix}/?(?:["'\` ]|\\*|:\\w+[*+]|\\(\\.)`);
      return mount.test(after.read(path)) && !mount.test(before.read(path));
    });
  const routers = new Set([route.file, ...kept.map(([, { file }]) => file)]);
  return [...changed.keys()].some(
    (path) =>
      (path.endsWith(route.url) && !has(before, path)) ||
      ((routers.has(path) || CONFIGURES.test(path)) && isMounted(path)),
  );
}
