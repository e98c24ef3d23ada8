// chi.

import type { Call, Router, Value } from "../../../analysis/index.ts";
import { callBack, codeRefs, givenTo, joinLoosely } from "../../../analysis/index.ts";
import { splitPattern } from "./net-http.ts";
import { addRoute, handleFor, type Method, mountRouter, route, routerFramework, use, verbs } from "./routers.ts";

/** Gives a part of a router to a function that fills it. */
function fill(part: Router, callback: Value, { site }: Call): Value {
  callBack(part.graph.machine, callback, site, handleFor(part));
  return handleFor(part);
}

const handle: Method = (router, call) => addRoute(router, ...splitPattern(call.args[0]), givenTo(call, 1), call.site);
/** chi. */
export const chi = routerFramework({
  id: "chi",
  packages: /^github\.com\/go-chi\/chi(?:\/v\d+)?$/,
  urlSyntax: { parameters: ["{id:regex}"], headNeedsOwnRoute: true },
  join: joinLoosely,
  guards: "later",
  makers: { NewRouter: "either", NewMux: "either", Mux: "either", Router: "part" },
  methods: {
    ...verbs(route, { capitalized: true, methodFirst: "Method MethodFunc" }),
    "Handle HandleFunc": handle,
    Route: (router, call) => fill(router.under(call.args[0], call.site), call.args[1], call),
    Group: (router, call) => fill(router.under("", call.site), call.args[0], call),
    With: (router, call) => handleFor(router.under("", call.site, codeRefs(givenTo(call)))),
    Mount: mountRouter,
    Use: use,
  },
});
