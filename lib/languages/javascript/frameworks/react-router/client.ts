// React Router as a library: data routers, `useRoutes`, `<Routes>` and `<Switch>`, and the routers inside a splat route.

import type { Call, External, Given, Machine, Reader, RouterGraph, Value } from "../../../../analysis/index.ts";
import { bounded, externalMember, flatten, HOLE, is, noteGap, plain } from "../../../../analysis/index.ts";
import type { FunctionCode } from "../../../../model/program.ts";
import type { CodeRef, Page, Site } from "../../../../model/project-map.ts";
import { importRefs } from "../shared/exported-code.ts";
import { argumentGiven, fieldGiven } from "../shared/given.ts";
import { homeOf } from "../shared/home.ts";
import { baseOf, type PageNode, pagesOf, routesIn, startAt } from "../shared/page-tree.ts";
import { elementOf } from "../shared/views.ts";
import { describeRoute, isRouteElement } from "./describe.ts";

/** The name that its rows show. */
export const framework = "react-router";

/** How many imports away from a splat route's component its `<Routes>` may be. */
const MAX_IMPORT_HOPS = 4;

/** A list of routes that is matched on its own. */
interface Root {
  routes: Given;
  /** The component that draws it, if it may lie under a route of another root. */
  owner?: FunctionCode | undefined;
  base?: Given;
}

const keyOf = ({ file, line }: Site): string => `${line} ${file}`;

/** Tells apart the routes on one line, and those that one loop makes. */
const routeKey = ({ site, paths }: PageNode<Given>): string => `${paths.join()} ${keyOf(site)}`;

/** The roots that a component draws, itself or through the nearest components that it imports. */
function rootsDrawnBy(machine: Machine, roots: readonly Root[], component: CodeRef, declaredIn: string): Root[] {
  const nested = roots.filter(({ owner }) => owner);
  const own = nested.filter(
    ({ routes, owner }) => routes.site.file === component.file && owner?.line === component.line,
  );
  if (own.length > 0 || component.file === declaredIn) return own;
  const found: Root[] = [];
  const hops = new Map([[component.file, 0]]);
  for (const [file, distance] of nested.length > 0 ? hops : []) {
    const here = nested.filter(({ routes }) => routes.site.file === file);
    found.push(...here);
    if (here.length > 0 || distance === MAX_IMPORT_HOPS) continue;
    for (const { name, file: next } of importRefs(machine, file))
      if (/^[A-Z]|^default$/.test(name) && next !== declaredIn && !hops.has(next)) hops.set(next, distance + 1);
  }
  return found;
}

/** Whether a root looks like one under a splat route: none of its paths starts at the top. */
function looksNested(machine: Machine, { routes, owner }: Root): boolean {
  const nodes = owner ? routesIn(machine, routes).flatMap((route) => describeRoute(machine, route) ?? []) : [];
  const paths = nodes.flatMap((node) => (node.paths.length > 0 ? node.paths : "/"));
  return paths.length > 0 && !paths.some((path) => plain(path).startsWith("/"));
}

/** The pages of one root, the roots under it, and the places of all routes that it met. */
function follow(
  machine: Machine,
  roots: readonly Root[],
  root: Root,
  base: string,
): { pages: Page[]; inner: Set<Root>; met: Set<string> } {
  const inner = new Set<Root>();
  const met = new Set<string>();
  const describe = (route: Given): PageNode<Given> | undefined => {
    const node = describeRoute(machine, route);
    if (node) met.add(routeKey(node));
    if (!node?.view || node.children.length > 0 || !node.paths.some((path) => path.endsWith("*"))) return node;
    const written = flatten(fieldGiven(elementOf(route.value)?.props ?? route, "element").value).map(elementOf);
    const drawn = node.view.handled_by ? rootsDrawnBy(machine, roots, node.view.handled_by, node.site.file) : [];
    const inline = roots.filter(({ routes }) =>
      written.some((each) => each && keyOf(each.tag.site) === keyOf(routes.site)),
    );
    const below = [...drawn, ...inline].filter((each) => each !== root);
    for (const each of below) inner.add(each);
    return { ...node, rebases: true, children: below.flatMap(({ routes }) => routesIn(machine, routes)) };
  };
  const list = (): Page[] => pagesOf(machine, framework, routesIn(machine, root.routes), startAt(base), describe);
  return { pages: bounded(machine, root.routes.site.file, list), inner, met };
}

/** Collects the roots as the code runs, and then lists their pages. */
export function clientReader({ machine, pages }: RouterGraph): Reader {
  const roots = new Map<string, Root>();
  const elements: Given[] = [];
  const bases = new Map<string | undefined, Given>();
  const addRoot = (root: Root): undefined => void roots.set(keyOf(root.routes.site), root);
  const baseFor = ({ routes, base = bases.get(homeOf(machine, routes.site)) }: Root): string =>
    base ? baseOf(machine, base) : "";

  const noteElement = (value: External, site: Site): undefined => {
    const element = elementOf(value);
    if (!element) return;
    const routes = fieldGiven(element.props, "children");
    const base = fieldGiven(element.props, "basename");
    if (element.name === "Routes") addRoot({ routes, owner: machine.stack.at(-1)?.code });
    else if (element.name === "Switch" && flatten(routes.value).some(isRouteElement)) addRoot({ routes });
    else if (element.name.endsWith("Router") && base.value !== undefined) bases.set(homeOf(machine, site), base);
    else if (isRouteElement(value) && is("external", element.tag.value)) elements.push({ value, site });
  };

  const call = (callee: External, made: Call): Value => {
    const routes = argumentGiven(made, 0);
    if (/^createRoutesFrom(?:Elements|Children)$/.test(callee.name)) return routes.value;
    if (callee.name === "useRoutes") return addRoot({ routes, owner: machine.stack.at(-1)?.code });
    if (/^create(?:Browser|Hash|Memory)Router$/.test(callee.name))
      return addRoot({ routes, base: fieldGiven(argumentGiven(made, 1), "basename") });
    return noteElement({ ...externalMember(callee, callee.name), call: made }, made.site);
  };

  const finish = (): void => {
    const all = [...roots.values()];
    const results = all.map((root) => ({ root, ...follow(machine, all, root, baseFor(root)) }));
    const tops = results.filter(({ root }) => !results.some(({ inner }) => inner.has(root)));
    const unreached = results.filter(({ root }) => !tops.some((top) => top.root === root || top.inner.has(root)));
    for (const { root, pages: own } of [...tops, ...unreached]) {
      const { site } = root.routes;
      const hasSplat = (other: (typeof tops)[number]): boolean =>
        other.root !== root &&
        homeOf(machine, other.root.routes.site) === homeOf(machine, site) &&
        other.pages.some(({ url }) => /.\/\*$/.test(url));
      const isLost = tops.some(hasSplat) && looksNested(machine, root);
      if (isLost) noteGap(machine, site, "no route was found that draws these, so their prefix is not known");
      pages.push(...(isLost ? follow(machine, all, root, `/${HOLE}`).pages : own));
    }
    const met = new Set(results.flatMap((each) => [...each.met]));
    // A parent element is made after its children.
    for (const routes of elements.toReversed()) {
      const node = describeRoute(machine, routes);
      if (!node || met.has(routeKey(node))) continue;
      // One with no known path is how a component passes its props on, or watches the location.
      if (node.paths.map(plain).includes(HOLE) || node.paths.length + node.children.length === 0) continue;
      const isRelative = node.paths.some((path) => !plain(path).startsWith("/"));
      if (isRelative)
        noteGap(machine, routes.site, "no router was found that holds this route, so its prefix is not known");
      const loose = follow(machine, all, { routes }, isRelative ? `/${HOLE}` : baseFor({ routes }));
      pages.push(...loose.pages);
      for (const each of loose.met) met.add(each);
    }
  };

  return { call, finish };
}
