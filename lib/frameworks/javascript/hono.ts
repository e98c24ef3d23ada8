// Hono, and @hono/zod-openapi on top of it.

import { noteGap } from "../../evaluate/machine.ts";
import { type Dialect, joinLoosely, type Role, Router, type RouterGraph } from "../../evaluate/routers/graph.ts";
import { handleOf, type Methods } from "../../evaluate/routers/handle.ts";
import { chainOf } from "../../evaluate/spelling.ts";
import { textOf } from "../../evaluate/text.ts";
import { flatten, is, optionOf, UNKNOWN, type Value } from "../../evaluate/values.ts";
import type { Argument } from "../../model/program.ts";
import type { Site } from "../../model/project-map.ts";
import type { Framework, Reader } from "../framework.ts";

const dialect: Dialect = { framework: "hono", join: joinLoosely, copies: true };

/** `validator("json")` from a package, as opposed to `config.get("path")`. */
function isMiddleware(value: Value, written: Argument | undefined): boolean {
  return (
    is("external", value) &&
    value.call !== undefined &&
    /valid|auth|cors|cache|limit|describe|logger|jwt/i.test(chainOf(written).at(-1) ?? "")
  );
}

function honoApp(router: Router): Value {
  // A method that is given only handlers goes on with the path of the call before it.
  let current: Value = "/";
  const addDescribed = (route: Value, site: Site): void =>
    router.add(
      optionOf(route, "method") ?? UNKNOWN,
      textOf(optionOf(route, "path")).replace(/\/\{(.+?)\}/g, "/:$1"),
      site,
    );
  const addDocument: Methods[string] = ({ args, site }) => router.add("GET", args[0], site);
  return handleOf(router, {
    verb(method, { args: [first, second], site, written }) {
      const isHandler =
        typeof first === "object" &&
        (first.kind === "function" || second === undefined || isMiddleware(first, written?.[0]));
      if (!isHandler) current = first;
      router.add(method, current, site);
    },
    methods: {
      on({ args: [methods, paths], site }) {
        current = flatten(paths).at(-1);
        router.add(methods, paths, site);
      },
      use({ args: [first] }) {
        current = typeof first === "string" ? first : "*";
      },
      route: ({ args, site }) => router.mount(args[0], args[1], site, true),
      basePath: ({ args, site }) => honoApp(router.under(args[0], site)),
      mount: ({ site }) => noteGap(router.graph.machine, site, "the routes of a mounted handler are not listed"),
      openapi: ({ args, site }) => addDescribed(args[0], site),
      openapiRoutes({ args, site }) {
        for (const entry of flatten(args[0]))
          if (optionOf(entry, "addRoute") !== false) addDescribed(optionOf(entry, "route"), site);
      },
      doc: addDocument,
      doc31: addDocument,
    },
    chains: /^(?:onError|notFound)$/,
    member(key) {
      if (key === "fetch" || key === "fire") router.whole.role = "app";
      return undefined;
    },
  });
}

function reader(graph: RouterGraph): Reader {
  const make = (site: Site, role: Role): Value => honoApp(new Router(graph, dialect, site, role));
  return {
    call({ name }, { args, site }) {
      if (/^(?:Hono|OpenAPIHono|createApp)$/.test(name)) return make(site, "either");
      return /^(?:createRoute|defineOpenAPIRoute|\$)$/.test(name) ? args[0] : undefined;
    },
    parameter: { types: /Hono$/, names: /^(?:app|router)$/, make: (site) => make(site, "part") },
  };
}

/** Hono 4. */
export const hono: Framework = {
  id: "hono",
  provides: "routes",
  urlSyntax: { starIsOneSegment: true },
  packages: /^(?:hono(?:\/(?:tiny|quick|factory))?|@hono\/zod-openapi)$/,
  wiringCalls: ["basePath", "openapi", "doc", "doc31", "openapiRoutes"],
  evaluate: reader,
};
