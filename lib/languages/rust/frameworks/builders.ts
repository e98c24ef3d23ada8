// What Rust's routers share. They are builders: each method gives the builder back, for the next in the chain.

import type { Call, Given, Machine, Methods, Native, Router, Value } from "../../../analysis/index.ts";
import {
  appliedAt,
  behind,
  chainOf,
  codeRef,
  givenTo,
  HOLE,
  handled,
  is,
  isSettled,
  nameOf,
  nativeFunction,
  noteGap,
  optionsOf,
  plain,
  spellingOf,
  textOf,
} from "../../../analysis/index.ts";
import { SUB_PATH } from "../../../analysis/tree-sitter/sub-paths.ts";
import { byName } from "../../../base/by-name.ts";
import type { Argument } from "../../../model/program.ts";
import type { CodeRef, Handled, Site } from "../../../model/project-map.ts";
import { projectOf } from "../semantics.ts";

/** The HTTP methods, as functions and attributes spell them. */
export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options", "trace", "connect"];

/** A handler for some HTTP methods, with the path that its attribute gives it, if any. */
export interface Endpoint {
  methods: Value;
  code: Handled;
  path?: Value;
  site?: Site;
}

/** The object through which code talks to a builder. */
export function builderOf(subject: object, table: Methods): Native {
  const methods = byName(table);
  const self: Native = {
    kind: "native",
    subject,
    get(key) {
      const method = methods.get(key);
      return method ? nativeFunction((call) => method(call) ?? self) : undefined;
    },
  };
  return self;
}

/** The name that an expression starts with: `Cors::default` for `Cors::default().allow_any_origin()`. */
function headOf(written: Argument | undefined): string | undefined {
  const name = chainOf(written).join(".");
  return name.startsWith(".") && Array.isArray(written) && written[0] === "call"
    ? headOf(written[2][0])
    : name || undefined;
}

/** The code that a value is. A function goes by the name of its symbol, and anything else as it is written. */
export function refOf({ value, written, site }: Given): CodeRef | undefined {
  const own = is("function", value) ? codeRef({ value, site }) : undefined;
  if (own) return { ...own, name: own.name.replaceAll("::", ".") };
  const name = headOf(written) ?? (is("external", value) ? value.package : undefined);
  return name === undefined ? undefined : { name: name.replace(/::(?:new|default)$/, ""), ...site };
}

/** The handler at a position among a call's arguments. */
export function handlerAt(call: Call, position = 0): Handled {
  const [given] = givenTo(call, position, position + 1);
  const layered = is("external", given?.value) && given.value.name === "layer" ? given.value.call : undefined;
  if (!layered) return handled(given && refOf(given));
  return handled(handlerAt(layered, 1).handled_by, givenTo(layered, 0, 1).flatMap(middlewareOf));
}

/** The middleware that a layer runs: each of a stack's, and the function behind `from_fn`. */
export function middlewareOf(given: Given): CodeRef[] {
  const { value } = given;
  if (is("external", value) && value.call) {
    const inner = givenTo(value.call);
    if (/^(?:from_fn|map_request|map_response)/.test(value.name)) return inner.slice(-1).flatMap(middlewareOf);
    if (/ServiceBuilder/.test(value.package)) {
      const before = value.parent?.parent ? middlewareOf({ value: value.parent.parent, site: given.site }) : [];
      return [...before, ...(value.name.endsWith("layer") ? inner.flatMap(middlewareOf) : [])];
    }
    // These only hand a value to handlers.
    if (/(?:^|::)Extension$/.test(value.package)) return [];
  }
  const own = refOf(given);
  return own ? [appliedAt(own, given.site)] : [];
}

/** The HTTP methods that a constant such as `Method::GET` names. */
export function methodNamed(value: Value): Value {
  return is("external", value) && /^[A-Z]+$/.test(value.name) ? value.name : (nameOf(value) ?? value);
}

/**
 * The prefix that a call gives. One that only a setting decides, because it is named so or is applied only on a
 * condition, is usually empty.
 */
export function prefixIn(machine: Machine, { args: [prefix], written = [], site }: Call): Value {
  const isUnknown = plain(textOf(prefix)).replaceAll("/", "") === HOLE;
  const isSetting =
    machine.unknownConditions > 0 ||
    spellingOf(written[0])
      .split(/\W+/)
      .some((name) => name === "base" || SUB_PATH.test(name));
  if (!isUnknown || !isSetting || optionsOf(prefix).every(isSettled)) return prefix;
  noteGap(machine, site, "the prefix is known only at run time, and is shown as empty");
  return "";
}

/** Puts middleware around an endpoint. */
export function guarded(endpoint: Endpoint, guards: readonly CodeRef[]): Endpoint {
  return { ...endpoint, code: behind(guards, endpoint.code) };
}

/** Adds an endpoint, unless only tests are compiled with the code that does. */
export function addEndpoint(router: Router, path: Value, { methods, code, site }: Endpoint, at: Site): void {
  if (!isForTests(router.graph.machine, at)) router.add(methods, path, site ?? at, code);
}

/** Whether code is compiled only for tests. */
export function isForTests(machine: Machine, { file }: Site): boolean {
  return projectOf(machine).crates.isOnlyForTests(file);
}
