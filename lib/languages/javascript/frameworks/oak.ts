// Oak, whose applications and routers are modelled on Koa's.
import type { Framework, Reader, RouterGraph } from "../../../analysis/index.ts";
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
