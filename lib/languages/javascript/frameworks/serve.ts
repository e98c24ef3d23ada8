// The runtimes' own servers: the `routes` of `Bun.serve`, the URL patterns behind `Deno.serve`, and `node:http`.

import type { Call, Closure, Framework, Given, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  callsOf,
  chainOf,
  codeRef,
  entriesOf,
  handled,
  handledBy,
  is,
  itemsGiven,
  joinLoosely,
  noteGap,
  optionOf,
  Router,
  runModule,
  UNKNOWN,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";
import { argumentGiven, fieldGiven } from "./shared/given.ts";
import { homeOf } from "./shared/home.ts";

const CREATES_SERVER = /^create(?:Secure)?Server$/;
const NODE_SERVER = /^(?:http[s2]?|require)$/;
const NO_ROUTES = "this server declares no routes: the URLs that its handler answers are not listed";

function serverAt(graph: RouterGraph, framework: string, site: Site): Router {
  return new Router(graph, { framework, join: joinLoosely }, site, "app");
}

/** A server whose one function chooses by code. That is a gap, unless some router could be behind it. */
function reportHandlers({ machine, routers }: RouterGraph, handlers: readonly Given[]): void {
  const served = new Set(routers.filter(({ routes }) => routes.length > 0).map(({ site }) => homeOf(machine, site)));
  for (const { value, site } of handlers) {
    if (is("function", value) && !served.has(homeOf(machine, site))) noteGap(machine, site, NO_ROUTES);
  }
}

function addBunRoutes(graph: RouterGraph, routes: Given): void {
  const server = serverAt(graph, "bun", routes.site);
  const { entries, open } = entriesOf(graph.machine, routes.value);
  if (open) noteGap(graph.machine, routes.site, "some of this server's routes could not be worked out");
  for (const [path, value] of entries.filter(([, each]) => each !== false)) {
    const given = fieldGiven(routes, path);
    const methods = is("table", value) ? [...value.fields.keys()] : [];
    const parts = is("table", value)
      ? methods.map((method) => [method, fieldGiven(given, method)] as const)
      : [["ALL", given] as const];
    for (const [method, each] of parts) {
      const isStatic = is("module", each.value) || chainOf(each.written)[0] === "Response";
      const code = isStatic ? {} : handledBy([each]);
      const handler = code.handled_by;
      server.add(
        method,
        path,
        handler?.file === routes.site.file ? { file: handler.file, line: handler.line } : routes.site,
        code,
      );
    }
  }
}

function bunReader(graph: RouterGraph): Reader {
  const handlers: Given[] = [];
  return {
    call({ name }, call) {
      if (name !== "serve") return undefined;
      const options = argumentGiven(call, 0);
      const routes = fieldGiven(options, "routes", "static");
      if (routes.value === undefined) handlers.push(fieldGiven(options, "fetch"));
      else addBunRoutes(graph, routes);
      return undefined;
    },
    finish: () => reportHandlers(graph, handlers),
  };
}

function pathOfPattern(value: Value): Value {
  const [first] = callsOf(value)[0]?.args ?? [UNKNOWN];
  return typeof first === "string" ? first : (optionOf(first, "pathname") ?? "/*");
}

function denoReader(graph: RouterGraph): Reader {
  const handlers: Given[] = [];
  const servers = new Set<string>();
  const patterns = new Map<Call, Value>();
  const addRoutes = (routes: Given): void => {
    const server = serverAt(graph, "deno", routes.site);
    for (const route of itemsGiven(routes)) {
      const pattern = optionOf(route.value, "pattern");
      const made = is("external", pattern) ? pattern.call : undefined;
      if (made) patterns.delete(made);
      const code = handled(codeRef(fieldGiven(route, "handler")));
      server.add(optionOf(route.value, "method") ?? "ALL", pathOfPattern(pattern), made?.site ?? routes.site, code);
    }
  };
  return {
    call(callee, call) {
      if (callee.name === "route") addRoutes(argumentGiven(call, 0));
      else if (callee.name === "URLPattern" && !callee.call) patterns.set(call, pathOfPattern({ ...callee, call }));
      else if (callee.name === "serve") {
        servers.add(call.site.file);
        handlers.push(
          is("table", call.args.at(-1)) ? fieldGiven(argumentGiven(call, -1), "handler") : argumentGiven(call, -1),
        );
      }
      return undefined;
    },
    finish() {
      // A table of routes beside a server has the shape of the standard library's, even if the handler walks it itself.
      const isUnlisted = (route: Value): boolean => {
        const pattern = optionOf(route, "pattern");
        return is("external", pattern) && pattern.call !== undefined && patterns.has(pattern.call);
      };
      for (const file of servers)
        for (const value of runModule(graph.machine, file).scope.names.values())
          if (typeof value === "object" && is("list", value) && value.items.every(isUnlisted))
            addRoutes({ value, site: { file, line: 1 } });
      // A pattern beside a server is what its handler tests a request against.
      for (const [{ site }, path] of patterns) {
        const handler = handlers.find((each) => each.site.file === site.file);
        if (servers.has(site.file))
          serverAt(graph, "deno", site).add("ALL", path, site, handled(handler && codeRef(handler)));
      }
      reportHandlers(graph, handlers);
    },
  };
}

/** Whether a listener hands its request and its response to other code, which may be a router. */
function handsOn({ code: { params = [], body = [] } }: Closure): boolean {
  const both = params.slice(0, 2).map((name) => JSON.stringify(["id", name]));
  return both.length === 2 && JSON.stringify(body).includes(both.join());
}

function nodeReader(graph: RouterGraph): Reader {
  const handlers: Given[] = [];
  return {
    call({ name }, { args, site }) {
      const listens = CREATES_SERVER.test(name) || (name === "on" && (args[0] === "request" || args[0] === "stream"));
      const value = args.at(-1);
      if (!listens || !is("function", value)) return undefined;
      if (handsOn(value)) handlers.push({ value, site });
      else noteGap(graph.machine, site, NO_ROUTES);
      return undefined;
    },
    finish: () => reportHandlers(graph, handlers),
  };
}

/** A server that is written directly on `node:http`. It has no routes to list, and is a gap. */
export const node: Framework = {
  id: "node:http",
  provides: "routes",
  routerless: true,
  packages: /^(?:node:)?http[s2]?$/,
  names: CREATES_SERVER,
  calls: { createServer: NODE_SERVER, createSecureServer: NODE_SERVER },
  evaluate: nodeReader,
};

/** `Bun.serve`. */
export const bun: Framework = {
  id: "bun",
  provides: "routes",
  urlSyntax: { parameters: [":id"] },
  packages: /^(?:global:Bun|bun)$/,
  names: /^serve$/,
  calls: { serve: /^Bun$/ },
  evaluate: bunReader,
};

/** `Deno.serve`, with the standard library's `route`. */
export const deno: Framework = {
  id: "deno",
  provides: "routes",
  urlSyntax: { parameters: [":id"] },
  packages: /^(?:global:(?:Deno|URLPattern)|@std\/http(?:\/(?:unstable-)?route)?)$/,
  names: /^route$/,
  calls: { serve: /^Deno$/ },
  evaluate: denoReader,
};
