// The standard library's ServeMux, with the patterns of Go 1.22.

import { callValue } from "../../evaluate/call.ts";
import { givenTo } from "../../evaluate/code-refs.ts";
import { memberOf } from "../../evaluate/member.ts";
import type { RouterGraph } from "../../evaluate/routers/graph.ts";
import { externalMember, type Value } from "../../evaluate/values.ts";
import type { Framework, Reader } from "../framework.ts";
import { addRoute, type Method, routerFramework } from "./routers.ts";

/** The method and the path of a pattern such as `GET example.com/items/{$}`. */
export function splitPattern(pattern: Value): [method: string, path: Value] {
  if (typeof pattern !== "string") return ["ALL", pattern];
  const [, method = "ALL", path = ""] = /^(?:([A-Z]+)\s+)?(?:[\w.:-]+(?=\/))?(.*?)(?:\{\$\})?$/s.exec(pattern) ?? [];
  return [method, path];
}

const handle: Method = (router, call) => addRoute(router, ...splitPattern(call.args[0]), givenTo(call, 1), call.site);

const serveMux = routerFramework(
  { id: "net/http", packages: /^net\/http$/, urlSyntax: { parameters: ["{id:regex}"] } },
  {
    join: (prefix, path) => prefix.replace(/\/$/, "") + path,
    makers: { NewServeMux: "either", ServeMux: "either" },
    methods: { Handle: handle, HandleFunc: handle },
  },
);

/** `http.Handle` and `http.HandleFunc` add to the default mux. Each program of the project has its own. */
function reader(graph: RouterGraph): Reader {
  const muxes = serveMux.evaluate?.(graph);
  return {
    ...muxes,
    call(callee, call) {
      const { name, parent } = callee;
      const isDefault = parent && (!parent.parent || parent.name === "DefaultServeMux");
      if (!isDefault || (name !== "Handle" && name !== "HandleFunc")) return muxes?.call?.(callee, call);
      const mux = muxes?.call?.(
        externalMember({ kind: "external", package: callee.package, name: "" }, "ServeMux"),
        call,
      );
      return callValue(graph.machine, memberOf(graph.machine, mux, name), call);
    },
  };
}

/** net/http. */
export const netHttp: Framework = { ...serveMux, evaluate: reader };
