// Gin.
import { type Call, givenTo, joinPaths, type Router, type Value } from "../../../analysis/index.ts";
import { addRoute, group, type Method, routerFramework, use, verbs } from "./routers.ts";

/** The path is at `at`, and the handlers follow it. */
function route(router: Router, methods: Value, call: Call, at = 0): void {
  addRoute(router, methods, call.args[at], givenTo(call, at + 1), call.site);
}

const methodFirst: Method = (router, call) => route(router, call.args[0], call, 1);

/** Gin. */
export const gin = routerFramework(
  { id: "gin", packages: /^github\.com\/gin-gonic\/gin$/, urlSyntax: { parameters: [":id"], headNeedsOwnRoute: true } },
  {
    join: joinPaths,
    guards: "later",
    makers: { New: "app", Default: "app", Engine: "app", RouterGroup: "part", IRouter: "part", IRoutes: "part" },
    methods: {
      ...verbs(String, route),
      Any: (router, call) => route(router, "ALL", call),
      Handle: methodFirst,
      Match: methodFirst,
      Group: group,
      Use: use,
    },
  },
);
