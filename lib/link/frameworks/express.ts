// Express: applications, routers, `use` and chains on `route`.
import type { Site } from "../../map/project-map.ts";
import { spellingOf } from "../evaluate/spelling.ts";
import { type Call, flatten, is, listOf, UNKNOWN, type Value } from "../evaluate/values.ts";
import { type Dialect, joinLoosely, type Role, Router } from "../routers/graph.ts";
import { handleOf } from "../routers/handle.ts";
import type { Framework } from "./framework.ts";

const dialect: Dialect = { framework: "express", join: joinLoosely };

const PATH_NAME = /(?:prefix|path|base|url|root|version|endpoint|mount|namespace|^route)s?\W*$/i;
const MIDDLEWARE_NAME = /\(|auth|middleware|guard|limit|valid|verif|check|requir|ensure|protect|session|cors|handler/i;

/** Whether `use` starts with a prefix and not with middleware. Where the value does not say, its name has to. */
function startsWithPath({ args: [first], written }: Call): boolean {
  return flatten(first).some((value) => {
    if (!is("unknown", value) && !is("external", value))
      return typeof value === "string" || (is("native", value) && value.pattern !== undefined);
    const name = spellingOf(written?.[0]);
    if (PATH_NAME.test(name) || (is("unknown", value) && value.env !== undefined)) return true;
    return (
      is("unknown", value) &&
      !MIDDLEWARE_NAME.test(name) &&
      !(Array.isArray(written?.[0]) && written[0][0] === "spread")
    );
  });
}

function expressRouter(router: Router): Value {
  return handleOf(router, {
    // With one argument, `get` reads a setting.
    verb: (method, { args, site }) => (args.length < 2 ? UNKNOWN : router.add(method, args[0], site)),
    methods: {
      use(call) {
        const prefixed = call.args.length > 1 && startsWithPath(call);
        router.mount(prefixed ? call.args[0] : "", listOf(call.args.slice(prefixed ? 1 : 0)), call.site, false);
      },
      route: ({ args: [path] }) => handleOf(router, { verb: (method, { site }) => router.add(method, path, site) }),
      ws: ({ args, site }) => router.add("WS", args[0], site),
    },
    chains: /^(?:set|enable|disable|engine|param|on)$/,
  });
}

/** Express 4 and 5. */
export const express: Framework = (graph) => {
  const make = (site: Site, role: Role): Value => expressRouter(new Router(graph, dialect, site, role));
  return {
    call({ name, package: from, call: made }, { site }) {
      if (made || (name !== "" && name !== "Router")) return undefined;
      return make(site, name === "" && from === "express" ? "app" : "part");
    },
    parameter: {
      types: /(?:^|\.)(?:Express|Application|I?Router)$/,
      names: /^(?:app|router|server)$/,
      make: (site) => make(site, "part"),
    },
  };
};
