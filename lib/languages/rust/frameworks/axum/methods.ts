// axum's `MethodRouter`: the handlers of one path, by HTTP method.
import type { Call, Native, RouterGraph, Value } from "../../../../analysis/index.ts";
import { concatenate, givenTo, is, listOf, noteGap, UNKNOWN } from "../../../../analysis/index.ts";
import { attributesOn, STAND_IN } from "../../semantics.ts";
import { builderOf, type Endpoint, guarded, handlerAt, methodNamed, middlewareOf, VERBS } from "../builders.ts";

/** Makes a router in place of one that is not known. */
type StandIn = (call: Call) => Native;

/** The endpoints of a `MethodRouter`. */
export function endpointsOf(value: Value): Endpoint[] | undefined {
  return is("native", value) && Array.isArray(value.subject) ? value.subject : undefined;
}

/** The HTTP methods of a filter such as `MethodFilter::GET.or(MethodFilter::POST)`. */
function filtered(filter: Value): Value[] {
  if (!is("external", filter) || !filter.call) return [methodNamed(filter)];
  return [filter.parent?.parent, filter.call.args[0]].flatMap(filtered);
}

/** What a function such as `get`, `post_with` or `on` adds to a `MethodRouter`; undefined for any other name. */
export function endpointBy(name: string, call: Call): Endpoint | undefined {
  const verb = name.replace(/_(?:with|service)$/, "");
  if (verb === "on") return { methods: listOf(filtered(call.args[0])), code: handlerAt(call, 1) };
  return VERBS.includes(verb) || verb === "any"
    ? { methods: verb === "any" ? "ALL" : verb, code: handlerAt(call) }
    : undefined;
}

/** The builder of what one path serves. */
export function methodRouter(standIn: StandIn, endpoints: readonly Endpoint[]): Native {
  const names = [...VERBS, "on"].flatMap((verb) => [verb, `${verb}_with`, `${verb}_service`]);
  const adding = (name: string) => (call: Call) =>
    methodRouter(standIn, [...endpoints, ...[endpointBy(name, call) ?? []].flat()]);
  return builderOf(endpoints, {
    ...Object.fromEntries(names.map((name) => [name, adding(name)])),
    // What a route is added to is a router, even where it comes from a field or from code that is not followed.
    [`${STAND_IN}route ${STAND_IN}api_route`]: standIn,
    merge: ({ args }) => methodRouter(standIn, [...endpoints, ...(endpointsOf(args[0]) ?? [])]),
    "layer route_layer": (call) =>
      methodRouter(
        standIn,
        endpoints.map((endpoint) => guarded(endpoint, givenTo(call).flatMap(middlewareOf))),
      ),
  });
}

/** `routes!(a, b)`, whose handlers say in `#[utoipa::path]` where they are served. */
export function documented({ machine }: RouterGraph, call: Call): Endpoint[] {
  return call.args.flatMap((handler, position) => {
    const attribute = attributesOn(handler).find(({ name }) => name === "path");
    if (!attribute) noteGap(machine, call.site, "a handler's #[utoipa::path] was not found: its route is missing");
    if (!attribute) return [];
    const { args, keywords, site } = attribute;
    const methods = keywords.get("method") ?? args.find((arg) => VERBS.includes(String(arg))) ?? UNKNOWN;
    const path = concatenate([keywords.get("context_path") ?? "", keywords.get("path") ?? UNKNOWN]);
    return { methods, path, site, code: handlerAt(call, position) };
  });
}
