// Elysia: instances with a prefix, groups, guards and plugins.

import type { Call, Dialect, Framework, Given, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  calledIfFunction,
  codeRefs,
  defaultOf,
  flatten,
  givenTo,
  handledBy,
  handleOf,
  is,
  itemsGiven,
  joinLoosely,
  noteGap,
  optionalText,
  optionGiven,
  optionOf,
  Router,
  routerOf,
} from "../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../model/project-map.ts";
import { noteDelegation } from "./delegation.ts";

const dialect: Dialect = { framework: "elysia", join: joinLoosely, copies: true, guards: "later" };

/** The hooks that run before a handler. Each is a method, and an option of a route, a group or a guard. */
const HOOK_METHODS = ["onRequest", "onTransform", "derive", "resolve", "onBeforeHandle"];
const HOOK_OPTIONS = ["transform", "derive", "resolve", "beforeHandle"];

function hooksIn(options: Given | undefined): Given[] {
  return options && is("table", options.value)
    ? HOOK_OPTIONS.flatMap((hook) => itemsGiven(optionGiven(options, hook)))
    : [];
}

/** How many instances above its own a hook reaches. */
function reachOf(scope: Value): number {
  return scope === "global" ? Number.POSITIVE_INFINITY : Number(scope === "scoped" || scope === "plugin");
}

/** Each instance's hooks, for the instances that use it. */
const hooks = new WeakMap<Router, { code: CodeRef[]; reach: number }[]>();

function addHook(router: Router, code: CodeRef[], reach: number, site: Site): void {
  router.guard("", code, site);
  hooks.set(router.whole, [...(hooks.get(router.whole) ?? []), { code, reach }]);
}

function elysiaApp(router: Router): Value {
  const { machine } = router.graph;
  /** A function gets the instance, and may return another. */
  const apply = (to: Router, plugin: Value, site: Site): void => {
    const given = defaultOf(machine, plugin);
    const result = calledIfFunction(machine, given, site, elysiaApp(to));
    for (const each of flatten(result)) {
      const used = routerOf(each)?.whole;
      if (used === to.whole) continue;
      to.mount("", each, site, false);
      for (const { code, reach } of (used && hooks.get(used)) ?? []) if (reach > 0) addHook(to, code, reach - 1, site);
    }
  };
  /** A group or a guard: its options come just before its function. */
  const scoped = (prefix: Value, call: Call): void => {
    const guards = codeRefs(hooksIn(givenTo(call, 0, -1).at(-1)));
    if (call.args.length > 1) apply(router.under(prefix, call.site, guards), call.args.at(-1), call.site);
    else addHook(router, codeRefs(hooksIn(givenTo(call)[0])), reachOf(optionOf(call.args[0], "as")), call.site);
  };
  /** The path is at `at`, and is followed by the handler and the options. */
  const add = (method: Value, call: Call, at = 0): void => {
    const handler = { value: call.args[at + 1], written: call.written?.[at + 1], site: call.site };
    router.add(method, call.args[at], call.site, handledBy([...hooksIn(givenTo(call, at + 2)[0]), handler]));
    noteDelegation(machine, call.args[at], handler.value, call.site);
  };
  const hook = (call: Call): void => {
    const options = is("table", call.args[0]) ? call.args[0] : undefined;
    addHook(router, codeRefs(givenTo(call, options ? 1 : 0)), reachOf(optionOf(options, "as")), call.site);
  };
  return handleOf(router, {
    verb: add,
    methods: {
      ...Object.fromEntries(HOOK_METHODS.map((name) => [name, hook])),
      as({ args: [scope] }) {
        for (const each of hooks.get(router.whole) ?? []) each.reach = Math.max(each.reach, reachOf(scope));
      },
      route: (call) => add(call.args[0], call, 1),
      ws: (call) => add("WS", call),
      group: (call) => scoped(call.args[0], call),
      guard: (call) => scoped("", call),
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
      const prefix = optionalText(optionOf(args[0], "prefix"));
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
  routerMethods: ["guard", "ws"],
  evaluate: reader,
};
