// Hono, and @hono/zod-openapi on top of it.

import type { Dialect, Framework, Given, Methods, Reader, Role, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  chainOf,
  codeRefs,
  flatten,
  givenTo,
  handledBy,
  handleOf,
  is,
  itemsGiven,
  joinLoosely,
  listOf,
  noteGap,
  optionOf,
  Router,
  spellingOf,
  stepsGiven,
  textOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import type { Argument } from "../../../model/program.ts";
import type { Site } from "../../../model/project-map.ts";
import { noteDelegation } from "./delegation.ts";

const dialect: Dialect = { framework: "hono", join: joinLoosely, copies: true, guards: "chain" };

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
  const add = (methods: Value, paths: Value, site: Site, chain: Given[]): void => {
    router.add(methods, paths, site, handledBy(chain));
    noteDelegation(router.graph.machine, paths, chain.at(-1)?.value, site);
  };
  const addDescribed = (route: Value, handler: Value, site: Site, written?: Argument): void =>
    add(optionOf(route, "method") ?? UNKNOWN, textOf(optionOf(route, "path")).replace(/\/\{(.+?)\}/g, "/:$1"), site, [
      ...itemsGiven({ value: optionOf(route, "middleware"), site }),
      { value: handler, written, site },
    ]);
  const addDocument: Methods[string] = ({ args, site }) => router.add("GET", args[0], site);
  return handleOf(router, {
    verb(method, call) {
      const {
        args: [first, second],
        site,
        written,
      } = call;
      const isHandler =
        typeof first === "object" &&
        (first.kind === "function" || second === undefined || isMiddleware(first, written?.[0]));
      if (!isHandler) current = first;
      add(method, current, site, stepsGiven(call, isHandler ? 0 : 1));
    },
    methods: {
      on(call) {
        const [methods, paths] = call.args;
        current = flatten(paths).at(-1);
        add(methods, paths, call.site, stepsGiven(call, 2));
      },
      use(call) {
        const [first] = call.args;
        const hasPath =
          typeof first === "string" || (call.args.length > 1 && /path|url|prefix/i.test(spellingOf(call.written?.[0])));
        current = hasPath ? first : "*";
        router.guard(current, codeRefs(givenTo(call, hasPath ? 1 : 0)), call.site, { exact: true });
        noteDelegation(router.graph.machine, current, call.args.at(-1), call.site);
      },
      route: ({ args, site }) => router.mount(args[0], args[1], site, true),
      basePath: ({ args, site }) => honoApp(router.under(args[0], site)),
      mount: ({ site }) => noteGap(router.graph.machine, site, "the routes of a mounted handler are not listed"),
      openapi: ({ args, site, written }) => addDescribed(args[0], args[1], site, written?.[1]),
      openapiRoutes({ args, site }) {
        for (const entry of flatten(args[0]))
          if (optionOf(entry, "addRoute") !== false)
            addDescribed(optionOf(entry, "route"), optionOf(entry, "handler"), site);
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
      if (name === "createHandlers") return listOf(args);
      if (/^(?:Hono|OpenAPIHono|createApp)$/.test(name)) return make(site, "either");
      return /^(?:createRoute|defineOpenAPIRoute|fromHono|\$)$/.test(name) ? args[0] : undefined;
    },
    parameter: { types: /Hono$/, names: /^(?:app|router)$/, make: (site) => make(site, "part") },
  };
}

/** Hono 4. */
export const hono: Framework = {
  id: "hono",
  provides: "routes",
  urlSyntax: { starIsOneSegment: true },
  packages: /^(?:hono(?:\/(?:tiny|quick|factory))?|@hono\/zod-openapi|chanfana)$/,
  routerMethods: ["basePath", "openapi", "doc", "doc31", "openapiRoutes"],
  evaluate: reader,
};
