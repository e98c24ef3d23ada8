// The request handlers of `http.server`. One is a Vercel function if it is the `handler` of a file in an `api` folder.
import type { ClassValue, Framework, RouterGraph } from "../../../analysis/index.ts";
import {
  eachClass,
  handled,
  joinLoosely,
  memberRef,
  noteGap,
  Router,
  siteOf,
  tidyPath,
} from "../../../analysis/index.ts";
import { declaredIn, resolutionOrder } from "./shared/lineage.ts";

const FUNCTION_FILE = /(?:^|\/)(api(?:\/[^_./][^/]*)+)\.py$/;

function readHandler(graph: RouterGraph, declared: ClassValue): void {
  const order = resolutionOrder(declared);
  if (!order.some((base) => base.kind === "external" && base.name.endsWith("HTTPRequestHandler"))) return;
  const site = siteOf(declared);
  const methods = [...declaredIn(order)].filter(([name]) => /^do_[A-Z]+$/.test(name));
  const path = declared.code.name === "handler" ? FUNCTION_FILE.exec(site.file)?.[1] : undefined;
  if (path !== undefined) {
    const server = new Router(graph, { framework: vercel.id, join: joinLoosely }, site, "app");
    const url = tidyPath(path.replace(/\/index$/, ""));
    for (const [name, [owner, member]] of methods) {
      const place = owner === declared ? { ...site, line: member.line } : site;
      server.add(name.slice("do_".length), url, place, handled(memberRef(owner, member)));
    }
  } else if (methods.some(([, [owner]]) => owner === declared))
    noteGap(graph.machine, site, `${declared.code.name} declares no routes: the URLs that it answers are not listed`);
}

/** The standard library's server. */
export const httpServer: Framework = {
  id: "http.server",
  provides: "routes",
  routerless: true,
  packages: /^http\.server$/,
  evaluate: (graph) => ({ finish: () => eachClass(graph.machine, (declared) => readHandler(graph, declared)) }),
};

/** The framework of the rows of Vercel's functions. */
export const vercel: Framework = { id: "vercel", provides: "routes", urlSyntax: { parameters: ["[id]"] } };
