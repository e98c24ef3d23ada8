// NestJS: controllers under their module's path, the URI version and the global prefix.

import { callValue } from "../../../evaluate/call.ts";
import { lineageOf, membersOf } from "../../../evaluate/classes.ts";
import { decoratorsOf } from "../../../evaluate/decorators.ts";
import { bounded, type Machine, noteGap } from "../../../evaluate/machine.ts";
import { type Dialect, pathsOf, Router, type RouterGraph } from "../../../evaluate/routers/graph.ts";
import { concatenate, HOLE, plain } from "../../../evaluate/text.ts";
import { tidyPath } from "../../../evaluate/url.ts";
import { type ClassValue, flatten, is, listOf, type Native, optionOf, type Value } from "../../../evaluate/values.ts";
import type { Site } from "../../../model/project-map.ts";
import type { Framework, Reader } from "../../framework.ts";
import { fromClasses, siteOf } from "../../readers.ts";
import { type Application, applicationObject, excludedPath } from "./application.ts";
import { nestConfig } from "./config.ts";
import { COMMON, moduleGraph } from "./modules.ts";

const dialect: Dialect = { framework: "nestjs", join: tidyPath };
const ROUTE_DECORATOR = /^(?:Get|Head|Post|Put|Patch|Delete|Options|All|Search|Sse)$/;

/** The name of a constant from Nest, such as `VersioningType.URI`. */
const constantOf = (value: Value): string | undefined => (is("external", value) ? value.name : undefined);

/** Whether an entry of `exclude` covers a route. A parameter stands for a segment, and a wildcard for the rest. */
function excludes(entry: Value, method: string, path: string): boolean {
  const wanted = constantOf(optionOf(entry, "method")) ?? "ALL";
  const pattern = excludedPath(entry);
  if (pattern === undefined || (wanted !== "ALL" && wanted !== method)) return false;
  const [head = "", wildcard] = tidyPath(pattern).split(/\(\.\*\)|\{?\/?\*/);
  const expected = head.split("/");
  const actual = (wildcard === undefined ? path : `${path}/`).split("/");
  const fits = (part: string, index: number): boolean =>
    part.startsWith(":") || part === actual[index] || (wildcard !== undefined && part === "");
  return expected.every(fits) && (wildcard !== undefined || expected.length === actual.length);
}

/** The first segment of each version of a route: none unless versions are in the URI. */
function versionSegments({ versioning }: Application, declared: Value): string[] {
  if (!versioning) return [""];
  const type = optionOf(versioning.options, "type");
  if (type !== undefined && constantOf(type) !== "URI") return [constantOf(type) ? "" : HOLE];
  const prefix = optionOf(versioning.options, "prefix") ?? "v";
  return flatten(declared ?? optionOf(versioning.options, "defaultVersion")).map((version) =>
    version === undefined || constantOf(version) === "VERSION_NEUTRAL" ? "" : concatenate([prefix || "", version]),
  );
}

function controllerOptions(machine: Machine, declared: ClassValue): { options: Value } | undefined {
  const found = decoratorsOf(machine, COMMON, declared).find(({ name }) => name === "Controller");
  return found && { options: found.args[0] };
}

function addController(
  graph: RouterGraph,
  app: Application,
  top: Router,
  controller: ClassValue,
  modulePath: string,
): void {
  const { machine } = graph;
  const { options } = lineageOf(controller).flatMap((each) => controllerOptions(machine, each) ?? [])[0] ?? {};
  const bases = pathsOf(is("table", options) ? optionOf(options, "path") : options);
  const site = siteOf(controller);
  for (const [owner, member] of membersOf(controller)) {
    const decorators = member.kind ? decoratorsOf(machine, COMMON, owner, member) : [];
    // Of two route decorators on one method, the upper one wins.
    const route = decorators.find(({ name }) => ROUTE_DECORATOR.test(name));
    if (!route) continue;
    const method = route.name === "Sse" ? "GET" : route.name.toUpperCase();
    const version = decorators.find(({ name }) => name === "Version")?.args[0];
    // The project's own decorator calls Nest's from somewhere else.
    const direct =
      route.site.file === owner.scope.file && route.site.line > owner.code.line && route.site.line <= member.line;
    const place = direct ? route.site : { file: owner.scope.file, line: member.line };
    for (const segment of versionSegments(
      app,
      version ?? (is("table", options) ? optionOf(options, "version") : undefined),
    )) {
      for (const [base, path] of bases.flatMap((each) => pathsOf(route.args[0]).map((own) => [each, own] as const))) {
        const whole = tidyPath(modulePath, base, plain(path));
        const { prefix } = app;
        const outside = !prefix || flatten(prefix.exclude).some((entry) => excludes(entry, method, whole));
        (outside ? top : top.under(prefix.value, prefix.site))
          .under(segment, app.versioning?.site ?? site)
          .under(modulePath, site)
          .under(base, site)
          .add(method, path, place);
      }
    }
  }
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
  for (const app of unsure) addController(graph, app, new Router(graph, dialect, app.site, "app"), controller, "");
  if (near.length > 0) return;
  const alone: Application = {
    site,
    used: new Set(),
    trial: undefined,
    modules: { controllers: new Map(), complete: false },
  };
  addController(graph, alone, new Router(graph, dialect, site, "part"), controller, "");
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
    const app: Application = { site, trial: machine.trial, modules: moduleGraph(machine, root, site), used: new Set() };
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
      const apps = created.filter(({ trial, used }) => !trial?.withdrawn && (used.has("listen") || !used.has("close")));
      for (const app of apps) {
        const top = new Router(graph, dialect, app.site, "app");
        for (const [controller, path] of app.modules.controllers)
          bounded(machine, controller.scope.file, () => addController(graph, app, top, controller, path));
      }
      const known = new Set(apps.flatMap(({ modules }) => [...modules.controllers.keys()].flatMap(lineageOf)));
      const others = fromClasses(machine, (each) =>
        !known.has(each) && controllerOptions(machine, each) ? [each] : [],
      );
      for (const each of others) bounded(machine, each.scope.file, () => addUnregistered(graph, apps, each));
      return [];
    },
  };
}

/** NestJS over HTTP. */
export const nestjs: Framework = {
  id: "nestjs",
  provides: "routes",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: /^@nestjs\/(?:core|common|config)$/,
  passive: /^@nestjs\/common$/,
  wiringCalls: ["setGlobalPrefix", "enableVersioning", "forRoot", "forRootAsync"],
  evaluate: reader,
};
