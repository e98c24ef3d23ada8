// The object that `NestFactory.create` returns, through which bootstrap code sets the prefix and the versions.

import type { Call, Native, Router, RouterGraph, Speculation, Value } from "../../../../analysis/index.ts";
import {
  assignedConditionally,
  callValue,
  defaultBranchSince,
  either,
  flatten,
  givenTo,
  isSettled,
  nativeFunction,
  noteGap,
  optionOf,
  replaceable,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { expressRouter } from "../express.ts";
import type { NestConfig } from "./config.ts";
import { enhancers } from "./guards.ts";
import type { ModuleGraph } from "./modules.ts";
import { constantOf, pathOfEntry } from "./patterns.ts";

/** What the bootstrap code has said about one application. */
export interface Application {
  site: Site;
  speculation: Speculation | undefined;
  modules: ModuleGraph;
  /** The server underneath, on which the controllers are mounted last. */
  server: Router;
  /** The methods that were called on it. */
  used: Set<string>;
  prefix?: { value: Value; exclude: Value; site: Site };
  /** Its gateways use `ws`, and not Socket.IO. */
  plainSockets?: boolean;
  versioning?: { options: Value; site: Site };
}

/** Makes the object, which records in `app` what it is told. */
export function applicationObject(graph: RouterGraph, app: Application, config: NestConfig): Native {
  const { machine } = graph;
  const { unknownConditions } = machine;
  const setPrefix = ({ args: [given, options], site }: Call): void => {
    // `if (base) app.setGlobalPrefix(base)` leaves none by default.
    const optional = !isSettled(given) && defaultBranchSince(machine, unknownConditions);
    const settled = app.prefix ? either([app.prefix.value, given]) : replaceable(given);
    const conditional = optional
      ? assignedConditionally(machine, unknownConditions, app.prefix?.value ?? "", given)
      : settled;
    const value = machine.unknownConditions === unknownConditions ? given : conditional;
    const exclude = optionOf(options, "exclude");
    app.prefix = { value, exclude, site };
    if (flatten(exclude).some((entry) => entry !== undefined && pathOfEntry(entry) === undefined))
      noteGap(machine, site, "which routes are excluded from the global prefix is known only at run time");
  };
  // The server underneath, where neither the global prefix nor versions apply.
  const server = expressRouter(app.server);
  const adapter: Native = {
    kind: "native",
    get: (key) => (key === "getInstance" ? nativeFunction(() => server) : server.get?.(key)),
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
        if (key === "use") callValue(machine, server.get?.("use"), call);
        if (key === "useGlobalGuards") app.modules.pipeline.guards.push(...enhancers(givenTo(call)));
        if (key === "useGlobalInterceptors") app.modules.pipeline.interceptors.push(...enhancers(givenTo(call)));
        if (key === "useWebSocketAdapter") app.plainSockets = constantOf(args[0]) === "WsAdapter";
        if (key === "getHttpAdapter") return adapter;
        if (key === "get" || key === "resolve") return config.provider(args[0], site);
        return /^(?:set|enable|use|select|init)/.test(key) ? self : UNKNOWN;
      }),
  };
  return self;
}
