// The route modules of Remix and of React Router's framework mode: what their names say, and what they export.

import { displayUrl, handled, type Machine, tidyPath } from "../../../../analysis/index.ts";
import { isSurelyTest } from "../../../../analysis/test-files.ts";
import { baseOf } from "../../../../base/files/paths.ts";
import type { Findings } from "../../../../model/project-map.ts";
import { exportedCode, exportRef } from "./exported-code.ts";
import { filesUnder } from "./file-routes.ts";
import { type PageNode, pagesOf, startAt } from "./page-tree.ts";

/** A route. With no `path`, it is only a layout. */
export interface RouteModule {
  file: string;
  path: string | undefined;
  children: RouteModule[];
}

/**
 * What a folder means. In Remix's `flat` convention it holds one route, in its `route` file. With `hybrid`, one whose
 * name ends in `+` adds to the URL instead, and with `nested` every one does.
 */
export type Convention = "flat" | "hybrid" | "nested";

const MODULE = /^(.+)\.(?:[jt]sx?|mdx?)$/;
const DOT = /\.(?![^[]*\])/;

/** The dotted names that a file's path stands for, or undefined if it is no route. */
function namesOf(folders: readonly string[], name: string, convention: Convention): string[] | undefined {
  const stem = MODULE.exec(name)?.[1];
  if (!stem || isSurelyTest(name) || /\.(?:server|client|d)$|^\./.test(stem)) return undefined;
  const adds = (folder: string): boolean =>
    convention === "nested" || (convention === "hybrid" && folder.endsWith("+"));
  const own = folders.at(-1);
  const inOwnFolder = own !== undefined && !adds(own);
  const main = convention === "flat" ? /^(?:route|index)$/ : /^_?(?:route|index|layout|page)$/;
  if (!folders.slice(0, -1).every(adds) || (inOwnFolder && !main.test(stem))) return undefined;
  const ignored =
    convention === "nested" ? [...folders, stem].some((each) => each.startsWith("+")) : stem.startsWith("__");
  if (ignored && convention !== "flat") return undefined;
  const names = [...folders.map((folder) => folder.replace(/\+$/, "")), stem].flatMap((each) => each.split(DOT));
  if (convention === "flat") return inOwnFolder ? names.slice(0, -1) : names;
  if (/^_?index$/.test(names.at(-1) ?? "")) return names.with(-1, "_index");
  return inOwnFolder || (names.length > 1 && /^(?:_layout|_?route)$/.test(stem)) ? names.slice(0, -1) : names;
}

/** `$id` is a parameter, `$` a splat and `(name)` optional. `_name` adds nothing, and brackets escape. */
function segmentOf(name: string): string {
  if (name.startsWith("_")) return "";
  const optional = /^\((.+)\)_?$/.exec(name)?.[1];
  const bare = optional ?? name.replace(/_$/, "");
  const spelt = bare === "$" ? "*" : bare.replace(/^\$/, ":").replace(/\[(.*?)\](?!\])/g, "$1");
  return optional ? `${spelt}?` : spelt;
}

/** The routes in a folder. A route's parent is the one with the longest name that its own starts with. */
export function routeModulesIn(machine: Machine, dir: string, convention: Convention): RouteModule[] {
  const named = filesUnder(machine, dir).flatMap(({ file, folders, name }) => {
    const names = namesOf(folders, name, convention);
    return names ? [{ file, names }] : [];
  });
  const top: RouteModule[] = [];
  const byId = new Map<string, RouteModule>();
  for (const { file, names } of named.sort((a, b) => a.names.length - b.names.length)) {
    const id = names.join("/");
    // Of `route` and `index` in one folder, the first counts.
    const twin = byId.get(id);
    if (twin && baseOf(file).startsWith("route.")) twin.file = file;
    if (twin) continue;
    const depth = names.findLastIndex((_, at) => byId.has(names.slice(0, at).join("/")));
    const path = names.slice(Math.max(depth, 0)).map(segmentOf).filter(Boolean).join("/");
    const route = { file, path: path || (names.at(-1) === "_index" ? "" : undefined), children: [] };
    (byId.get(names.slice(0, Math.max(depth, 0)).join("/"))?.children ?? top).push(route);
    byId.set(id, route);
  }
  return top;
}

/** Adds a page for each module with a component, and a route for each action and for each loader that has no page. */
export function addRouteModules(
  machine: Machine,
  found: Findings,
  { framework, appDir, base }: { framework: string; appDir: string; base: string },
  routes: readonly RouteModule[],
): void {
  const middlewareOf = (file: string) => exportRef(machine, file, "middleware") ?? [];
  const root = filesUnder(machine, appDir).find(
    ({ folders, name }) => folders.length === 0 && /^root\.[jt]sx?$/.test(name),
  );
  const layout = root ? [middlewareOf(root.file), exportRef(machine, root.file) ?? []].flat() : [];

  const describe = ({ file, path, children }: RouteModule): PageNode<RouteModule> => {
    const component = /\.mdx?$/.test(file) || machine.exportsOf(file).names.has("default");
    return {
      site: { file, line: 1 },
      file,
      paths: path === undefined ? [] : [path],
      view: component ? handled(exportRef(machine, file)) : undefined,
      guards: [middlewareOf(file), (component && exportRef(machine, file, "loader")) || []].flat(),
      children,
    };
  };
  found.pages.push(...pagesOf(machine, framework, routes, startAt(base, layout), describe));

  const addHandlers = ({ file, path, children }: RouteModule, prefix: string, above: typeof layout): void => {
    const whole = tidyPath(path?.startsWith("/") ? base : prefix, path ?? "");
    const guards = [above, middlewareOf(file)].flat();
    const { names } = machine.exportsOf(file);
    const isResource = !names.has("default") && path !== undefined;
    for (const [name, method] of isResource
      ? ([
          ["loader", "GET"],
          ["action", "POST"],
        ] as const)
      : ([["action", "POST"]] as const)) {
      const line = names.get(name)?.line;
      if (line !== undefined)
        found.routes.push({
          method,
          url: displayUrl(whole),
          file,
          line,
          framework,
          ...exportedCode(machine, file, name, guards),
        });
    }
    for (const child of children) addHandlers(child, whole, guards);
  };
  for (const route of routes) addHandlers(route, base, root ? [middlewareOf(root.file)].flat() : []);
}
