// FastAPI and Starlette: applications, routers with a prefix, `include_router` and mounted applications.

import type { Call, Dialect, Framework, Given, Reader, RouterGraph, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  bounded,
  callBack,
  codeRefs,
  collector,
  handleOf,
  is,
  nativeFunction,
  Router,
  reportOverrides,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { givenAs } from "../shared/handlers.ts";
import { dependenciesIn, operationHandler } from "./dependencies.ts";
import { addEndpoint, addListed, middlewareIn, mountApplication } from "./starlette.ts";
import { settleTwins } from "./twins.ts";

// A trailing slash counts: `/items` and the path `/` make `/items/`.
const join: Dialect["join"] = (prefix, path) => prefix.replace(/\/$/, "") + path;

/** `described` gets the applications whose schema is asked for. */
function apiRouter(top: Router, described: Set<Router>, prefix?: Value): Value {
  let router = prefix === undefined ? top : top.under(prefix, top.site);
  const add = (methods: Value, call: Call, endpoint: Given = givenAs(call, "endpoint", 1)): void =>
    router.add(methods, argumentOf(call, "path", 0), call.site, operationHandler(top.graph.machine, endpoint, call));
  const decorator = (methods: Value, call: Call): Value =>
    nativeFunction(({ args: [value], site }) => {
      add(methods, call, { value, site });
      return value;
    });
  const guard = (call: Call): void => {
    const before = top.guards.length;
    top.guard("", codeRefs([givenAs(call, "middleware_class", 0)]), call.site);
    // The middleware that is added last is the outermost.
    top.guards.unshift(...top.guards.splice(before));
  };
  const methodsOf = (call: Call, position?: number): Value => argumentOf(call, "methods", position) ?? "GET";
  const handle = handleOf(router, {
    verb: decorator,
    methods: {
      api_route: (call) => decorator(methodsOf(call), call),
      route: (call) => decorator(methodsOf(call, 1), call),
      websocket: (call) => decorator("WS", call),
      websocket_route: (call) => decorator("WS", call),
      add_api_route: (call) => add(methodsOf(call), call),
      add_api_websocket_route: (call) => add("WS", call),
      include_router(call) {
        const guards = dependenciesIn(call.keywords.get("dependencies"));
        router.mount(argumentOf(call, "prefix"), argumentOf(call, "router", 0), call.site, true, guards);
      },
      // Starlette's own methods know nothing of a router's prefix.
      add_route: (call) => addEndpoint(top, call, false),
      add_websocket_route: (call) => addEndpoint(top, call, true),
      mount: (call) => mountApplication(top, call),
      add_middleware: guard,
      middleware: () => nativeFunction((call) => void guard(call)),
      openapi() {
        described.add(top);
        return UNKNOWN;
      },
    },
    member: (key, self) => (key === "router" ? self : undefined),
  });
  handle.set?.("prefix", prefix ?? "");
  return {
    ...handle,
    set(key, value) {
      if (key === "prefix") router = top.under(value, top.site);
      handle.set?.(key, value);
    },
  };
}

function reader(graph: RouterGraph, framework: string, names: { app: string; part: string }): Reader {
  const dialect: Dialect = { framework, join };
  const apps: Router[] = [];
  const described = new Set<Router>();
  const lifespans = collector<{ lifespan: Value; handle: Value; site: Site }>(graph.machine);
  return {
    call(callee, call) {
      const { name, call: made } = callee;
      if (made || (name !== names.app && name !== names.part)) return undefined;
      reportOverrides(graph.machine, callee, ["api_route", "add_api_route"]);
      const top = new Router(graph, dialect, call.site, name === names.app ? "app" : "part");
      if (name === names.app) apps.push(top);
      top.guard("", [...middlewareIn(call), ...dependenciesIn(call.keywords.get("dependencies"))], call.site);
      addListed(top, call.keywords.get("routes") ?? (name === "Router" ? call.args[0] : undefined), call.site);
      const handle = apiRouter(top, described, name === "APIRouter" ? argumentOf(call, "prefix") : undefined);
      const lifespan = call.keywords.get("lifespan");
      if (is("function", lifespan) && lifespan.code.routing) lifespans.add({ lifespan, handle, site: call.site });
      return handle;
    },
    parameter: {
      types: new RegExp(`(?:${names.app}|${names.part})$`),
      names: /^(?:app|router)$/,
      make: (site) => apiRouter(new Router(graph, dialect, site, "part"), described),
    },
    finish() {
      // An application may add routes as it starts.
      for (const { lifespan, handle, site } of lifespans.live())
        bounded(graph.machine, site.file, () => callBack(graph.machine, lifespan, site, handle));
      settleTwins(graph, apps, described);
    },
  };
}

/** FastAPI. */
export const fastapi: Framework = {
  id: "fastapi",
  provides: "routes",
  urlSyntax: { parameters: ["{id}"], headNeedsOwnRoute: true },
  packages: /^fastapi(?:\.(?:routing|applications))?$/,
  routerMethods: ["include_router", "add_api_route", "api_route", "add_route", "websocket", "add_middleware"],
  evaluate: (graph) => reader(graph, "fastapi", { app: "FastAPI", part: "APIRouter" }),
};

/** Starlette. */
export const starlette: Framework = {
  id: "starlette",
  provides: "routes",
  urlSyntax: { parameters: ["{id}"] },
  packages: /^starlette(?:\.(?:routing|applications))?$/,
  routerMethods: ["add_websocket_route"],
  evaluate: (graph) => reader(graph, "starlette", { app: "Starlette", part: "Router" }),
};
