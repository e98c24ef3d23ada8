// Adds Rails routes: one for `match` and the verbs, and the usual ones of a resource.

import {
  appliedAt,
  behind,
  classRef,
  flatten,
  handled,
  is,
  nameOf,
  noteGap,
  optionOf,
  textOf,
  type Value,
} from "../../../../analysis/index.ts";
import type { CodeRef, Handled, Site } from "../../../../model/project-map.ts";
import { pluralize } from "../../inflections.ts";
import { namesIn } from "../declarations.ts";
import type { ActionFinder } from "./controllers.ts";
import type { Level, Options, RouteScope } from "./scope.ts";
import { atLevel, isInResource, joinPaths, routeName, scoped, textOption } from "./scope.ts";

/** A route as it is written. Its `target` is a path or, as a symbol, an action. */
export interface Match {
  target: Value;
  isSymbol: boolean;
  options: Options;
  site: Site;
}

/** What a resource serves, in the order of Rails. The actions that only show a form are left out of an API. */
const ACTIONS: readonly [action: string, on: Level, verb: string][] = [
  ["index", "collection", "get"],
  ["create", "collection", "post"],
  ["new", "new", "get"],
  ["edit", "member", "get"],
  ["show", "member", "get"],
  ["update", "member", "patch"],
  ["update", "member", "put"],
  ["destroy", "member", "delete"],
];
const CANONICAL = /^(?:index|create|new|show|update|destroy)$/;
const RESOURCE_OPTIONS = ["as", "controller", "path", "only", "except", "param", "concerns"];

/** The segment for an action, which `path_names` may change. */
function segmentOf({ inherited }: RouteScope, action: string): string {
  return textOf(optionOf(inherited.get("path_names"), action) ?? action);
}

/** The scope within `member`, `collection`, `new` or `nested`. */
export function within(scope: RouteScope, level: Level): RouteScope {
  return atLevel(scope, level, segmentOf(scope, "new"));
}

/** Whether an action is one that a resource's path and name leave out. */
function isImplied({ level = "nested" }: RouteScope, action: string): boolean {
  return CANONICAL.test(action) && /^(?:collection|member|new)$/.test(level);
}

function pathOf(scope: RouteScope, { target, isSymbol, options }: Match): string {
  const name = textOf(target);
  if (!isSymbol) return name;
  return textOption(options, "path") ?? (isImplied(scope, name) ? "" : segmentOf(scope, name));
}

/** A route's name. One whose path has parameters gets none unless it is given one. */
function nameFor(scope: RouteScope, { target, options }: Match): string | undefined {
  const written = nameOf(options.has("as") ? options.get("as") : target);
  if (written === undefined || !/^[\w/-]*$/.test(written)) return undefined;
  return routeName(scope, !options.has("as") && isImplied(scope, written) ? "" : written);
}

function handlerOf(scope: RouteScope, { target, isSymbol, options, site }: Match, find: ActionFinder): Handled {
  const option = (key: string): Value => options.get(key) ?? scope.inherited.get(key);
  const to = option("to");
  if (is("class", to)) return handled(classRef(to));
  if (is("external", to)) return handled({ name: to.name, ...site });
  if (is("function", to)) return handled({ name: "(anonymous)", ...site, defined: true });
  const written =
    nameOf(target)
      ?.replace(/\(\.:format\)$/, "")
      .replaceAll("-", "_") ?? "";
  // `get "photos/search"` names its own controller and action.
  const shorthand =
    !isSymbol && option("action") === undefined ? /^\/?(\w[\w/]*)\/(\w+)$/.exec(written)?.slice(1) : undefined;
  const named = to === undefined ? shorthand : nameOf(to)?.split("#");
  const controller = (named?.length === 2 ? named[0] : undefined) ?? nameOf(option("controller"));
  const action = named?.at(-1) ?? nameOf(option("action")) ?? /^\/?(\w+)$/.exec(written)?.[1];
  // With no controller, the module is taken for one.
  const whole = controller?.startsWith("/")
    ? controller.slice(1)
    : [scope.module, controller].filter(Boolean).join("/");
  if (!whole || !action) return {};
  return find(whole, action, site);
}

/** The guard that a constraint is, if it is code. */
export function constraintGuards(given: Value, site: Site): CodeRef[] {
  const made = is("external", given) && given.parent ? (given.parent.parent ?? given.parent) : given;
  if (is("class", made)) return [appliedAt(classRef(made), site)];
  const name = is("external", made) ? made.name : is("function", made) ? "constraints" : undefined;
  return name ? [{ name, ...site }] : [];
}

/** Adds one route for each of its methods. */
export function addMatch(outer: RouteScope, match: Match, find: ActionFinder): void {
  const { options, site } = match;
  const implied = outer.level === "resources" ? "nested" : outer.level === "resource" ? "member" : undefined;
  const level = (textOption(options, "on") as Level | undefined) ?? implied;
  const scope = level ? within(outer, level) : outer;
  const path = joinPaths(scope.path, pathOf(scope, match)).replace(/\(\.:format\)$/, "");
  const via = options.get("via") ?? scope.inherited.get("via") ?? "all";
  const format = (options.get("format") ?? scope.inherited.get("format")) === true ? ".:format" : "";
  const guards = [...scope.guards, ...constraintGuards(options.get("constraints"), site)];
  const code = behind(guards, handlerOf(scope, match, find));
  scope.router.add(via, path + format, site, { ...code, name: nameFor(scope, match) });
}

/** The scope within a resource's block. Options that are not a resource's own make a scope around it. */
export function resourceScope(outer: RouteScope, name: string, isSingular: boolean, options: Options): RouteScope {
  const isShallow = options.get("shallow") === true;
  const start = isShallow ? scoped(outer, new Map([["shallow", true]])) : outer;
  const others = new Map([...options].filter(([key]) => !RESOURCE_OPTIONS.includes(key)));
  const scope = scoped(isInResource(start) ? within(start, "nested") : start, others);
  const resource = {
    name: textOption(options, "as") ?? name,
    path: textOption(options, "path") ?? name,
    param: textOption(options, "param") ?? "id",
    isSingular,
    isShallow: scope.inherited.get("shallow") === true,
  };
  const controller = textOption(options, "controller") ?? (isSingular ? pluralize(name) : name);
  return {
    ...scope,
    level: isSingular ? "resource" : "resources",
    resources: [...scope.resources, resource],
    inherited: new Map(scope.inherited).set("controller", controller),
  };
}

/** Adds the usual routes of the resource whose scope this is. */
export function addActions(scope: RouteScope, options: Options, isApi: boolean, site: Site, find: ActionFinder): void {
  const limits = options.get("only") || options.get("except") ? options : scope.inherited;
  const [only, except] = [limits.get("only"), limits.get("except")];
  const isKnown = (value: Value): boolean => value === undefined || namesIn(value).length === flatten(value).length;
  if (!isKnown(only) || !isKnown(except))
    noteGap(scope.router.graph.machine, site, "which actions this resource has is known only at run time");
  for (const [action, on, verb] of ACTIONS) {
    const isListed = only === undefined ? !(isApi && /^(?:new|edit)$/.test(action)) : namesIn(only).includes(action);
    if (!isListed || namesIn(except).includes(action) || (action === "index" && scope.level === "resource")) continue;
    const options = new Map([
      ["on", on],
      ["via", verb],
    ]);
    addMatch(scope, { target: action, isSymbol: true, options, site }, find);
  }
}
