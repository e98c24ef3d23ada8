// Oak, whose applications and routers are modelled on Koa's.
import type { RouterGraph } from "../../../analysis/evaluate/routers/graph.ts";
import type { Framework, Reader } from "../../../analysis/frameworks/framework.ts";
import { koaReader } from "./koa.ts";

function reader(graph: RouterGraph): Reader {
  const koa = koaReader(graph, "oak");
  return {
    ...koa,
    call(callee, call) {
      if (callee.name === "Application") return koa.call?.({ ...callee, package: "koa", name: "" }, call);
      return callee.name === "Router" ? koa.call?.(callee, call) : undefined;
    },
  };
}

/** The descriptor. */
export const oak: Framework = {
  id: "oak",
  provides: "routes",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: /^(?:oak|@oak\/oak|@oakserver\/oak)(?:\/(?:router|application)(?:\.ts)?)?$/,
  evaluate: reader,
};
