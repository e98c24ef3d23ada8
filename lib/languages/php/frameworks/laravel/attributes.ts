// What a group passes on to its routes, and what a route or a resource is given by the calls that follow it.
import type { Value } from "../../../../analysis/index.ts";
import { appliedAt, classRef, codeRefs, flatten, is, joinPaths, nameOf, textOf } from "../../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../../model/project-map.ts";

/** The attributes in force. Each option, such as `only`, is a method of that name and a key of an array too. */
export interface Attributes {
  prefix: string;
  namespace: string;
  /** A route's name, or the start that a group gives to those of its routes. */
  name?: string;
  middleware: readonly CodeRef[];
  excluded: readonly CodeRef[];
  /** What `middlewareFor` and `withoutMiddlewareFor` say of single actions of a resource. */
  byAction: readonly { actions: readonly (string | undefined)[]; middleware: readonly CodeRef[]; excludes: boolean }[];
  options: ReadonlyMap<string, Value>;
}

/** No attributes. */
export const NONE: Attributes = {
  prefix: "",
  namespace: "",
  middleware: [],
  excluded: [],
  byAction: [],
  options: new Map(),
};

/** Middleware by its alias, as in `auth:sanctum`, or by its class. */
export function middlewareIn(value: Value, site: Site): CodeRef[] {
  return flatten(value).flatMap((each): CodeRef[] => {
    if (is("class", each)) return [appliedAt(classRef(each, ["handle"]), site)];
    if (is("function", each)) return codeRefs([{ value: each, site }]);
    const name = is("external", each) ? (each.call ? each.package.split("\\").at(-1) : each.name) : nameOf(each);
    return name ? name.split("|").map((alias) => ({ name: alias, ...site })) : [];
  });
}

/** The attributes with one more. */
export function withAttribute(attributes: Attributes, key: string, value: Value, site: Site): Attributes {
  const { prefix, namespace, middleware, excluded, options } = attributes;
  switch (key) {
    case "prefix":
      return { ...attributes, prefix: joinPaths(prefix, textOf(value ?? "")) };
    case "name":
    case "as":
      return { ...attributes, name: (attributes.name ?? "") + (nameOf(value) ?? "?") };
    case "namespace": {
      const inner = nameOf(value) ?? "";
      return { ...attributes, namespace: inner.startsWith("\\") ? inner : `${namespace}\\${inner}` };
    }
    case "middleware":
      return { ...attributes, middleware: [...middleware, ...middlewareIn(value, site)] };
    case "can":
      return {
        ...attributes,
        middleware: [...middleware, { name: `can:${nameOf(flatten(value)[0]) ?? "?"}`, ...site }],
      };
    case "withoutMiddleware":
    case "excluded_middleware":
      return { ...attributes, excluded: [...excluded, ...middlewareIn(value, site)] };
    case "middlewareFor":
    case "withoutMiddlewareFor": {
      const [actions, given] = is("list", value) ? value.items : [];
      const row = {
        actions: flatten(actions).map(nameOf),
        middleware: middlewareIn(given, site),
        excludes: key !== "middlewareFor",
      };
      return { ...attributes, byAction: [...attributes.byAction, row] };
    }
    default:
      return { ...attributes, options: new Map(options).set(key, value) };
  }
}

/** The attributes with those of an array. An array that is not known may hold a prefix. */
export function withArray(attributes: Attributes, array: Value, site: Site): Attributes {
  if (is("unknown", array)) return withAttribute(attributes, "prefix", array, site);
  let result = attributes;
  for (const [key, value] of is("table", array) ? array.fields : []) result = withAttribute(result, key, value, site);
  return result;
}
