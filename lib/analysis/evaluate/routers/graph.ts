// The graph that frameworks state their facts in: routers, the routes on them, and the mounts between them.

import { DECORATED } from "../../../model/program.ts";
import type { CodeRef, EntryPoint, Handled, Page, Site } from "../../../model/project-map.ts";
import { defaultBranchSince } from "../defaults.ts";
import { defaultOf } from "../load.ts";
import { type Machine, noteGap, type Speculation } from "../machine.ts";
import { assumed, HOLE, nameOf, PATTERN, plain, textOf } from "../text.ts";
import { whyUnknown } from "../url.ts";
import { flatten, is, type Value } from "../values.ts";
import type { Coverage } from "./guards.ts";

const STEPS_FOR_A_STATEMENT = 20;
const MATCHES_ALL = /^\^?(?:\\\/)?\(?\.[*+]\)?\$?$/;

/** What the routers of one framework have in common. */
export interface Dialect {
  framework: string;
  /** Puts a path under a prefix. */
  join(prefix: string, path: string): string;
  /** Mounting copies a router's routes, so those added to it later are not served. */
  copies?: true;
  /**
   * Which routes a router's guards cover. By default, all on it and under it; with `later`, those added after the
   * guard. With `chain`, also the later ones of other routers that lie under its path, as a request passes it first.
   */
  guards?: "later" | "chain";
}

/**
 * An `app` is served unless it is mounted. A `part` is served only if mounted. With `either`, one class is both,
 * and such a router is `served` once it is handed to a package.
 */
export type Role = "app" | "part" | "either" | "served";

/** What a framework knows of a route besides its method and path. */
export type RouteCode = Handled & { name?: string | undefined; subtree?: true };

/** A route or a mount, as it was stated. */
export interface Statement {
  path: string;
  site: Site;
  speculation: Speculation | undefined;
  /** Its place among all statements. */
  order: number;
  /** It is made only if one of the environment variables that these notes name is set. */
  unusual?: string;
  /** The calls that led to it, if the graph is `explained`. */
  callers?: Site[];
}

/** The routers of one evaluation. */
export interface RouterGraph {
  machine: Machine;
  routers: Router[];
  statements: number;
  /** Its routes are to have the parts of their URLs. */
  explained?: boolean;
  /** What frameworks have found besides routes. */
  pages: Page[];
  entryPoints: EntryPoint[];
}

/** A path without a leading slash gets one, and the path `/` is its prefix itself. */
export function joinLoosely(prefix: string, path: string): string {
  if (path === "" || path === "/") return prefix;
  return `${prefix.replace(/\/$/, "")}${path.startsWith("/") ? "" : "/"}${path}`;
}

/** A path that is one of several keeps the segments with which they all begin and end. */
function pathOf(value: Value): string {
  if (is("native", value) && value.pattern)
    return MATCHES_ALL.test(value.pattern.source) ? "/*" : assumed(HOLE, PATTERN);
  const text = textOf(value);
  if (text !== HOLE || !is("either", value)) return text;
  const [first = [], ...others] = value.options.map((option) => plain(textOf(option)).split("/"));
  const shortest = Math.min(first.length, ...others.map(({ length }) => length));
  const agree = (at: number): boolean => others.every((other) => other.at(at) === first.at(at));
  let [head, tail] = [0, 0];
  while (head < shortest && agree(head)) head++;
  while (head + tail < shortest && agree(-1 - tail)) tail++;
  return [...first.slice(0, head), HOLE, ...first.slice(first.length - tail)].join("/");
}

/** The paths that a value gives: one, or with a list, each of them. */
export function pathsOf(value: Value): string[] {
  if (is("list", value))
    return [...new Set(value.items)]
      .flatMap((item) => (is("list", item) ? [...new Set(flatten(item))] : [item]))
      .map(pathOf);
  return [value === undefined ? "" : pathOf(value)];
}

/** Where a route is declared. If a helper is given its path or decorates its handler, that is the call of the helper. */
function origin({ stack }: Machine, path: string, site: Site): Site {
  let place = site;
  for (const { call } of stack.toReversed()) {
    if (!call.written) continue;
    const [first] = call.written;
    const decorates = Array.isArray(first) && first[1] === DECORATED;
    const given = [...call.args, ...call.keywords.values()];
    const spells = (arg: Value): boolean =>
      typeof arg === "string" && arg.length > 1 && (arg === path || (arg.startsWith("/") && path.endsWith(arg)));
    const describes = given.some((arg) => is("table", arg) && !arg.of && arg.fields.get("path") === path);
    if (!decorates && !describes && !given.flatMap((arg) => flatten(arg)).some(spells)) break;
    place = call.site;
  }
  return place;
}

/** A router, or a part of one that lies under a prefix. */
export class Router {
  readonly graph: RouterGraph;
  readonly dialect: Dialect;
  readonly site: Site;
  role: Role;
  readonly routes: (Statement & { method: string; code: RouteCode })[] = [];
  readonly mounts: (Statement & { router: Router; code: readonly CodeRef[] })[] = [];
  readonly guards: (Statement & { code: readonly CodeRef[]; coverage: Coverage })[] = [];
  /** What is mounted when this is: the router that it is a part of. */
  whole: Router = this;

  constructor(graph: RouterGraph, dialect: Dialect, site: Site, role: Role) {
    this.graph = graph;
    this.dialect = dialect;
    this.site = site;
    this.role = role;
    graph.routers.push(this);
    graph.machine.routerUses++;
  }

  /** Adds a route for each of the methods at each of the paths. */
  add(methods: Value, paths: Value, site: Site, code: RouteCode = {}): void {
    const { machine } = this.graph;
    // A helper that takes the whole path, and that nothing calls, adds no route.
    if (is("unknown", paths) && paths.parameter) return void machine.routerUses++;
    for (const method of new Set(flatten(methods))) {
      const name = nameOf(method)?.toUpperCase();
      if (name === undefined) noteGap(machine, site, `the route's method ${whyUnknown(method)}`);
      for (const path of this.chargedPaths(paths))
        this.routes.push({ ...this.stated(path, origin(machine, path, site)), method: name ?? "?", code });
    }
  }

  /** States middleware for the routes at or under each of the paths. The path `""` covers the whole router. */
  guard(paths: Value, code: readonly CodeRef[], site: Site, coverage: Coverage = {}): void {
    if (code.length === 0) return;
    for (const path of this.chargedPaths(paths)) this.guards.push({ ...this.stated(path, site), code, coverage });
  }

  /** Mounts a router at each of the paths, behind guards that cover nothing else. */
  attach(paths: Value, router: Router, site: Site, guards: readonly CodeRef[] = []): void {
    for (const path of this.chargedPaths(paths)) this.mounts.push({ ...this.stated(path, site), router, code: guards });
  }

  /** The part of this router that lies under a prefix. */
  under(prefix: Value, site: Site, guards: readonly CodeRef[] = []): Router {
    const part = new Router(this.graph, this.dialect, site, "part");
    part.whole = this.whole;
    this.attach(prefix, part, site, guards);
    return part;
  }

  /** Mounts the routers in a value. Code that was not found is a gap; if `expected`, so is anything but a router. */
  mount(paths: Value, value: Value, site: Site, expected: boolean, guards: readonly CodeRef[] = []): void {
    const { machine } = this.graph;
    for (const each of flatten(value)) {
      const router = routerOf(defaultOf(machine, each));
      // What a package wraps in order to have it mounted is not served on its own.
      const wrapped = is("external", each) ? routerOf(each.call?.args[0])?.whole : undefined;
      if (wrapped?.role === "served" && wrapped !== this.whole) wrapped.role = "part";
      if (router) this.attach(paths, router.whole, site, guards);
      else if (is("external", each) && expected) noteGap(machine, site, `routes from ${each.package} are not listed`);
      else if (is("unknown", each) && !each.parameter && (expected || each.lost))
        noteGap(machine, site, "what is mounted here could not be worked out: routes may be missing");
    }
  }

  /** The paths, or none once the entry point has used up its steps. */
  private chargedPaths(paths: Value): string[] {
    const { machine } = this.graph;
    const all = machine.fuel < 0 ? [] : pathsOf(paths);
    machine.fuel -= STEPS_FOR_A_STATEMENT * all.length;
    machine.exhausted ||= machine.fuel < 0;
    return all;
  }

  private stated(path: string, site: Site): Statement {
    const { graph } = this;
    graph.machine.routerUses++;
    const defaultBranch = defaultBranchSince(graph.machine, 0);
    const statement = {
      path: path.length > 1000 ? HOLE : path,
      site,
      speculation: graph.machine.speculation,
      order: graph.statements++,
      ...(graph.explained && { callers: graph.machine.stack.map(({ call }) => call.site) }),
    };
    return defaultBranch?.taken === false ? { ...statement, unusual: defaultBranch.notes } : statement;
  }
}

/** The router behind a value: a framework's object, or an instance of a class that extends one. */
export function routerOf(value: Value): Router | undefined {
  const native = is("table", value) ? value.host : value;
  return is("native", native) && native.subject instanceof Router ? native.subject : undefined;
}
