// Express: applications, routers, `use` and chains on `route`.

import {
  behind,
  type Call,
  chainOf,
  codeRefs,
  type Dialect,
  defaultOf,
  either,
  type Framework,
  flatten,
  type Given,
  givenTo,
  handledBy,
  handleOf,
  is,
  joinLoosely,
  type Native,
  nativeFunction,
  type Reader,
  type Role,
  Router,
  type RouterGraph,
  routerOf,
  spellingOf,
  stepsGiven,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../model/project-map.ts";
import { noteDelegation } from "./delegation.ts";

/** How Express joins paths. */
export const dialect: Dialect = { framework: "express", join: joinLoosely, guards: "chain" };

/** Express has a function for every method that Node.js parses. */
const OTHER_METHODS =
  /^(?:acl|checkout|(?:un)?link|m-search|merge|mkactivity|mkcalendar|notify|source|(?:un)?subscribe|(?:re|un)bind)$/;
const PATH_NAME = /(?:prefix|path|base|url|root|version|endpoint|mount|namespace|^route)s?\W*$/i;
const MIDDLEWARE_NAME = /auth|middleware|guard|limit|valid|verif|check|requir|ensure|protect|session|cors|handler/i;
const SETTINGS_NAME = /^(?:\w*(?:config|settings|constants|urls|paths|routes|endpoints|prefixes)|cfg|n?conf|env)$/i;

/** Whether `use` starts with a prefix and not with middleware. Where the value does not say, its name has to. */
function startsWithPath({ args: [first], written: [written] = [] }: Call): boolean {
  return flatten(first).some((value) => {
    if (!is("unknown", value) && !is("external", value))
      return typeof value === "string" || (is("native", value) && value.pattern !== undefined);
    const name = spellingOf(written);
    if (PATH_NAME.test(name) || (is("unknown", value) && value.env !== undefined)) return true;
    if (/middleware/i.test(name) || (Array.isArray(written) && written[0] === "spread")) return false;
    const reads = !name.includes("(") || name.startsWith("get");
    const fromSettings = chainOf(written)
      .slice(0, -1)
      .some((each) => SETTINGS_NAME.test(each));
    if (/^[A-Z][A-Z\d_]+$/.test(name) || (fromSettings && reads)) return true;
    return is("unknown", value) && reads && !MIDDLEWARE_NAME.test(name);
  });
}

/** `server.get("/users", { params })` is a client's call, as Express takes no plain object for a handler. */
function isRequest([, given, ...more]: readonly Value[]): boolean {
  return is("table", given) && !given.of && more.length === 0;
}

/** Express calls a function of four parameters only after an error. */
function handlesErrors({ value, written }: Given): boolean {
  if (is("function", value) && value.code.params) return value.code.params.length === 4;
  return /^error|(?:error|exception)s?_?(?:handler|middleware|logger)/i.test(spellingOf(written));
}

/** `use`: each argument after the prefix is a router or middleware. */
function use(router: Router, call: Call): void {
  const { args, site } = call;
  const prefixed = args.length > 1 && startsWithPath(call);
  const prefix = prefixed ? args[0] : "";
  for (const given of givenTo(call, prefixed ? 1 : 0)) {
    const value = defaultOf(router.graph.machine, given.value);
    router.mount(prefix, value, site, false);
    noteDelegation(router.graph.machine, "*", is("external", value) ? value : undefined, site);
    if (!routerOf(value) && !handlesErrors(given)) router.guard(prefix, codeRefs([{ ...given, value }]), site);
  }
}

/** What `route(path)` gives. An `all` that other methods follow is their middleware, and no route. */
function routeChain(router: Router, path: Value): Native {
  const guards: CodeRef[] = [];
  let open: { start: number; count: number; code: CodeRef[] } | undefined;
  return handleOf(router, {
    verb(method, call) {
      if (open) router.routes.splice(open.start, open.count);
      guards.push(...(open?.code ?? []));
      const start = router.routes.length;
      router.add(method, path, call.site, behind(guards, handledBy(stepsGiven(call))));
      open =
        method === "all" ? { start, count: router.routes.length - start, code: codeRefs(givenTo(call)) } : undefined;
    },
  });
}

/** The object of an Express application or router. */
export function expressRouter(router: Router): Native {
  const settings = new Map<Value, Value>();
  const add = (method: Value, call: Call): undefined => {
    const chain = stepsGiven(call, 1).filter(({ value }) => !handlesErrors({ value, site: call.site }));
    router.add(method, call.args[0], call.site, handledBy(chain));
    noteDelegation(router.graph.machine, call.args[0], chain.at(-1)?.value, call.site);
    // A request passes `all` on its way to the later routes that it matches.
    if (method === "all") router.guard(call.args[0], codeRefs(chain), call.site, { exact: true });
  };
  return handleOf(router, {
    // With one argument, `get` reads a setting.
    verb: (method, call) =>
      call.args.length < 2 || isRequest(call.args) ? (settings.get(call.args[0]) ?? UNKNOWN) : add(method, call),
    methods: {
      use: (call) => use(router, call),
      route: ({ args: [path] }) => routeChain(router, path),
      del: (call) => add("DELETE", call),
      set: ({ args: [name, value] }) =>
        void settings.set(name, settings.has(name) ? either([settings.get(name), value]) : value),
      ws: (call) => add("WS", call),
    },
    chains: /^(?:enable|disable|engine|param|on)$/,
    member(key, self) {
      if (OTHER_METHODS.test(key))
        return nativeFunction((call) => (call.args.length > 1 ? (add(key, call) ?? self) : UNKNOWN));
      if (key.endsWith("Async")) return self.get?.(key.replace(/Async$/, ""));
      return key === "router" ? self : undefined;
    },
  });
}

function reader(graph: RouterGraph): Reader {
  const make = (site: Site, role: Role): Value => expressRouter(new Router(graph, dialect, site, role));
  return {
    call({ name, package: from, call: made }, { args: [app], site }) {
      // These packages add methods to the application that they are given.
      if (from === "express-ws" && !made) return { ...tableOf([["app", app]]), open: true };
      if (from === "@awaitjs/express" && /^(?:addAsync|decorate(?:App|Router))$/.test(name)) return app;
      if (made || (name !== "" && name !== "Router")) return undefined;
      return make(site, name === "" && from === "express" ? "app" : "part");
    },
    parameter: {
      types: /(?:^|\.)(?:Express|Application|I?Router)$/,
      names: /^(?:app|router|server)$/,
      make: (site) => make(site, "part"),
    },
  };
}

/** Express 4 and 5. */
export const express: Framework = {
  id: "express",
  provides: "routes",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: /^(?:express|express-promise-router|router|express-ws|@awaitjs\/express)$/,
  routerMethods: ["ws"],
  evaluate: reader,
};
