// React Router's framework mode: the route modules that app/routes.ts lists.

import type { Call, External, Machine, Value } from "../../../../analysis/index.ts";
import {
  bounded,
  callBack,
  createMachine,
  exportNamed,
  HOLE,
  is,
  listOf,
  nameOf,
  namespaceOf,
  nativeFunction,
  noteGap,
  optionOf,
  projectPathOf,
  tableOf,
  textOf,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import { joinPath } from "../../../../base/files/paths.ts";
import type { Findings, Site } from "../../../../model/project-map.ts";
import { dependents, readConfig, scriptAt } from "../shared/file-routes.ts";
import { routesIn } from "../shared/page-tree.ts";
import { addRouteModules, type Convention, type RouteModule, routeModulesIn } from "../shared/route-modules.ts";
import { framework } from "./client.ts";

const MAX_DEPTH = 30;
const CONVENTIONS = new Map<string, Convention>([
  ["@react-router/fs-routes", "flat"],
  ["remix-flat-routes", "hybrid"],
  ["react-router-auto-routes", "nested"],
]);

/** An entry as the helpers make it, and as code may write it by hand. */
function entryOf(file: Value, path: Value, children: Value): Value {
  return tableOf(Object.entries({ file, path, children }));
}

function entriesFor(routes: readonly RouteModule[]): Value {
  return listOf(routes.map(({ file, path, children }) => entryOf(`/${file}`, path, entriesFor(children))));
}

/** Puts a prefix before the first routes that have a path. */
function prefixed(prefix: string, value: Value): Value {
  if (is("list", value)) return listOf(value.items.map((item) => prefixed(prefix, item)));
  if (!is("table", value)) return value;
  const [file, path, children] = ["file", "path", "children"].map((key) => value.fields.get(key));
  if (path === undefined && !value.fields.get("index")) return entryOf(file, path, prefixed(prefix, children));
  return entryOf(file, `${prefix}/${textOf(path ?? "")}`, children);
}

/** The meaning of the helpers. A file that starts with a slash is a project path; any other is in the app's folder. */
function helperCall(machine: Machine, appDir: string, callee: External, call: Call, within?: string): Value {
  const { args, site } = call;
  const convention = CONVENTIONS.get(callee.package);
  if (convention) {
    const given =
      convention === "hybrid" ? args[0] : optionOf(args[0], convention === "flat" ? "rootDirectory" : "routesDir");
    const folder = nameOf(given ?? "routes");
    return folder === undefined ? UNKNOWN : entriesFor(routeModulesIn(machine, joinPath(appDir, folder), convention));
  }
  if (!callee.package.startsWith("@react-router/")) return undefined;
  const fileAt = (at: number): Value => (within === undefined ? args[at] : `/${joinPath(within, textOf(args[at]))}`);
  const children = args.slice(1).findLast((arg, at) => is("list", arg) || (at > 0 && is("unknown", arg)));
  switch (callee.name) {
    case "route":
      return entryOf(fileAt(1), args[0], children);
    case "index":
      return entryOf(fileAt(0), "", undefined);
    case "layout":
      return entryOf(fileAt(0), undefined, children ?? args[1]);
    case "prefix":
      return prefixed(textOf(args[0]), args[1]);
    case "remixRoutesOptionAdapter":
      return callBack(machine, args[0], site, UNKNOWN);
    case "relative": {
      const dir = projectPathOf(args[0]) ?? HOLE;
      const helper = (name: string): Value =>
        nativeFunction((each) => helperCall(machine, appDir, { ...callee, name }, each, dir));
      return namespaceOf(
        Object.fromEntries(["route", "index", "layout", "prefix"].map((name) => [name, helper(name)])),
      );
    }
    default:
      return undefined;
  }
}

function modulesIn(machine: Machine, appDir: string, entries: Value, site: Site, depth = 0): RouteModule[] {
  return routesIn(machine, { value: depth > MAX_DEPTH ? UNKNOWN : entries, site }).flatMap(({ value }) => {
    const written = nameOf(optionOf(value, "file")) ?? HOLE;
    const file = written.startsWith("/") ? written.slice(1) : joinPath(appDir, written);
    const path = optionOf(value, "path") ?? (optionOf(value, "index") === true ? "" : undefined);
    if (machine.sources.byPath.has(file)) {
      const children = modulesIn(machine, appDir, optionOf(value, "children"), site, depth + 1);
      return [{ file, path: path === undefined ? path : textOf(path), children }];
    }
    noteGap(
      machine,
      site,
      `the module of a route${written === HOLE ? "" : `, ${written},`} was not found: pages may be missing`,
    );
    return [];
  });
}

/** Adds the pages and routes of every app in framework mode. */
export function readFiles(outer: Machine, found: Findings): void {
  for (const { dir } of dependents(outer, "@react-router/dev")) {
    const config = readConfig(outer, dir, "react-router.config");
    const appDir = joinPath(dir, nameOf(config.get("appDirectory")) ?? "app");
    const file = scriptAt(outer, joinPath(appDir, "routes"));
    if (file === undefined) continue;
    const machine: Machine = createMachine(outer, (callee, call) => helperCall(machine, appDir, callee, call));
    const entries = bounded(machine, file, () => exportNamed(machine, file, "default"));
    const routes = modulesIn(machine, appDir, entries ?? UNKNOWN, { file, line: 1 });
    addRouteModules(machine, found, { framework, appDir, base: config.prefix(found, "basename") }, routes);
    found.gaps.push(...machine.gaps);
  }
}
