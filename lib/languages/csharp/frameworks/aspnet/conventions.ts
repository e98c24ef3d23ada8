// Conventional routes, such as `{controller=Home}/{action=Index}/{id?}`, which reach the actions that have no template.
import { argumentOf, type Call, is, joinPaths, nameOf, textOf, type Value } from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";

/** A conventional route. Its defaults are by names in lower case. */
export interface Convention {
  pattern: string;
  defaults: ReadonlyMap<string, string | undefined>;
  site: Site;
}

/** What names an action. */
export interface RouteValues {
  area: string | undefined;
  controller: string;
  action: string;
}

const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const ROUTE_VALUE = /\{(area|controller|action)(?::[^{}=]*)?(?:=([^{}]*))?\??\}/gi;

/** The route that a call of one of the methods that add them states. */
export function conventionOf(method: string, call: Call, prefix: string): Convention {
  const area = method.startsWith("MapArea") ? argumentOf(call, "areaName", 1) : undefined;
  const at = area === undefined ? 1 : 2;
  const written = argumentOf(call, "pattern", at) ?? argumentOf(call, "template") ?? argumentOf(call, "url");
  const given = argumentOf(call, "defaults", at + 1);
  const fields: [string, Value][] = [["area", area], ...(is("table", given) ? given.fields : [])];
  return {
    pattern: joinPaths(prefix, method.includes("Default") ? DEFAULT_PATTERN : textOf(written)),
    defaults: new Map(fields.map(([name, value]) => [name.toLowerCase(), nameOf(value)])),
    site: call.site,
  };
}

function same(a: string | undefined, b: string | undefined): boolean {
  return (a ?? "").toLowerCase() === (b ?? "").toLowerCase();
}

/** The URLs at which a conventional route reaches an action: the whole one, and those that leave out defaults. */
export function urlsOf({ pattern, defaults }: Convention, values: RouteValues): string[] {
  const given = (name: string): string | undefined => values[name.toLowerCase() as keyof RouteValues];
  const named = [...pattern.matchAll(ROUTE_VALUE)].map(([, name = ""]) => name.toLowerCase());
  const fits = (name: string): boolean =>
    named.includes(name) ? given(name) !== undefined : same(defaults.get(name), given(name));
  if (!Object.keys(values).every(fits)) return [];

  const segments = pattern.split("/");
  const filled = segments.map((each) => each.replace(ROUTE_VALUE, (_, name) => given(name) ?? ""));
  const urls = [filled.join("/")];
  for (const [at, segment] of [...segments.entries()].reverse()) {
    const [, name, inline] = [...segment.matchAll(ROUTE_VALUE)][0] ?? [];
    if (name ? !same(inline ?? defaults.get(name.toLowerCase()), given(name)) : !/^\{.*[?=].*\}$/.test(segment)) break;
    if (name) urls.push(filled.slice(0, at).join("/"));
  }
  return urls;
}
