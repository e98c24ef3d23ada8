// Echo.
import { type Call, codeRefs, givenTo, memberOf, type Router, type Value } from "../../../analysis/index.ts";
import { addRoute, around, group, handleFor, routerFramework, use, verbs } from "./routers.ts";

/** The path is at `at`. The handler follows it, and then its middleware. */
function route(router: Router, methods: Value, call: Call, at: number): void {
  addRoute(router, methods, call.args[at], [...givenTo(call, at + 2), ...givenTo(call, at + 1, at + 2)], call.site);
}

/** Echo. */
export const echo = routerFramework({
  id: "echo",
  packages: /^github\.com\/labstack\/echo(?:\/v\d+)?$/,
  urlSyntax: { parameters: [":id"], headNeedsOwnRoute: true },
  join: (prefix, path) => prefix + path,
  guards: "later",
  makers: { New: "app", NewWithConfig: "app", Echo: "app", Group: "part" },
  methods: {
    ...verbs(route, { all: "Any", methodFirst: "Add Match" }),
    AddRoute(router, { args: [given], site }) {
      const field = (name: string): Value => memberOf(router.graph.machine, given, name);
      addRoute(router, field("Method"), field("Path"), [{ value: field("Handler"), site }], site);
    },
    Group: group,
    Host: (router, { site }) => handleFor(router.under("", site)),
    // The application's own middleware wraps every route, whenever it is added. A group's wraps the later ones.
    Use: (router, call) =>
      router.whole === router && router.role === "app"
        ? around(router, codeRefs(givenTo(call)), call.site)
        : use(router, call),
    Pre: (router, call) => around(router, codeRefs(givenTo(call)), call.site),
  },
});
