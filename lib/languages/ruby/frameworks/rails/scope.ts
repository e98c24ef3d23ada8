// What is in force at one place in a block of Rails routes, and how each kind of block changes it.

import { optionalText } from "../../../../analysis/evaluate/defaults.ts";
import type { Router } from "../../../../analysis/evaluate/routers/graph.ts";
import { plain, textOf } from "../../../../analysis/evaluate/text.ts";
import { flatten, type Value } from "../../../../analysis/evaluate/values.ts";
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
export interface Scope {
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
export function scoped(outer: Scope, options: Options): Scope {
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
export function isInResource({ level }: Scope): boolean {
  return level === "resources" || level === "resource";
}

function memberName({ name, isSingular }: Resource): string {
  return isSingular ? name : singularize(name);
}

/** The name of a route's helpers, without `_path`. `own` is its `as`, or else its action or its path. */
export function routeName({ names, level, resources }: Scope, own: string): string {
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
export function atLevel(outer: Scope, level: Level, newName = "new"): Scope {
  const resource = outer.resources.at(-1);
  if (!resource) return outer;
  const { name, path, param, isSingular } = resource;
  const isShallow = !isSingular && outer.inherited.get("shallow") === true;
  const { names = { all: [], shallow: [] } } = outer;
  const under = (shallow: boolean, last: string): Scope => ({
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
