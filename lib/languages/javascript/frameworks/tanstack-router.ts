// TanStack Router and Start: routes in files and in code, server routes and server functions.

import type { Call, External, Framework, Given, Machine, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  callBack,
  callsOf,
  codeRef,
  codeRefs,
  entriesOf,
  givenTo,
  HOLE,
  handled,
  is,
  joinLoosely,
  namespaceOf,
  nativeFunction,
  noteGap,
  optionOf,
  Router,
  textOf,
  tidyPath,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";
import { argumentGiven, codeIn, fieldGiven } from "./shared/given.ts";
import { homeOf } from "./shared/home.ts";
import { baseOf, type PageNode, pagesOf, startAt } from "./shared/page-tree.ts";
import { componentRef } from "./shared/views.ts";

const framework = "tanstack-router";

/** A route. That of a file has an `id`: its whole path, with the layouts that it lies in. */
interface Route {
  site: Site;
  id?: string;
  isRoot?: true;
  /** A lazy file adds to the options of the route with its id. */
  options: Given[];
}

/** An id without its layouts and groups. */
function urlOf(id: string): string {
  const segments = id.split("/").filter((segment) => !/^_|^\(.*\)$/.test(segment));
  return tidyPath(...segments.map((segment) => segment.replace(/_$/, "")));
}

function option({ options, site }: Route, key: string): Given {
  return (
    options.map((each) => fieldGiven(each, key)).findLast(({ value }) => value !== undefined) ?? {
      value: undefined,
      site,
    }
  );
}

function describe(machine: Machine, route: Route, children: Route[]): PageNode<Route> {
  const { id, site, options } = route;
  const path = option(route, "path").value;
  const component = option(route, "component");
  const isLayout = id === undefined ? path === undefined : /\/(?:_[^/]*|\([^/]*\))$/.test(id);
  // With no component, one that has these only answers requests or redirects.
  const shows = component.value !== undefined || !["server", "beforeLoad"].some((key) => option(route, key).value);
  return {
    site,
    ...(id !== undefined && {
      file: options.find((each) => optionOf(each.value, "component"))?.site.file ?? site.file,
    }),
    // In code, a path is relative even with a slash before it.
    paths: isLayout ? [] : [id === undefined ? textOf(path).replace(/^\//, "") : urlOf(id)],
    view: shows ? handled(componentRef(machine, component)) : undefined,
    guards: options.flatMap((each) => codeIn(each, "beforeLoad", "loader")),
    children,
  };
}

function addServerRoutes(graph: RouterGraph, route: Route, base: string): void {
  const server = option(route, "server");
  const handlers = fieldGiven(server, "handlers");
  if (handlers.value === undefined) return;
  const { machine } = graph;
  const createHandlers = nativeFunction(({ args }) => args[0]);
  const table = is("function", handlers.value)
    ? callBack(machine, handlers.value, route.site, namespaceOf({ createHandlers }))
    : handlers.value;
  const { entries, open } = entriesOf(machine, table);
  if (open) noteGap(machine, route.site, "some of this route's handlers could not be worked out");
  const router = new Router(graph, { framework, join: joinLoosely }, route.site, "app");
  for (const [method] of entries) {
    const given = fieldGiven({ ...handlers, value: table }, method);
    const handler = codeRef(is("table", given.value) ? fieldGiven(given, "handler") : given);
    const guards = [server, given].flatMap((each) => codeIn(each, "middleware"));
    router.add(
      method === "ANY" ? "ALL" : method,
      tidyPath(base, urlOf(route.id ?? HOLE)),
      route.site,
      handled(handler, guards),
    );
  }
}

/** Each route's parent: the one that it names, or else the file with the longest id that its own starts with. */
function parentOf(
  machine: Machine,
  route: Route,
  all: readonly Route[],
  handles: ReadonlyMap<Value, Route>,
): Route | undefined {
  if (route.isRoot) return undefined;
  const { id, site } = route;
  if (id === undefined) return handles.get(callBack(machine, option(route, "getParentRoute").value, site));
  const above = all.filter((other) => other.id !== undefined && id.startsWith(`${other.id}/`));
  return above.sort((a, b) => (b.id ?? "").length - (a.id ?? "").length)[0] ?? all.find(({ isRoot }) => isRoot);
}

function reader(graph: RouterGraph): Reader {
  const { machine } = graph;
  const handles = new Map<Value, Route>();
  const bases = new Map<string | undefined, Given>();
  const actions = new Map<Value, Call & { chain: External }>();

  const declare = (call: Call, traits: Partial<Route> = {}): Value => {
    const twin = [...handles.values()].find(
      ({ id, site }) => id !== undefined && id === traits.id && homeOf(machine, site) === homeOf(machine, call.site),
    );
    const route = twin ?? { site: call.site, options: [], ...traits };
    if (call.args.length > 0) route.options.push(argumentGiven(call, 0));
    const same = nativeFunction(() => handle);
    const lazy = nativeFunction(({ site }) => {
      route.options.push({ value: { kind: "unknown" }, site });
      return handle;
    });
    const handle: Value = namespaceOf({ addChildren: same, update: same, lazy });
    handles.set(handle, route);
    return handle;
  };

  const call = (callee: External, made: Call): Value => {
    const { name, call: earlier } = callee;
    if (/^create(?:Lazy)?FileRoute$/.test(name) && earlier) return declare(made, { id: textOf(earlier.args[0]) });
    if (/^(?:create)?RootRoute$/.test(name) || (/RootRouteWithContext$/i.test(name) && earlier))
      return declare(made, { isRoot: true });
    if (/^(?:create)?Route$/.test(name)) return declare(made);
    if (name === "createRouter") bases.set(homeOf(machine, made.site), fieldGiven(argumentGiven(made, 0), "basepath"));
    if (name !== "handler" || callsOf(callee)[0]?.name !== "createServerFn") return undefined;
    const action = nativeFunction(() => ({ kind: "unknown" }));
    actions.set(action, { ...made, chain: callee });
    return action;
  };

  const addActions = (): void => {
    for (const [action, made] of actions) {
      const names = machine.instances.get(made.site.file)?.scope.names ?? [];
      const name = [...names].find(([, value]) => value === action)?.[0] ?? "?";
      const guards = callsOf(made.chain).flatMap((each) => (each.name === "middleware" ? codeRefs(givenTo(each)) : []));
      const site = callsOf(made.chain)[0]?.site ?? made.site;
      graph.entryPoints.push({
        kind: "action",
        name,
        ...site,
        framework,
        ...handled(codeRef(argumentGiven(made, 0)), guards),
      });
    }
  };

  const finish = (): void => {
    for (const [home, all] of Map.groupBy(new Set(handles.values()), ({ site }) => homeOf(machine, site))) {
      const given = bases.get(home);
      const base = given ? baseOf(machine, given) : "";
      const children = Map.groupBy(all, (route) => parentOf(machine, route, all, handles));
      for (const top of children.get(undefined) ?? []) {
        const isLost = !top.isRoot && top.id === undefined;
        if (isLost)
          noteGap(machine, top.site, "this route's parent could not be worked out, so its prefix is not known");
        const start = startAt(isLost ? `/${HOLE}` : base);
        graph.pages.push(
          ...pagesOf(machine, framework, [top], start, (route) => describe(machine, route, children.get(route) ?? [])),
        );
      }
      for (const route of all) addServerRoutes(graph, route, base);
    }
    addActions();
  };

  return { call, finish };
}

/** The descriptor. */
export const tanstackRouter: Framework = {
  id: framework,
  provides: "pages",
  urlSyntax: { parameters: ["$id"], ignoresCase: true },
  packages: /^@tanstack\/(?:(?:react|solid|vue)-(?:router|start)|start)$/,
  names: /^(?:create\w*Route\w*|Route|RootRoute|rootRouteWithContext|createServerFn)$/,
  evaluate: reader,
};
