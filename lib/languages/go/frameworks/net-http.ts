// The standard library's ServeMux, with the patterns of Go 1.22.

import type { Framework, Reader, Router, RouterGraph, Value } from "../../../analysis/index.ts";
import { givenTo, routerOf, serve } from "../../../analysis/index.ts";
import { addRoute, around, type Method, routerFramework, routersBehind } from "./routers.ts";

/** The method and the path of a pattern such as `GET example.com/items/{$}`. */
export function splitPattern(pattern: Value): [method: Value, path: Value] {
  if (typeof pattern !== "string") return ["ALL", pattern];
  const [, method = "ALL", path = ""] = /^(?:(\S+)\s+)?(?:[\w.:-]+(?=\/))?(.*?)(?:\{\$\})?$/s.exec(pattern) ?? [];
  return [method, path];
}

/** A pattern that ends in a slash takes every path under it. */
const handle: Method = (router, call) => {
  const [pattern] = call.args;
  const subtree = typeof pattern === "string" && pattern.endsWith("/");
  addRoute(router, ...splitPattern(pattern), givenTo(call, 1), call.site, subtree ? { subtree } : {});
};

const serveMux = routerFramework({
  id: "net/http",
  packages: /^net\/http$/,
  urlSyntax: { parameters: ["{id:regex}"] },
  join: (prefix, path) => prefix.replace(/\/$/, "") + path,
  makers: { NewServeMux: "either", ServeMux: "either", DefaultServeMux: "app" },
  methods: { Handle: handle, HandleFunc: handle },
});

/** The package's own `Handle` and `HandleFunc`, and a handler that passes requests on by `StripPrefix(…).ServeHTTP`. */
function reader(graph: RouterGraph): Reader {
  const muxes = serveMux.evaluate?.(graph);
  return {
    ...muxes,
    call(callee, call) {
      const { name, parent } = callee;
      const defaultMux = (): Router | undefined =>
        routerOf(muxes?.call?.({ kind: "external", package: callee.package, name: "DefaultServeMux" }, call));
      const isDefault = parent && (!parent.parent || parent.name === "DefaultServeMux");
      if (/^(?:(?:ListenAnd)?Serve(?:TLS)?|Server)$/.test(name))
        for (const { router, guards } of [...call.args, call.keywords.get("Handler")].flatMap((each) =>
          routersBehind(each),
        )) {
          serve(router);
          around(router, guards, call.site);
        }
      if (name === "ServeHTTP")
        for (const { router, stripped } of routersBehind(parent)) defaultMux()?.attach(stripped, router, call.site);
      const mux = isDefault && (name === "Handle" || name === "HandleFunc") ? defaultMux() : undefined;
      if (mux) handle(mux, call);
      return muxes?.call?.(callee, call);
    },
  };
}

/** net/http. */
export const netHttp: Framework = { ...serveMux, evaluate: reader };
