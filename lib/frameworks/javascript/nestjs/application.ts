// The object that `NestFactory.create` returns, through which bootstrap code sets the prefix and the versions.

import { callValue } from "../../../evaluate/call.ts";
import { noteGap, type Trial } from "../../../evaluate/machine.ts";
import { Router, type RouterGraph, routerOf } from "../../../evaluate/routers/graph.ts";
import { nameOf, replaceable } from "../../../evaluate/text.ts";
import {
  type Call,
  either,
  flatten,
  is,
  type Native,
  nativeFunction,
  optionOf,
  UNKNOWN,
  type Value,
} from "../../../evaluate/values.ts";
import type { Site } from "../../../model/project-map.ts";
import { dialect, expressRouter } from "../express.ts";
import type { NestConfig } from "./config.ts";
import type { ModuleGraph } from "./modules.ts";

/** What the bootstrap code has said about one application. */
export interface Application {
  site: Site;
  trial: Trial | undefined;
  modules: ModuleGraph;
  /** The methods that were called on it. */
  used: Set<string>;
  prefix?: { value: Value; exclude: Value; site: Site };
  versioning?: { options: Value; site: Site };
}

/** The path of an entry in the global prefix's `exclude`, if it is known. */
export function excludedPath(entry: Value): string | undefined {
  return nameOf(is("table", entry) ? optionOf(entry, "path") : entry);
}

/** Makes the object, which records in `app` what it is told. */
export function applicationObject(graph: RouterGraph, app: Application, config: NestConfig): Native {
  const { machine } = graph;
  const { doubt } = machine;
  const setPrefix = ({ args: [given, options], site }: Call): void => {
    const value = machine.doubt === doubt ? given : app.prefix ? either([app.prefix.value, given]) : replaceable(given);
    const exclude = optionOf(options, "exclude");
    app.prefix = { value, exclude, site };
    if (flatten(exclude).some((entry) => entry !== undefined && excludedPath(entry) === undefined))
      noteGap(machine, site, "which routes are excluded from the global prefix is known only at run time");
  };
  // The server underneath, where neither the global prefix nor versions apply.
  const server = (): Native => expressRouter(new Router(graph, dialect, app.site, "app"));
  const adapter: Native = {
    kind: "native",
    get: (key) => (key === "getInstance" ? nativeFunction(server) : server().get?.(key)),
  };
  const self: Native = {
    kind: "native",
    subject: app,
    get: (key) =>
      nativeFunction((call) => {
        const { args, site } = call;
        app.used.add(key);
        if (key === "setGlobalPrefix") setPrefix(call);
        if (key === "enableVersioning") app.versioning = { options: args[0], site };
        if (key === "use" && args.some(routerOf)) callValue(machine, server().get?.("use"), call);
        if (key === "getHttpAdapter") return adapter;
        if (key === "get" || key === "resolve") return config.provider(args[0], site);
        return /^(?:set|enable|use|select|init)/.test(key) ? self : UNKNOWN;
      }),
  };
  return self;
}
