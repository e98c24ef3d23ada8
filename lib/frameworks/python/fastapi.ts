// FastAPI: applications, routers with a prefix, `include_router` and mounted applications.

import { noteGap } from "../../evaluate/machine.ts";
import { type Dialect, type Role, Router, type RouterGraph } from "../../evaluate/routers/graph.ts";
import { handleOf } from "../../evaluate/routers/handle.ts";
import { argumentOf, type Call, flatten, is, nativeFunction, type Value } from "../../evaluate/values.ts";
import type { Site } from "../../model/project-map.ts";
import type { Framework, Reader } from "../framework.ts";
import { doubtOverrides } from "../readers.ts";

// A trailing slash counts: `/items` and the path `/` make `/items/`.
const dialect: Dialect = { framework: "fastapi", join: (prefix, path) => prefix.replace(/\/$/, "") + path };

function apiRouter(top: Router, prefix?: Value): Value {
  let router = prefix === undefined ? top : top.under(prefix, top.site);
  const add = (methods: Value, call: Call): void => router.add(methods, argumentOf(call, "path", 0), call.site);
  const decorator = (methods: Value, call: Call): Value =>
    nativeFunction(({ args }) => {
      add(methods, call);
      return args[0];
    });
  const methodsOf = (call: Call, position?: number): Value => argumentOf(call, "methods", position) ?? "GET";
  const handle = handleOf(router, {
    verb: decorator,
    methods: {
      api_route: (call) => decorator(methodsOf(call), call),
      route: (call) => decorator(methodsOf(call, 1), call),
      websocket: (call) => decorator("WS", call),
      websocket_route: (call) => decorator("WS", call),
      add_api_route: (call) => add(methodsOf(call), call),
      add_route: (call) => add(methodsOf(call, 2), call),
      add_api_websocket_route: (call) => add("WS", call),
      include_router: (call) =>
        router.mount(argumentOf(call, "prefix"), argumentOf(call, "router", 0), call.site, true),
      mount(call) {
        const app = argumentOf(call, "app", 1);
        const isStatic = (is("table", app) ? app.of?.code.name : is("external", app) ? app.name : "")?.includes(
          "Static",
        );
        if (!isStatic) router.mount(argumentOf(call, "path", 0), app, call.site, true);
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

function reader(graph: RouterGraph): Reader {
  const make = (site: Site, role: Role): Router => new Router(graph, dialect, site, role);
  return {
    call(callee, call) {
      const { name, call: made } = callee;
      if (made || (name !== "FastAPI" && name !== "APIRouter")) return undefined;
      doubtOverrides(graph.machine, callee, ["api_route", "add_api_route"]);
      if (flatten(call.keywords.get("routes")).some(Boolean))
        noteGap(graph.machine, call.site, "the routes that are given as a list are not listed");
      if (name === "FastAPI") return apiRouter(make(call.site, "app"));
      return apiRouter(make(call.site, "part"), argumentOf(call, "prefix"));
    },
    parameter: {
      types: /(?:FastAPI|APIRouter)$/,
      names: /^(?:app|router)$/,
      make: (site) => apiRouter(make(site, "part")),
    },
  };
}

/** FastAPI. */
export const fastapi: Framework = {
  id: "fastapi",
  provides: "routes",
  urlSyntax: { parameters: ["{id}"], headNeedsOwnRoute: true },
  packages: /^fastapi(?:\.(?:routing|applications))?$/,
  wiringCalls: ["include_router", "add_api_route", "api_route", "add_route", "websocket"],
  evaluate: reader,
};
