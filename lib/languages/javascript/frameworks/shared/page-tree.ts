// Turns a tree of routes into pages. Each client's router says what its own routes mean.

import type { Given, Machine, Value } from "../../../../analysis/index.ts";
import {
  assumed,
  displayUrl,
  gapsOfPiece,
  handled,
  is,
  noteGap,
  optionalText,
  pathsOf,
  plain,
  REPLACEABLE,
  tidyPath,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import type { CodeRef, Handled, Page, Site } from "../../../../model/project-map.ts";
import { elementOf } from "./views.ts";

const MAX_DEPTH = 30;
const MAX_VISITS = 20_000;

/** What one route says. */
export interface PageNode<Route> {
  site: Site;
  /** Its paths. With none, it is only a layout. An index route has the path "". */
  paths: readonly string[];
  /** What it shows. Without it, the route only groups others or redirects. */
  view?: Handled | undefined;
  /** The file of its page, where that is not its component's. */
  file?: string;
  guards?: readonly CodeRef[];
  /** Its children are routers of their own, whose absolute paths start here. */
  rebases?: boolean;
  children: readonly Route[];
}

/** Where a route is: under a URL, behind guards, in a router whose absolute paths start at `base`. */
export interface Place {
  base: string;
  prefix: string;
  guards: readonly CodeRef[];
}

/** The place of a router's first routes. */
export function startAt(base: string, guards: readonly CodeRef[] = []): Place {
  return { base, prefix: base, guards };
}

/** Notes what is not known about a piece of a URL. */
function reportUnknownPiece(machine: Machine, piece: string, what: string, site: Site): void {
  machine.gaps.push(...gapsOfPiece(piece, what, site.file, site.line));
}

/** A router's base path. One that is chosen at deployment is taken to be the root, and unless a bundler sets it, a gap. */
export function baseOf(machine: Machine, { value, site }: Given): string {
  if (value === undefined || (is("unknown", value) && /^(?:BASE|PUBLIC)_URL$/.test(value.env ?? ""))) return "";
  const given = optionalText(value);
  const base = typeof given === "string" ? given : assumed("", REPLACEABLE);
  reportUnknownPiece(machine, base, "the base path", site);
  return plain(base);
}

/** The paths in a route's field, of which there may be none. */
export function pathsIn(value: Value): string[] {
  return value === undefined ? [] : pathsOf(value);
}

/** The route objects and elements in a list. Anything else in it is a gap. */
export function routesIn(machine: Machine, { value, site }: Given, depth = 0): Given[] {
  if (typeof value !== "object") return [];
  if (is("table", value) || elementOf(value)) return [{ value, site }];
  const inner = (items: Value[]): Given[] =>
    items.flatMap((item) => routesIn(machine, { value: item, site }, depth + 1));
  if (is("list", value) && depth < MAX_DEPTH && machine.fuel-- > 0) return inner(value.items);
  // `flag && route` is the route, or else something false.
  if (is("either", value))
    return inner(value.options.filter((each) => each !== UNKNOWN || !value.options.includes(false)));
  const reason = is("external", value) && value.package ? `pages from ${value.package} are not listed` : undefined;
  noteGap(machine, site, reason ?? "some of these routes could not be worked out: pages may be missing");
  return [];
}

/** The pages of a tree. A route with children is their layout, and a page only if none of them has its URL. */
export function pagesOf<Route>(
  machine: Machine,
  framework: string,
  routes: readonly Route[],
  start: Place,
  describe: (route: Route) => PageNode<Route> | undefined,
): Page[] {
  const pages: Page[] = [];
  let visits = 0;

  /** Returns the URLs that the route and those under it answer. */
  const visit = (route: Route, place: Place, depth: number): string[] => {
    const node = describe(route);
    if (!node) return [];
    const { site, paths, view, children } = node;
    if (depth > MAX_DEPTH || ++visits > MAX_VISITS) {
      noteGap(machine, site, "routes are nested too much to follow: pages are missing");
      return [];
    }
    const guards = [...place.guards, ...(node.guards ?? []), ...(view?.guarded_by ?? [])];
    const around = view?.handled_by ? [...guards, view.handled_by] : guards;
    return (paths.length > 0 ? paths : [""]).flatMap((path) => {
      reportUnknownPiece(machine, path, "the path", site);
      const whole = tidyPath(plain(path).startsWith("/") ? place.base : place.prefix, path);
      const prefix = children.length > 0 ? whole.replace(/\/?\*$/, "") : whole;
      const inside = { base: node.rebases ? prefix : place.base, prefix, guards: around };
      const below = children.flatMap((child) => visit(child, inside, depth + 1));
      const isLayout = below.length > 0 && (path === "" || below.includes(whole) || below.includes(prefix || "/"));
      if (paths.length === 0 || isLayout) return below;
      const file = node.file ?? view?.handled_by?.file ?? site.file;
      if (view) pages.push({ url: displayUrl(whole), file, framework, ...handled(view.handled_by, guards) });
      return [whole, ...below];
    });
  };

  for (const route of routes) visit(route, start, 0);
  return pages;
}
