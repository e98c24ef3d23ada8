// gorilla/mux, whose routes are built up by calls in any order.
import type { Call, Given, Router, Value } from "../../../analysis/index.ts";
import { chainable, concatenate, givenTo, listOf } from "../../../analysis/index.ts";
import { addRoute, handleFor, type Method, routerFramework, use } from "./routers.ts";

/** The methods to which a subrouter is limited. */
const limits = new WeakMap<Router, Value>();

/** What the calls so far have said about a route. */
interface Draft {
  methods: Value;
  path: string;
  isPrefix: boolean;
  chain?: Given[];
}

function amended(draft: Draft, name: string, call: Call): Draft {
  const path = concatenate([draft.path, call.args[0]]);
  if (name === "Methods") return { ...draft, methods: listOf(call.args) };
  if (name === "Path" || name === "PathPrefix") return { ...draft, path, isPrefix: name === "PathPrefix" };
  if (name === "Handler" || name === "HandlerFunc") return { ...draft, chain: givenTo(call) };
  return name === "Handle" || name === "HandleFunc" ? { ...draft, path, chain: givenTo(call, 1) } : draft;
}

/** A prefix serves its own path and those under it. */
function pathsIn({ path, isPrefix }: Draft): Value {
  if (!isPrefix) return path;
  return path.endsWith("/") ? `${path}*` : listOf([path, `${path}/*`]);
}

/** A method that starts a route. The route is stated again after each further call. */
function start(first: string): Method {
  return (router, opening) => {
    const { site } = opening;
    const own = router.under("", site);
    let draft: Draft = { methods: limits.get(router) ?? "ALL", path: "", isPrefix: false };
    const step = (name: string, call: Call): Value => {
      if (name === "Subrouter") {
        const part = router.under(draft.path, site);
        limits.set(part, draft.methods);
        return handleFor(part);
      }
      draft = amended(draft, name, call);
      own.routes.length = 0;
      if (draft.chain) addRoute(own, draft.methods, pathsIn(draft), draft.chain, site);
      return route;
    };
    const route = chainable(step);
    return step(first, opening);
  };
}

const STARTS = "Handle HandleFunc Path PathPrefix Methods Host Headers Schemes Queries MatcherFunc Name NewRoute";

/** gorilla/mux. */
export const gorilla = routerFramework({
  id: "gorilla",
  packages: /^github\.com\/gorilla\/mux$/,
  urlSyntax: { parameters: ["{id:regex}"], headNeedsOwnRoute: true },
  join: (prefix, path) => (path === "" ? prefix : prefix.replace(/\/$/, "") + path),
  makers: { NewRouter: "either", Router: "part" },
  methods: {
    ...Object.fromEntries(STARTS.split(" ").map((name) => [name, start(name)])),
    Use: use,
    "StrictSlash SkipClean UseEncodedPath": () => undefined,
  },
});
