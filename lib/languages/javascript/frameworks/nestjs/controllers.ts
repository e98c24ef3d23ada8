// A Nest controller's routes, under its module's path, the URI version and the global prefix.

import type { Annotation, ClassValue, Machine, Router, Value } from "../../../../analysis/index.ts";
import {
  concatenate,
  decoratorsOf,
  flatten,
  HOLE,
  handled,
  is,
  lineageOf,
  memberRef,
  membersOf,
  optionOf,
  pathsOf,
  plain,
  siteOf,
  tidyPath,
} from "../../../../analysis/index.ts";
import type { Application } from "./application.ts";
import { guardsOf } from "./guards.ts";
import { COMMON } from "./modules.ts";
import { constantOf, matchesEntry } from "./patterns.ts";

const VERBS = "Get Head Post Put Patch Delete Options All Search Propfind Proppatch Mkcol Copy Move Lock Unlock";
const METHODS = new Map([
  ...VERBS.split(" ").map((verb) => [verb, verb.toUpperCase()] as const),
  ["Sse", "GET"],
  ["QueryMethod", "QUERY"],
  ["RequestMapping", "GET"],
]);

/** The method and the paths that a route's decorator gives. */
function mappingOf({ name, args: [given] }: Annotation): { method: string; paths: string[] } {
  const method = METHODS.get(name) ?? "GET";
  if (name !== "RequestMapping") return { method, paths: pathsOf(given) };
  const chosen = optionOf(given, "method");
  return {
    method: chosen === undefined ? method : (constantOf(chosen) ?? "?"),
    paths: pathsOf(optionOf(given, "path")),
  };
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

/** What a class's own `@Controller()` is given, if it has one. */
export function controllerOptions(machine: Machine, declared: ClassValue): { options: Value } | undefined {
  const found = decoratorsOf(machine, COMMON, declared).find(({ name }) => name === "Controller");
  return found && { options: found.args[0] };
}

/** Adds a controller's routes to the top router of its application. */
export function addController(top: Router, app: Application, controller: ClassValue, modulePath: string): void {
  const { machine } = top.graph;
  const lineage = lineageOf(controller);
  const { options } = lineage.flatMap((each) => controllerOptions(machine, each) ?? [])[0] ?? {};
  const bases = pathsOf(is("table", options) ? optionOf(options, "path") : options);
  const site = siteOf(controller);
  // Decorators are applied from the bottom up, and a base class's before its subclass's.
  const shared = lineage.flatMap((each) => decoratorsOf(machine, COMMON, each)).toReversed();
  for (const [owner, member] of membersOf(controller)) {
    const decorators = member.kind ? decoratorsOf(machine, COMMON, owner, member) : [];
    // Of two route decorators on one method, the upper one wins.
    const route = decorators.find(({ name }) => METHODS.has(name));
    if (!route) continue;
    const { method, paths } = mappingOf(route);
    const version = decorators.find(({ name }) => name === "Version")?.args[0];
    const segments = versionSegments(app, version ?? (is("table", options) ? optionOf(options, "version") : undefined));
    // The project's own decorator calls Nest's from somewhere else.
    const direct =
      route.site.file === owner.scope.file && route.site.line > owner.code.line && route.site.line <= member.line;
    const place = direct ? route.site : { file: owner.scope.file, line: member.line };
    for (const [base, path] of bases.flatMap((each) => paths.map((own) => [each, own] as const))) {
      const target = { controller, method, path: tidyPath(modulePath, base, plain(path)) };
      const guards = guardsOf(app.modules.pipeline, target, [...shared, ...decorators.toReversed()]);
      const { prefix } = app;
      const outside = !prefix || flatten(prefix.exclude).some((entry) => matchesEntry(entry, method, target.path));
      for (const segment of segments) {
        (outside ? top : top.under(prefix.value, prefix.site))
          .under(segment, app.versioning?.site ?? site)
          .under(modulePath, site)
          .under(base, site)
          .add(method, path, place, handled(memberRef(owner, member), guards));
      }
    }
  }
}
