// What Go's routers share. Each framework gives a table of its methods, and says which of its names make a router.

import {
  type Call,
  chainOf,
  codeRefs,
  concatenate,
  type Dialect,
  type Framework,
  type Given,
  givenTo,
  handledBy,
  is,
  type Native,
  nativeFunction,
  noteGap,
  noteUnknownMount,
  optionsOf,
  type Reader,
  type Role,
  type RouteCode,
  Router,
  type RouterGraph,
  routerOf,
  settleRouters,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import { byName } from "../../../base/by-name.ts";
import type { CodeRef, Site } from "../../../model/project-map.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";
import { finishCalls } from "../semantics/dispatch.ts";
import { isStruct } from "../semantics/structs.ts";
import { wrappersAround } from "../semantics/wrappers.ts";

/** A method of a router. One that returns nothing returns the router, so that calls can be chained. */
export type Method = ((router: Router, call: Call) => Value) | ((router: Router, call: Call) => void);

/** One framework's routers. */
export interface RouterKind
  extends Omit<Dialect, "framework">,
    Required<Pick<Framework, "id" | "packages" | "urlSyntax">> {
  /** The constructors and the types of its routers, each with the role of what it gives. */
  makers: Record<string, Role>;
  methods: Record<string, Method>;
}

const methodsOf = new WeakMap<Dialect, ReadonlyMap<string, Method>>();
const MAX_WRAPPERS = 6;

/** The object through which code talks to a router. */
export function handleFor(router: Router): Native {
  const self: Native = {
    kind: "native",
    subject: router,
    get(key) {
      if (key === "ServeHTTP" || key === "RouterGroup") return self;
      const method = methodsOf.get(router.dialect)?.get(key);
      return method ? nativeFunction((call) => method(router, call) ?? self) : UNKNOWN;
    },
  };
  return self;
}

/** Adds a route for some HTTP methods. Its path is the argument at `at`. */
type Adder = (router: Router, methods: Value, call: Call, at: number) => void;

/** The methods that add a route: one for each HTTP method, one for them all, and those that take the HTTP method first. */
export function verbs(
  add: Adder,
  names: { capitalized?: true; all?: string; methodFirst: string },
): Record<string, Method> {
  const spell = (method: string): string =>
    names.capitalized ? method.charAt(0) + method.slice(1).toLowerCase() : method;
  const adding =
    (method: string): Method =>
    (router, call) =>
      add(router, method, call, 0);
  return {
    ...Object.fromEntries([...HTTP_METHODS, "CONNECT", "TRACE", "QUERY"].map((each) => [spell(each), adding(each)])),
    ...(names.all && { [names.all]: adding("ALL") }),
    [names.methodFirst]: (router, call) => add(router, call.args[0], call, 1),
  };
}

/** A router that a handler passes requests to, with the prefix that is stripped and the middleware that runs on the way. */
interface Behind {
  router: Router;
  stripped: Value;
  guards: CodeRef[];
}

/** The routers that a handler passes requests to. */
export function routersBehind(handler: Value, stripped: Value = "", depth = 0): Behind[] {
  return optionsOf(handler).flatMap((each) => {
    const router = routerOf(each);
    if (router) return [{ router: router.whole, stripped, guards: wrappersAround(each) }];
    if (depth >= MAX_WRAPPERS) return [];
    const inner = (values: Iterable<Value>, prefix = stripped): Behind[] =>
      [...values].flatMap((value) => routersBehind(value, prefix, depth + 1));
    if (isStruct(each)) return inner([...each.fields.values()].filter((field) => !isStruct(field))).slice(0, 1);
    const call = is("external", each) ? each.call : is("unknown", each) ? each.madeBy : undefined;
    if (!call) return [];
    const [{ args }, name] = [call, is("external", each) ? each.name : ""];
    if (name === "StripPrefix") return inner(args.slice(1), concatenate([stripped, args[0]]));
    const wrapper = { name: chainOf(call.callee).join(".") || name, ...call.site };
    return inner(args).map((behind) => ({ ...behind, guards: [wrapper, ...behind.guards] }));
  });
}

/** Adds a route, whose chain ends with its handler. A handler that is a router sees the whole URL, less what is stripped. */
export function addRoute(
  router: Router,
  methods: Value,
  path: Value,
  chain: readonly Given[],
  site: Site,
  traits: RouteCode = {},
): void {
  const behind = routersBehind(chain.at(-1)?.value).filter((each) => each.router !== router.whole);
  for (const each of behind)
    router.whole.attach(each.stripped, each.router, site, [...codeRefs(chain.slice(0, -1)), ...each.guards]);
  if (behind.length === 0) router.add(methods, path, site, { ...handledBy(chain), ...traits });
}

/** Mounts the router behind a value at a path. Any other handler takes every request under it. */
export function mountRouter(router: Router, call: Call): void {
  const [path] = call.args;
  const behind = routersBehind(call.args[1]);
  for (const each of behind) router.attach(path, each.router, call.site, each.guards);
  if (behind.length > 0) return;
  if (is("unknown", call.args[1])) {
    noteUnknownMount(router.graph);
    noteGap(router.graph.machine, call.site, "what is mounted here could not be worked out: routes may be missing");
  } else router.under(path, call.site).add("ALL", "/*", call.site, handledBy(givenTo(call, 1)));
}

/** `Group(prefix, middleware...)`. */
export const group: Method = (router, call) =>
  handleFor(router.under(call.args[0], call.site, codeRefs(givenTo(call, 1))));

/** Puts middleware before all of a router's routes, also those that it has already. */
export function around(router: Router, guards: readonly CodeRef[], site: Site): void {
  const before = router.guards.length;
  router.guard("", guards, site);
  for (const each of router.guards.slice(before)) each.order = -1;
}

/** `Use(middleware...)`. */
export const use: Method = (router, call) => router.guard("", codeRefs(givenTo(call)), call.site);

/** The descriptor of a framework of routers. */
export function routerFramework({ id, packages, urlSyntax, makers, methods, ...traits }: RouterKind): Framework {
  const dialect: Dialect = { ...traits, framework: id };
  methodsOf.set(dialect, byName(methods));
  const evaluate = (graph: RouterGraph): Reader => ({
    call({ name, parent }, { site }) {
      const role = Object.hasOwn(makers, name) && !parent?.parent ? makers[name] : undefined;
      return role && handleFor(new Router(graph, dialect, site, role));
    },
    finish() {
      finishCalls(graph.machine);
      settleRouters(graph, dialect);
    },
  });
  return { id, provides: "routes", packages, urlSyntax, evaluate };
}

/** Adds a route. The path is at `at`, and the handlers follow it. */
export function route(router: Router, methods: Value, call: Call, at: number): void {
  addRoute(router, methods, call.args[at], givenTo(call, at + 1), call.site);
}
