// Koa: applications, @koa/router with its prefixes and nested routers, koa-mount and koa-compose.
import type { Call, Dialect, Framework, Reader, Role, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  codeRefs,
  defaultOf,
  flatten,
  givenTo,
  handledBy,
  handleOf,
  is,
  joinLoosely,
  listOf,
  optionalText,
  optionOf,
  Router,
  routerOf,
  stepsGiven,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";

function isPath(value: Value): boolean {
  return flatten(value).some((each) => typeof each === "string" || (is("unknown", each) && each.env !== undefined));
}

/** `use`: each argument after the path is a router's middleware, or other middleware. */
function use(router: Router, call: Call): void {
  const prefixed = call.args.length > 1 && isPath(call.args[0]);
  const prefix = prefixed ? call.args[0] : "";
  for (const given of givenTo(call, prefixed ? 1 : 0)) {
    const value = defaultOf(router.graph.machine, given.value);
    router.mount(prefix, value, call.site, false);
    if (!routerOf(value)) router.guard(prefix, codeRefs([{ ...given, value }]), call.site);
  }
}

function koaApp(router: Router): Value {
  return handleOf(router, { verb: () => {}, methods: { use: (call) => use(router, call) } });
}

/** A router's prefix can be set at any time, and applies to all its routes. So it is asked for last. */
function koaRouter(top: Router, prefix: Value, prefixes: (() => void)[]): Value {
  const router = new Router(top.graph, top.dialect, top.site, "part");
  router.whole = top;
  let latest = { prefix, site: top.site };
  prefixes.push(() => top.attach(latest.prefix, router, latest.site));
  const add = (method: Value, call: Call): void => {
    // A route may have a name before its path.
    const at = call.args.length > 2 && isPath(call.args[1]) ? 1 : 0;
    router.add(method, call.args[at], call.site, handledBy(stepsGiven(call, at + 1)));
  };
  return handleOf(router, {
    verb: add,
    methods: {
      del: (call) => add("DELETE", call),
      register: (call) => router.add(call.args[1], call.args[0], call.site, handledBy(stepsGiven(call, 2, 3))),
      redirect: ({ args, site }) => router.add("ALL", args[0], site),
      use: (call) => use(router, call),
      prefix({ args, site }) {
        latest = { prefix: args[0], site };
      },
      allowedMethods: () => listOf([]),
    },
    chains: /^(?:routes|middleware|param)$/,
  });
}

/** Reads Koa, or under its own name a framework that works as Koa does. */
export function koaReader(graph: RouterGraph, framework = "koa"): Reader {
  const dialect: Dialect = { framework, join: joinLoosely, guards: "chain" };
  const prefixes: (() => void)[] = [];
  const make = (site: Site, role: Role): Router => new Router(graph, dialect, site, role);
  /** What koa-mount and koa-compose return: middleware that serves these under a path. */
  const bundle = (path: Value, served: Value, site: Site): Value => {
    const part = make(site, "part");
    part.mount(path, served, site, false);
    return koaApp(part);
  };
  return {
    call({ name, package: from, call: made }, { args, site }) {
      if (made || (name !== "" && name !== "Router")) return undefined;
      if (from === "koa") return koaApp(make(site, "app"));
      if (from === "koa-compose") return bundle("", args[0], site);
      if (from === "koa-mount") return bundle(args.length > 1 ? args[0] : "", args.at(-1), site);
      return koaRouter(make(site, "part"), optionalText(optionOf(args[0], "prefix")), prefixes);
    },
    parameter: {
      types: /(?:Koa|Application|Router)$/,
      names: /^(?:app|router)$/,
      make: (site, spelling) =>
        /router$/i.test(spelling) ? koaRouter(make(site, "part"), "", prefixes) : koaApp(make(site, "part")),
    },
    finish() {
      for (const attach of prefixes) attach();
    },
  };
}

/** Koa 2 and 3. */
export const koa: Framework = {
  id: "koa",
  provides: "routes",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: /^(?:koa|@koa\/router|koa-(?:router|mount|compose))$/,
  routerMethods: ["prefix", "routes"],
  evaluate: koaReader,
};
