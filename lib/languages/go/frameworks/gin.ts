// Gin.

import { joinPaths } from "../../../analysis/index.ts";
import { group, route, routerFramework, use, verbs } from "./routers.ts";

/** Gin. */
export const gin = routerFramework({
  id: "gin",
  packages: /^github\.com\/gin-gonic\/gin$/,
  urlSyntax: { parameters: [":id"], headNeedsOwnRoute: true },
  join: joinPaths,
  guards: "later",
  makers: { New: "app", Default: "app", Engine: "app", RouterGroup: "part", IRouter: "part", IRoutes: "part" },
  methods: {
    ...verbs(route, { all: "Any", methodFirst: "Handle Match" }),
    Group: group,
    Use: use,
  },
});
