// NestJS: its applications, and the controllers and gateways that their modules register.

import {
  bounded,
  type ClassValue,
  callValue,
  type Dialect,
  type Framework,
  fromClasses,
  lineageOf,
  listOf,
  type Machine,
  type Native,
  noteGap,
  type Reader,
  Router,
  type RouterGraph,
  siteOf,
  tidyPath,
  UNKNOWN,
  type Value,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { dialect as express } from "../express.ts";
import { type Application, applicationObject } from "./application.ts";
import { nestConfig } from "./config.ts";
import { addController, controllerOptions } from "./controllers.ts";
import { addGateway } from "./gateways.ts";
import { moduleGraph } from "./modules.ts";

const dialect: Dialect = { framework: "nestjs", join: tidyPath };

function applicationOf(graph: RouterGraph, root: Value, site: Site): Application {
  const { machine } = graph;
  const server = new Router(graph, express, site, "app");
  return { site, speculation: machine.speculation, modules: moduleGraph(machine, root, site), server, used: new Set() };
}

/** A router for controllers, behind what `app.use` has put on the server. */
function topOf({ server, site }: Application): Router {
  const top = new Router(server.graph, dialect, site, "part");
  server.attach("", top, site);
  return top;
}

/** Adds the controllers that no application was seen to register, where one of them may do so unseen. */
function addUnregistered(graph: RouterGraph, apps: readonly Application[], controller: ClassValue): void {
  const { machine } = graph;
  const site = siteOf(controller);
  const packageOf = ({ file }: Site): string | undefined => machine.modules.packages.around(file)[0]?.dir;
  const near = apps.filter((app) => packageOf(app.site) === packageOf(site));
  const unsure = near.filter(({ modules }) => !modules.complete || modules.controllers.size === 0);
  const { name } = controller.code;
  if (near.length > 0) {
    const outcome = unsure.length > 0 ? "its routes may not be served" : "its routes are not listed";
    noteGap(machine, site, `${name} was found in no module of the application: ${outcome}`);
  }
  for (const app of unsure) addController(topOf(app), app, controller, "");
  if (near.length > 0) return;
  addController(new Router(graph, dialect, site, "part"), applicationOf(graph, UNKNOWN, site), controller, "");
}

/** What `applyDecorators(Get(), Auth())` gives: one decorator that stands for all of its arguments. */
function combined(machine: Machine, decorators: Value[]): Native {
  return {
    kind: "native",
    items: () => decorators,
    call: (call) => listOf(decorators.map((each) => callValue(machine, each, call))),
  };
}

function reader(graph: RouterGraph): Reader {
  const { machine } = graph;
  const config = nestConfig(machine);
  const created: Application[] = [];
  const create = (root: Value, site: Site): Value => {
    const app = applicationOf(graph, root, site);
    created.push(app);
    return applicationObject(graph, app, config);
  };
  return {
    call(callee, call) {
      if (callee.name === "create" && callee.parent?.name === "NestFactory") return create(call.args[0], call.site);
      if (callee.name === "applyDecorators") return combined(machine, call.args);
      return config.call(callee, call);
    },
    finish() {
      // An application that is closed and never listens was made only for its providers.
      const apps = created.filter(
        ({ speculation, used }) => !speculation?.withdrawn && (used.has("listen") || !used.has("close")),
      );
      for (const app of apps) {
        const top = topOf(app);
        for (const [controller, path] of app.modules.controllers)
          bounded(machine, controller.scope.file, () => addController(top, app, controller, path));
        const sockets = new Router(graph, dialect, app.site, "app");
        for (const each of app.modules.providers)
          bounded(machine, each.scope.file, () => addGateway(sockets, app, each));
      }
      const known = new Set(
        apps.flatMap(({ modules }) => [...modules.controllers.keys()].flatMap(lineageOf)).map(({ code }) => code),
      );
      const others = fromClasses(machine, (each) =>
        !known.has(each.code) && controllerOptions(machine, each) ? [each] : [],
      );
      for (const each of others) bounded(machine, each.scope.file, () => addUnregistered(graph, apps, each));
    },
  };
}

/** NestJS over HTTP and WebSockets. */
export const nestjs: Framework = {
  id: "nestjs",
  provides: "routes",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: /^@nestjs\/(?:core|common|config)$/,
  passive: /^@nestjs\/common$/,
  routerMethods: [
    "setGlobalPrefix",
    "enableVersioning",
    "forRoot",
    "forRootAsync",
    "forRoutes",
    "useGlobalGuards",
    "useGlobalInterceptors",
  ],
  evaluate: reader,
};
