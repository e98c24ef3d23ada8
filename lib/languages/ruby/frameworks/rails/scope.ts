// What is in force at one place in a block of Rails routes, and how each kind of block changes it.

import { flatten, optionalText, plain, type Router, textOf, type Value } from "../../../../analysis/index.ts";
import type { CodeRef } from "../../../../model/project-map.ts";
import { singularize } from "../../inflections.ts";

/** The keywords of a call. */
export type Options = ReadonlyMap<string, Value>;

/** A resource whose block is being read. */
export interface Resource {
  name: string;
  path: string;
  param: string;
  isSingular: boolean;
  /** It was declared where nesting is shallow. */
  isShallow: boolean;
}

/** The kinds of block within a resource. */
export type Level = "resources" | "resource" | "nested" | "collection" | "member" | "new";

/** The state of the router's language. */
export interface RouteScope {
  router: Router;
  path: string;
  /** The path without the resources around it. */
  shallowPath: string;
  module: string;
  /** The words that start the names of its routes, and the same without the resources around it. */
  names?: { all: readonly string[]; shallow: readonly string[] };
  /** The options that routes and resources inherit, such as `controller`, `only` and `shallow`. */
  inherited: Options;
  /** The resources around, outermost first. */
  resources: readonly Resource[];
  level: Level | undefined;
  guards: readonly CodeRef[];
}

const INHERITED = ["controller", "action", "to", "via", "format", "only", "except", "shallow", "path_names"];

/** An option as text; undefined if it is not given. */
export function textOption(options: Options, key: string): string | undefined {
  const value = optionalText(options.get(key));
  return value === undefined ? undefined : flatten(value).map(textOf).join("/");
}

/** Joins parts of a path. A slash before an optional part belongs inside it. */
export function joinPaths(...parts: string[]): string {
  const path = `/${parts.join("/")}`.replace(/\/+/g, "/").replace(/\/(\(+)\/?/g, "$1/");
  return plain(path).endsWith("/") ? path.replace(/\/(?=[^/]*$)/, "") : path;
}

/** The scope within `scope(options)`. */
export function scoped(outer: RouteScope, options: Options): RouteScope {
  const path = textOption(options, "path");
  const shallowPath = textOption(options, "shallow_path") ?? (outer.level === "nested" ? undefined : path);
  const inherited = new Map(outer.inherited);
  if (options.has("only") || options.has("except")) for (const key of ["only", "except"]) inherited.delete(key);
  for (const key of INHERITED) if (options.has(key)) inherited.set(key, options.get(key));
  const { all = [], shallow = [] } = outer.names ?? {};
  const as = textOption(options, "as") ?? "";
  return {
    ...outer,
    names: {
      all: [...all, as],
      shallow: [...shallow, textOption(options, "shallow_prefix") ?? (outer.level === "nested" ? "" : as)],
    },
    path: joinPaths(outer.path, path ?? ""),
    shallowPath: joinPaths(outer.shallowPath, shallowPath ?? ""),
    module: [outer.module, textOption(options, "module")].filter(Boolean).join("/"),
    inherited,
  };
}

/** Whether the scope is directly that of a resource's block. */
export function isInResource({ level }: RouteScope): boolean {
  return level === "resources" || level === "resource";
}

function memberName({ name, isSingular }: Resource): string {
  return isSingular ? name : singularize(name);
}

/** The name of a route's helpers, without `_path`. `own` is its `as`, or else its action or its path. */
export function routeName({ names, level, resources }: RouteScope, own: string): string {
  const [resource, outer = []] = [resources.at(-1), names?.all];
  const member = resource ? memberName(resource) : "";
  const collection = resource?.isSingular || member !== resource?.name ? resource?.name : `${member}_index`;
  const words = {
    collection: [own, ...outer, collection],
    member: [own, ...outer, member],
    new: [own, "new", ...outer, member],
  }[level as string] ?? [...outer, own];
  return words
    .join("_")
    .replace(/[-/_]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** The scope within `member`, `collection`, `new` or `nested`. `newName` is the segment that `new` has. */
export function atLevel(outer: RouteScope, level: Level, newName = "new"): RouteScope {
  const resource = outer.resources.at(-1);
  if (!resource) return outer;
  const { name, path, param, isSingular } = resource;
  const isShallow = !isSingular && outer.inherited.get("shallow") === true;
  const { names = { all: [], shallow: [] } } = outer;
  const under = (shallow: boolean, last: string): RouteScope => ({
    ...outer,
    level,
    names: {
      ...names,
      all: [...(shallow ? names.shallow : names.all), level === "nested" ? memberName(resource) : ""],
    },
    path: joinPaths(shallow ? outer.shallowPath : outer.path, path, last),
  });
  if (level === "new") return under(false, newName);
  if (isSingular || level === "collection") return under(false, "");
  if (level === "member") return under(isShallow, `:${param}`);
  return under(isShallow && outer.resources.some((each) => each.isShallow), `:${singularize(name)}_${param}`);
}
