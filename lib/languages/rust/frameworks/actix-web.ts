// actix-web, with the wrappers of utoipa, paperclip and apistos, which mirror it.
import {
  type Call,
  callBack,
  callsOf,
  callWith,
  concatenate,
  type Dialect,
  type Framework,
  flatten,
  givenTo,
  handled,
  is,
  listOf,
  type Methods,
  type Native,
  nameOf,
  noteGap,
  plain,
  type Reader,
  type Role,
  Router,
  type RouterGraph,
  routerOf,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../model/project-map.ts";
import { attributesOn, STAND_IN } from "../semantics.ts";
import {
  addEndpoint,
  builderOf,
  type Endpoint,
  guarded,
  handlerAt,
  isForTests,
  methodNamed,
  middlewareOf,
  prefixIn,
  refOf,
  VERBS,
} from "./builders.ts";

const DIALECT: Dialect = {
  framework: "actix-web",
  join: (prefix, path) => (plain(path) === "" || path.startsWith("/") ? prefix + path : `${prefix}/${path}`),
};

/** The HTTP methods that a guard such as `guard::Any(guard::Get()).or(guard::Post())` lets through; none for any other. */
function methodsLetBy(guard: Value): Value[] {
  if (!is("external", guard) || !guard.call) return [];
  if (VERBS.includes(guard.name.toLowerCase())) return [guard.name];
  if (guard.name === "Method") return [methodNamed(guard.call.args[0])];
  return guard.name === "Not" ? [] : [guard.parent?.parent, ...guard.call.args].flatMap(methodsLetBy);
}

/** A `Route`: its methods, and then its handler. */
function routeBuilder(graph: RouterGraph, endpoint: Endpoint): Native {
  return builderOf(endpoint, {
    "to service": (call) => routeBuilder(graph, { ...endpoint, code: { ...endpoint.code, ...handlerAt(call) } }),
    [`${STAND_IN}route`]: ({ args, site }) =>
      args.length > 1 ? scopeBuilder(graph, "", site, "part") : resourceBuilder(graph, callWith({ site }, UNKNOWN)),
    method: ({ args }) => routeBuilder(graph, { ...endpoint, methods: methodNamed(args[0]) }),
    guard({ args }) {
      const methods = methodsLetBy(args[0]);
      return methods.length > 0 ? routeBuilder(graph, { ...endpoint, methods: listOf(methods) }) : undefined;
    },
    wrap: (call) => routeBuilder(graph, guarded(endpoint, givenTo(call).flatMap(middlewareOf))),
  });
}

function endpointsOf(call: Call, position: number): Endpoint[] {
  return flatten(call.args[position]).map((value) =>
    is("native", value) && value.subject && "methods" in value.subject
      ? (value.subject as Endpoint)
      : { methods: UNKNOWN, code: handlerAt(call, position) },
  );
}

/** The routes that a handler's attributes give it: `#[get("/a")]`, or `#[route("/a", method = "GET")]`. */
function declaredOn(handler: Value): Endpoint[] {
  const scope = attributesOn(handler).find(({ name }) => name === "scope")?.args[0] ?? "";
  return attributesOn(handler).flatMap(({ name, args, keywords, written = [], site }) => {
    if (name !== "route" && !VERBS.includes(name)) return [];
    const repeated = (key: string): string[] =>
      written.flatMap((each) =>
        Array.isArray(each) && each[0] === "keyword" && each[1] === key ? (nameOf(each[2] as Value) ?? []) : [],
      );
    const guards = repeated("wrap").map((text) => ({ name: text.replace(/\(.*/, ""), ...site }));
    const methods = name === "route" ? listOf(keywords.has("method") ? repeated("method") : [UNKNOWN]) : name;
    return {
      methods,
      path: concatenate([scope, args[0]]),
      site,
      code: handled(refOf({ value: handler, site }), guards),
    };
  });
}

/** What is at one prefix, and the middleware around it. The last to be wrapped around it runs first. */
function partAt(
  graph: RouterGraph,
  prefix: Value,
  site: Site,
  role: Role,
): { inner: Router; whole: Router; wraps: Methods } {
  const whole = new Router(graph, DIALECT, site, role);
  const guards: CodeRef[] = [];
  const wrap = (call: Call): void => void guards.unshift(...givenTo(call).flatMap(middlewareOf));
  return { whole, inner: whole.under(prefix, site, guards), wraps: { "wrap wrap_fn": wrap } };
}

function resourceBuilder(graph: RouterGraph, { args: [paths], site }: Call): Native {
  const { whole, inner, wraps } = partAt(graph, paths, site, "part");
  let allowed: Value = "ALL";
  const add = (endpoint: Endpoint, at: Site): void =>
    addEndpoint(inner, "", endpoint.methods === "ALL" ? { ...endpoint, methods: allowed } : endpoint, at);
  return builderOf(whole, {
    ...wraps,
    ...Object.fromEntries(
      VERBS.map((verb) => [verb, (call: Call) => add({ methods: verb, code: handlerAt(call) }, call.site)]),
    ),
    to: (call) => add({ methods: "ALL", code: handlerAt(call) }, call.site),
    route(call) {
      for (const endpoint of endpointsOf(call, 0)) add(endpoint, call.site);
    },
    guard({ args }) {
      if (methodsLetBy(args[0]).length > 0) allowed = listOf(methodsLetBy(args[0]));
    },
  });
}

/** An `App`, a `Scope` or a `ServiceConfig`. */
function scopeBuilder(graph: RouterGraph, prefix: Value, made: Site, role: Role): Native {
  const { machine } = graph;
  const { whole, inner, wraps } = partAt(graph, prefix, made, role);

  const service = (call: Call): void => {
    const { args, site } = call;
    for (const value of isForTests(machine, site) ? [] : flatten(args[0])) {
      const endpoints = declaredOn(value);
      for (const endpoint of endpoints) addEndpoint(inner, endpoint.path, endpoint, site);
      const start = is("external", value) ? callsOf(value)[0] : undefined;
      if (is("external", value) && /Files::new$|::redirect$|Redirect::new$/.test(value.package) && start) {
        const isFolder = value.package.includes("Files");
        const endpoint = { methods: isFolder ? "GET" : "ALL", code: handlerAt(call) };
        addEndpoint(inner.under(start.args[0], site), isFolder ? "/{path:.*}" : "", endpoint, site);
      } else if (endpoints.length === 0) inner.mount("", is("function", value) ? UNKNOWN : value, site, true);
    }
  };

  const self: Native = builderOf(whole, {
    ...wraps,
    service,
    route(call) {
      for (const endpoint of endpointsOf(call, 1)) addEndpoint(inner, call.args[0], endpoint, call.site);
    },
    configure({ args: [callback], site }) {
      if (!flatten(callback).some((value) => is("function", value)) && !(is("unknown", callback) && callback.parameter))
        noteGap(machine, site, "what configures this could not be worked out: routes may be missing");
      callBack(machine, callback, site, self);
    },
    map: ({ args, site }) => void callBack(machine, args[0], site, self),
    split_for_parts: () => listOf([self, UNKNOWN]),
  });
  return self;
}

function reader(graph: RouterGraph): Reader {
  return {
    call({ package: path, name, parent }, call) {
      const { args, site } = call;
      if (parent) return undefined;
      if (/::App::new$/.test(path)) return scopeBuilder(graph, "", site, "app");
      if (/::HttpServer::new$/.test(path)) return void callBack(graph.machine, args[0], site);
      if (/::(?:scope|Scope::new)$/.test(path))
        return routerOf(args[0]) ? args[0] : scopeBuilder(graph, prefixIn(graph.machine, call), site, "part");
      if (/::(?:resource|Resource::new)$/.test(path)) return resourceBuilder(graph, call);
      if (/::(?:web::route|Route::new)$/.test(path)) return routeBuilder(graph, { methods: "ALL", code: {} });
      if (!path.endsWith(`::web::${name}`)) return undefined;
      if (name === "to") return routeBuilder(graph, { methods: "ALL", code: handlerAt(call) });
      if (name === "method") return routeBuilder(graph, { methods: methodNamed(args[0]), code: {} });
      return VERBS.includes(name) ? routeBuilder(graph, { methods: name, code: {} }) : undefined;
    },
    parameter: {
      types: /(?:^|::)(?:ServiceConfig|Scope|App)$/,
      names: /^$/,
      make: (site, type) => scopeBuilder(graph, "", site, type.endsWith("App") ? "app" : "part"),
    },
  };
}

/** actix-web. */
export const actixWeb: Framework = {
  id: "actix-web",
  provides: "routes",
  packages: /^(?:actix_web|utoipa_actix_web|paperclip::actix|apistos)(?:::|$)/,
  urlSyntax: { parameters: ["{id:regex}"], headNeedsOwnRoute: true },
  evaluate: reader,
};
