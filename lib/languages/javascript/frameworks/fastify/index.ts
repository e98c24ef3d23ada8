// Fastify: instances, and plugins with their prefixes.

import {
  callBack,
  calledIfFunction,
  codeRefs,
  type Dialect,
  defaultOf,
  type Framework,
  type Given,
  givenTo,
  handledBy,
  handleOf,
  is,
  itemsGiven,
  joinLoosely,
  type Methods,
  nameOf,
  optionalText,
  optionGiven,
  optionOf,
  optionsOf,
  type Reader,
  type Role,
  Router,
  type RouterGraph,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../../../analysis/index.ts";
import { dependencyOf } from "../../../../analysis/resolve/packages.ts";
import type { Argument, FunctionCode } from "../../../../model/program.ts";
import type { Handled, Site } from "../../../../model/project-map.ts";
import { noteDelegation } from "../delegation.ts";
import { autoloaded } from "./autoload.ts";

const dialect: Dialect = { framework: "fastify", join: joinLoosely };

/** The hooks that run before a handler, in their order. */
const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

/** The code of a route, from its options and any handler that is given beside them. */
function codeOf(options: Given | undefined, handler?: Given): Handled {
  if (!options) return handledBy(handler ? [handler] : []);
  const hooks = HOOKS.flatMap((hook) => itemsGiven(optionGiven(options, hook)));
  return handledBy([...hooks, handler ?? optionGiven(options, "handler")]);
}

/** @fastify/websocket makes a WebSocket of a route whose options ask for one. */
function methodWith(options: Value, method: Value): Value {
  return optionOf(options, "websocket") === true ? "WS" : method;
}

function reader(graph: RouterGraph): Reader {
  const { machine } = graph;
  // fastify-plugin makes a plugin share the instance that registers it, so its prefix has no effect.
  const sharing = new Set<FunctionCode>();
  const decorations = new Map<string | undefined, Value>();

  const addRoute = (router: Router, route: Value, site: Site, written?: Argument): void => {
    const url = optionOf(route, "url") ?? optionOf(route, "path") ?? UNKNOWN;
    router.add(
      methodWith(route, optionOf(route, "method") ?? UNKNOWN),
      url,
      site,
      codeOf({ value: route, written, site }),
    );
    noteDelegation(machine, url, optionOf(route, "handler"), site);
  };

  const register = (router: Router, given: Value, options: Value, site: Site): void => {
    const plugin = defaultOf(machine, given);
    if (is("external", plugin) && plugin.package.endsWith("autoload")) {
      for (const each of autoloaded(machine, options, site)) {
        const scope = { file: each.file, line: 1 };
        const hooked = each.hooks?.length ? router.under("", site) : router;
        for (const hook of each.hooks ?? []) callBack(machine, hook, site, instance(hooked), each.options, UNKNOWN);
        if (!is("table", each.plugin)) register(hooked, each.plugin, each.options, site);
        else addRoute(hooked.under(optionOf(each.options, "prefix"), site), each.plugin, scope);
      }
    } else if (is("function", plugin)) {
      const shares = sharing.has(plugin.code) || plugin.fields?.get("Symbol(skip-override)") === true;
      const inner = shares ? router : router.under(optionalText(optionOf(options, "prefix")), site);
      callBack(machine, plugin, site, instance(inner), options ?? tableOf(), UNKNOWN);
    } else if (is("unknown", plugin)) router.mount("", plugin, site, true);
  };

  const instance = (router: Router): Value => {
    const later: Methods[string] = ({ args, site }) => void callBack(machine, args[0], site);
    return handleOf(router, {
      verb(method, call) {
        const [second, third] = [1, 2].map((at) => givenTo(call, at, at + 1)[0]);
        const code = third || is("table", second?.value) ? codeOf(second, third) : codeOf(undefined, second);
        router.add(methodWith(second?.value, method), call.args[0], call.site, code);
        noteDelegation(machine, call.args[0], call.args.at(-1), call.site);
      },
      methods: {
        route: ({ args, site, written }) => addRoute(router, args[0], site, written?.[0]),
        addHook(call) {
          if (HOOKS.includes(nameOf(call.args[0]) ?? "")) router.guard("", codeRefs(givenTo(call, 1)), call.site);
        },
        register({ args: [plugins, given], site }) {
          const options = calledIfFunction(machine, given, site, instance(router));
          for (const plugin of optionsOf(plugins)) register(router, plugin, options, site);
        },
        decorate: ({ args }) => void decorations.set(nameOf(args[0]), args[1]),
        after: later,
        ready: later,
      },
      chains: /^(?:add|set|remove|decorate|with)[A-Z]/,
      member: (key) => decorations.get(key),
    });
  };

  const make = (site: Site, role: Role): Value => instance(new Router(graph, dialect, site, role));
  /** fastify-cli makes the instance itself, and gives it to app.js. */
  const isStartedByCli = (file: string): boolean =>
    /(?:^|\/)app\.[cm]?[jt]s$/.test(file) &&
    machine.modules.packages.around(file).some((workspace) => dependencyOf(workspace, "fastify-cli") !== undefined);
  return {
    call({ package: from, name, call: made }, { args: [plugin, options], site }) {
      if (made) return undefined;
      if (from === "fastify") return /^(?:fastify)?$/i.test(name) ? make(site, "app") : undefined;
      if (from !== "fastify-plugin") return undefined;
      if (is("function", plugin) && optionOf(options, "encapsulate") !== true) sharing.add(plugin.code);
      return plugin;
    },
    parameter: {
      types: /Fastify\w*Instance$/,
      names: /^(?:fastify|app|server|instance)$/,
      make: (site) => make(site, isStartedByCli(site.file) ? "app" : "part"),
    },
  };
}

/** Fastify 4 and 5. */
export const fastify: Framework = {
  id: "fastify",
  provides: "routes",
  packages:
    /^(?:fastify|fastify-plugin|@fastify\/(?:autoload|type-provider-.+)|fastify-(?:autoload|type-provider-zod))$/,
  evaluate: reader,
};
