// Starlette's own ways to add a route, a mount or middleware, which FastAPI inherits.
import type { Call, Router, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  behind,
  callsOf,
  classRef,
  codeRefs,
  flatten,
  handled,
  is,
  noteGap,
} from "../../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../../model/project-map.ts";
import { verbHandlers } from "../shared/class-views.ts";
import { functionHandler, givenAs } from "../shared/handlers.ts";

/** The classes in a list of `Middleware(…)`. */
export function middlewareIn({ keywords }: Call): CodeRef[] {
  return codeRefs(
    flatten(keywords.get("middleware"))
      .flatMap(callsOf)
      .map((call) => givenAs(call, "cls", 0)),
  );
}

/** Adds the route of `Route(path, endpoint)` or `add_route(path, endpoint)`. An endpoint may be a class. */
export function addEndpoint(router: Router, call: Call, isSocket: boolean): void {
  const { machine } = router.graph;
  const path = argumentOf(call, "path", 0);
  const endpoint = givenAs(call, call.keywords.has("route") ? "route" : "endpoint", 1);
  const listed = isSocket ? "WS" : argumentOf(call, "methods", 2);
  const handler = functionHandler(machine, endpoint);
  const own = middlewareIn(call);
  if (!is("class", endpoint.value)) router.add(listed ?? "GET", path, call.site, behind(own, handler));
  else if (isSocket) router.add("WS", path, call.site, handled(classRef(endpoint.value), own));
  else {
    const handlers = verbHandlers(machine, endpoint.value);
    if (handlers.size === 0) router.add(listed ?? "ALL", path, call.site, handled(handler.handled_by, own));
    for (const [method, code] of handlers) if (code) router.add(method, path, call.site, behind(own, code));
  }
}

/** Mounts the application of `Mount(path, app)` or `mount(path, app)`, unless it serves static files. */
export function mountApplication(router: Router, call: Call, prefix = argumentOf(call, "path", 0)): void {
  const app = argumentOf(call, "app", 1);
  const name = is("table", app) ? app.of?.code.name : is("external", app) ? app.name : "";
  if (!name?.includes("Static")) router.mount(prefix, app, call.site, true, middlewareIn(call));
}

/** Adds a list of `Route`, `WebSocketRoute`, `Mount` and `Host`. */
export function addListed(router: Router, routes: Value, site: Site, depth = 0): void {
  for (const each of flatten(routes).filter(Boolean)) {
    const call = depth < 20 && --router.graph.machine.fuel > 0 ? callsOf(each).at(-1) : undefined;
    const inner = call && argumentOf(call, "routes", 2);
    if (call?.name.endsWith("Route")) addEndpoint(router, call, call.name.includes("WebSocket"));
    else if (call?.name === "Host") mountApplication(router, call, "");
    else if (call?.name !== "Mount")
      noteGap(router.graph.machine, site, "a route in this list could not be worked out");
    else if (inner === undefined) mountApplication(router, call);
    else
      addListed(router.under(argumentOf(call, "path", 0), call.site, middlewareIn(call)), inner, call.site, depth + 1);
  }
}
