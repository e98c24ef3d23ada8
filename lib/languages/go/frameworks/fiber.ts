// Fiber, versions 2 and 3.
import type { Call, Router, Value } from "../../../analysis/index.ts";
import { callBack, codeRefs, flatten, givenTo, is, joinLoosely, routerOf } from "../../../analysis/index.ts";
import { addRoute, group, handleFor, type Method, mountRouter, routerFramework, verbs } from "./routers.ts";

/** In a chain such as `RouteChain("/a").Get(handler)`, no path is given. */
function route(router: Router, methods: Value, call: Call, at: number): void {
  const hasPath = call.args.length > at + 1 && !is("function", call.args[at]);
  addRoute(router, methods, hasPath ? call.args[at] : "", givenTo(call, hasPath ? at + 1 : at), call.site);
}

/** `Use` takes middleware or an application, with or without a path. */
const use: Method = (router, call) => {
  const hasPath = flatten(call.args[0]).some((each) => typeof each === "string");
  const path = hasPath ? call.args[0] : "";
  const app = routerOf(call.args.at(-1));
  if (app) router.attach(path, app.whole, call.site);
  else router.guard(path, codeRefs(givenTo(call, hasPath ? 1 : 0)), call.site);
};

const nested: Method = (router, { args, site }) => {
  const part = handleFor(router.under(args[0], site));
  callBack(router.graph.machine, args[1], site, part);
  return part;
};

/** Fiber. */
export const fiber = routerFramework({
  id: "fiber",
  packages: /^github\.com\/gofiber\/fiber(?:\/v\d+)?$/,
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  join: joinLoosely,
  guards: "chain",
  makers: { New: "app", App: "app", Router: "part", Group: "part" },
  methods: {
    ...verbs(route, { capitalized: true, all: "All", methodFirst: "Add" }),
    Group: group,
    "Route RouteChain": nested,
    Mount: mountRouter,
    Use: use,
    Name: () => undefined,
  },
});
