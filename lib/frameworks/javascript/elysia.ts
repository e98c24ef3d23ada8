// Elysia: instances with a prefix, groups, guards and plugins.

import { defaultOf } from "../../evaluate/load.ts";
import { noteGap } from "../../evaluate/machine.ts";
import { type Dialect, joinLoosely, Router, type RouterGraph, routerOf } from "../../evaluate/routers/graph.ts";
import { handleOf } from "../../evaluate/routers/handle.ts";
import { type Call, flatten, is, optionOf, type Value } from "../../evaluate/values.ts";
import type { Site } from "../../model/project-map.ts";
import type { Framework, Reader } from "../framework.ts";
import { callBack } from "../readers.ts";

const dialect: Dialect = { framework: "elysia", join: joinLoosely, copies: true };

function elysiaApp(router: Router): Value {
  const { machine } = router.graph;
  /** A function gets the instance, and may return another. */
  const apply = (to: Router, plugin: Value, site: Site): void => {
    const given = defaultOf(machine, plugin);
    const result = is("function", given) ? callBack(machine, given, site, elysiaApp(to)) : given;
    for (const each of flatten(result)) if (routerOf(each)?.whole !== to.whole) to.mount("", each, site, false);
  };
  const scoped = (to: Router, { args, site }: Call): void => {
    if (args.length > 1) apply(to, args.at(-1), site);
  };
  return handleOf(router, {
    verb: (method, { args, site }) => router.add(method, args[0], site),
    methods: {
      route: ({ args, site }) => router.add(args[0], args[1], site),
      ws: ({ args, site }) => router.add("WS", args[0], site),
      group: (call) => scoped(router.under(call.args[0], call.site), call),
      guard: (call) => scoped(router, call),
      use({ args, site }) {
        for (const plugin of flatten(args[0])) apply(router, plugin, site);
      },
      mount: ({ site }) => noteGap(machine, site, "the routes of a mounted handler are not listed"),
    },
    chains: /^(?!(?:server|config|store|routes|decorator|models|fetch|handle)$)/,
    member(key) {
      if (key === "listen" || key === "fetch" || key === "handle") router.whole.role = "app";
      return undefined;
    },
  });
}

function reader(graph: RouterGraph): Reader {
  return {
    call({ name, call: made }, { args, site }) {
      if (made || (name !== "Elysia" && name !== "")) return undefined;
      const router = new Router(graph, dialect, site, "either");
      const prefix = optionOf(args[0], "prefix");
      return elysiaApp(prefix === undefined ? router : router.under(prefix, site));
    },
    parameter: {
      types: /Elysia$/,
      names: /^app$/,
      make: (site) => elysiaApp(new Router(graph, dialect, site, "part")),
    },
  };
}

/** Elysia 1. */
export const elysia: Framework = {
  id: "elysia",
  provides: "routes",
  packages: /^elysia$/,
  wiringCalls: ["guard", "ws"],
  evaluate: reader,
};
