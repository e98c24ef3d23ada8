// Gin.

import { joinPaths } from "../../../analysis/index.ts";
import { group, type Method, route, routerFramework, use, verbs } from "./routers.ts";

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
