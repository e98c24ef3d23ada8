// Express: applications, routers, `use` and chains on `route`.

import { type Dialect, joinLoosely, type Role, Router, type RouterGraph } from "../../evaluate/routers/graph.ts";
import { handleOf } from "../../evaluate/routers/handle.ts";
import { chainOf, spellingOf } from "../../evaluate/spelling.ts";
import { type Call, either, flatten, is, listOf, type Native, UNKNOWN, type Value } from "../../evaluate/values.ts";
import type { Site } from "../../model/project-map.ts";
import type { Framework, Reader } from "../framework.ts";

/** How Express joins paths. */
export const dialect: Dialect = { framework: "express", join: joinLoosely };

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

/** The object of an Express application or router. */
export function expressRouter(router: Router): Native {
  const settings = new Map<Value, Value>();
  return handleOf(router, {
    // With one argument, `get` reads a setting.
    verb: (method, { args, site }) =>
      args.length < 2 || isRequest(args) ? (settings.get(args[0]) ?? UNKNOWN) : router.add(method, args[0], site),
    methods: {
      use(call) {
        const prefixed = call.args.length > 1 && startsWithPath(call);
        router.mount(prefixed ? call.args[0] : "", listOf(call.args.slice(prefixed ? 1 : 0)), call.site, false);
      },
      route: ({ args: [path] }) => handleOf(router, { verb: (method, { site }) => router.add(method, path, site) }),
      del: ({ args, site }) => router.add("DELETE", args[0], site),
      set: ({ args: [name, value] }) =>
        void settings.set(name, settings.has(name) ? either([settings.get(name), value]) : value),
      ws: ({ args, site }) => router.add("WS", args[0], site),
    },
    chains: /^(?:enable|disable|engine|param|on)$/,
  });
}

function reader(graph: RouterGraph): Reader {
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
}

/** Express 4 and 5. */
export const express: Framework = {
  id: "express",
  provides: "routes",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: /^(?:express|express-promise-router|router)$/,
  wiringCalls: ["ws"],
  evaluate: reader,
};
