// h3: its applications and routers, and the router that a Nitro plugin is given.

import type { Call, Dialect, Framework, Native, Reader, Role, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  behind,
  callBack,
  codeRefs,
  givenTo,
  handledBy,
  handleOf,
  is,
  joinLoosely,
  namespaceOf,
  Router,
  routerOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";
import { argumentGiven, codeIn } from "./shared/given.ts";

const dialect: Dialect = { framework: "h3", join: joinLoosely };

/** In version 1, `use` on an app adds to a stack and on a router adds a route. In version 2 it adds middleware. */
type Kind = "app" | "router" | "H3";

function objectOf(router: Router, kind: Kind): Native {
  const add = (method: Value, call: Call, at = 0): void => {
    const mounted = routerOf(call.args[at + 1]);
    // The inner router sees the whole path, less what `useBase` takes off.
    if (mounted) router.attach("", mounted, call.site);
    else {
      const guards = codeIn(argumentGiven(call, at + 2), "middleware");
      router.add(method, call.args[at], call.site, behind(guards, handledBy(givenTo(call, at + 1, at + 2))));
    }
  };
  const addWithMethod = (call: Call): void => add(call.args[2] ?? "ALL", call);
  const use = (call: Call): void => {
    const at = call.args.length > 1 && !is("function", call.args[0]) && !routerOf(call.args[0]) ? 1 : 0;
    const path = at === 1 ? call.args[0] : "";
    if (kind === "router") addWithMethod(call);
    else if (routerOf(call.args[at])) router.mount(path, call.args[at], call.site, true);
    else if (kind === "app" && at === 1 && path !== "/") add("ALL", call);
    else router.guard(path, codeRefs(givenTo(call, at, at + 1)), call.site);
  };
  return handleOf(router, {
    verb: (method, call) => add(method, call),
    methods: {
      use,
      add: addWithMethod,
      on: (call) => add(call.args[0] || "ALL", call, 1),
      mount: ({ args, site }) => router.mount(args[0], args[1], site, true),
    },
    chains: /^register$/,
    member: (key, self) => (key === "handler" || key === "fetch" ? self : undefined),
  });
}

function reader(graph: RouterGraph): Reader {
  const make = (site: Site, role: Role, kind: Kind): Native => objectOf(new Router(graph, dialect, site, role), kind);
  return {
    call({ name, call: made }, { args, site }) {
      if (made) return undefined;
      if (name === "createApp") return make(site, "app", "app");
      if (name === "createRouter") return make(site, "either", "router");
      if (name === "H3") return make(site, "either", "H3");
      if (name === "useBase" || name === "withBase") {
        const based = make(site, "app", "router");
        routerOf(based)?.mount(args[0], args[1], site, false);
        return routerOf(args[1]) ? based : args[1];
      }
      if (!/^define(?:Nitro)?Plugin$/.test(name)) return undefined;
      const nitro = {
        router: make(site, "app", "router"),
        h3App: make(site, "app", "app"),
        h3: make(site, "app", "H3"),
      };
      callBack(graph.machine, args[0], site, namespaceOf(nitro));
      return UNKNOWN;
    },
  };
}

/** h3, versions 1 and 2. Nitro makes some of its functions global. */
export const h3: Framework = {
  id: "h3",
  provides: "routes",
  urlSyntax: { parameters: [":id"], starIsOneSegment: true },
  packages:
    /^(?:h3(?:\/[\w-]+)?|nitro(?:pack)?(?:\/runtime(?:\/plugin)?|\/h3)?|global:(?:defineNitro(?:Plugin|Config)|createRouter|useBase))$/,
  names: /^(?:createApp|createRouter|H3|useBase|withBase|define(?:Nitro)?Plugin|\*)$/,
  calls: { defineNitroPlugin: /^defineNitroPlugin$/, useBase: /^useBase$/ },
  evaluate: reader,
};
