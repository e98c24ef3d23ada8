// axum, with the routers of utoipa and aide that wrap it.
import type { Call, Dialect, Framework, Native, Reader, Role, RouterGraph, Value } from "../../../../analysis/index.ts";
import {
  givenTo,
  is,
  joinLoosely,
  listOf,
  noteGap,
  noteUnknownMount,
  optionsOf,
  Router,
  routerOf,
  serve,
  settleRouters,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { addEndpoint, builderOf, handlerAt, isForTests, middlewareOf, prefixIn, VERBS } from "../builders.ts";
import { documented, endpointBy, endpointsOf, methodRouter } from "./methods.ts";

const DIALECT: Dialect = { framework: "axum", join: joinLoosely };
const MAX_WRAPPERS = 6;

/** The routers that a service passes requests to, through whatever wraps them. */
function routersBehind(service: Value, depth = 0): Router[] {
  return optionsOf(service).flatMap((option) => {
    const args = is("external", option) && depth < MAX_WRAPPERS ? (option.call?.args ?? []) : [];
    return routerOf(option) ?? args.flatMap((arg) => routersBehind(arg, depth + 1));
  });
}

function routerBuilder(graph: RouterGraph, made: Site, role: Role): Native {
  let router = new Router(graph, DIALECT, made, role);

  const route = (call: Call): void => {
    const { args, site } = call;
    for (const option of optionsOf(args[1]).filter((value) => value !== undefined)) {
      const endpoints = endpointsOf(option) ?? [{ methods: UNKNOWN, code: handlerAt(call, 1) }];
      for (const endpoint of endpoints) addEndpoint(router, args[0], endpoint, site);
    }
  };

  const nest = (path: Value, service: Value, site: Site): void => {
    if (isForTests(graph.machine, site)) return;
    for (const option of optionsOf(service)) {
      const behind = routersBehind(option);
      for (const inner of behind) if (inner !== router) router.attach(path, inner, site);
      if (is("unknown", option)) noteUnknownMount(graph);
      if (behind.length === 0) router.mount(path, option, site, true);
    }
  };

  /** Any service but a router takes every request under its path. */
  const nestService = (call: Call): void => {
    const [path, service] = call.args;
    const endpoints = endpointsOf(service) ?? [{ methods: "ALL", code: handlerAt(call, 1) }];
    if (routersBehind(service).length > 0 || is("unknown", service)) nest(path, service, call.site);
    else for (const endpoint of endpoints) addEndpoint(router.under(path, call.site), "/{*rest}", endpoint, call.site);
  };

  /** A layer covers only the routes that are there already, so the builder goes on with a router around them. */
  const layer = (call: Call): void => {
    const guards = givenTo(call).flatMap(middlewareOf);
    if (guards.length === 0) return;
    const outer = new Router(graph, DIALECT, router.site, router.role);
    outer.attach("", router, call.site, guards);
    router = outer;
    self.subject = outer;
  };

  const self: Native = builderOf(router, {
    "route api_route api_route_with route_with_tsr api_route_with_tsr": route,
    route_service: (call) =>
      endpointsOf(call.args[1])
        ? route(call)
        : addEndpoint(router, call.args[0], { methods: "ALL", code: handlerAt(call, 1) }, call.site),
    routes: ({ args, site }) => {
      const endpoints = endpointsOf(args[0]);
      if (!endpoints) nest("", args[0], site);
      for (const endpoint of endpoints ?? []) addEndpoint(router, endpoint.path ?? UNKNOWN, endpoint, site);
    },
    "nest nest_api_service": (call) => nest(prefixIn(graph.machine, call), call.args[1], call.site),
    nest_service: nestService,
    merge: ({ args, site }) => nest("", args[0], site),
    fallback_service: ({ args, site }) => (routersBehind(args[0]).length > 0 ? nest("", args[0], site) : undefined),
    "layer route_layer": layer,
    "into_make_service into_make_service_with_connect_info": () => serve(router),
    split_for_parts: () => listOf([self, UNKNOWN]),
    [VERBS.map((verb) => `typed_${verb}`).join(" ")]: ({ site }) =>
      noteGap(graph.machine, site, "the routes of typed paths are not listed"),
  });
  return self;
}

function reader(graph: RouterGraph): Reader {
  const standIn = ({ site }: Call): Native => routerBuilder(graph, site, "either");
  return {
    call({ package: path, name, parent }, call) {
      if (parent) return undefined;
      if (path === "axum::serve") for (const router of routersBehind(call.args[1])) serve(router);
      if (/MethodRouter::(?:new|default)$/.test(path)) return methodRouter(standIn, []);
      if (/Router::(?:new|default|with_openapi)$/.test(path)) return routerBuilder(graph, call.site, "either");
      if (/Router::from$/.test(path)) return call.args[0];
      if (name === "routes") return methodRouter(standIn, documented(graph, call));
      const endpoint = path.includes("::routing::") ? endpointBy(name, call) : undefined;
      return endpoint && methodRouter(standIn, [endpoint]);
    },
    parameter: {
      types: /(?:^|::)(?:Api|OpenApi)?Router$/,
      names: /^$/,
      make: (site) => routerBuilder(graph, site, "part"),
    },
    finish: () => settleRouters(graph, DIALECT),
  };
}

/** axum. */
export const axum: Framework = {
  id: "axum",
  provides: "routes",
  packages: /^(?:axum|axum_extra|utoipa_axum|aide)(?:::|$)/,
  urlSyntax: { parameters: ["{id:regex}", ":id"] },
  evaluate: reader,
};
