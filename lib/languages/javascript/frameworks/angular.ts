// Angular's router: the routes of an application, with the children and modules that they load.

import {
  bounded,
  type Call,
  type ClassValue,
  callBack,
  decoratorsOf,
  defaultOf,
  type Framework,
  flatten,
  type Given,
  HOLE,
  handled,
  is,
  type List,
  type Machine,
  noteGap,
  optionOf,
  type Reader,
  type RouterGraph,
  runModule,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import type { Page, Site } from "../../../model/project-map.ts";
import { filesUsing, fromClassesUsing } from "./shared/classes.ts";
import { argumentGiven, codeIn, fieldGiven, placed } from "./shared/given.ts";
import { type PageNode, pagesOf, pathsIn, routesIn, startAt } from "./shared/page-tree.ts";
import { componentRef } from "./shared/views.ts";

const framework = "angular";
const ROUTER = "@angular/router";

/** A call that gives routes to the router. */
type Provision = Call & { name: string };

function provisionOf(value: Value): Provision[] {
  const gives =
    is("external", value) && value.package === ROUTER && /^(?:forRoot|forChild|provideRouter)$/.test(value.name);
  return gives && value.call ? [{ ...value.call, name: value.name }] : [];
}

function metadataOf(machine: Machine, declared: ClassValue): Value {
  return decoratorsOf(machine, "@angular/core", declared).find(({ name }) => name === "NgModule")?.args[0];
}

/** The routes that a module provides, itself or through the modules that it imports or exports. */
function provisionsOf(machine: Machine, value: Value, seen = new Set<Value>()): Provision[] {
  if (!is("class", value) || seen.has(value)) return provisionOf(value);
  const metadata = metadataOf(machine, value);
  seen.add(value);
  const parts = ["imports", "exports", "providers"].flatMap((key) => flatten(optionOf(metadata, key)));
  return parts.flatMap((part) =>
    provisionsOf(machine, optionOf(is("table", part) ? part : undefined, "ngModule") ?? part, seen),
  );
}

/** The lists of routes at the top of the files that use the router. */
function declaredLists(machine: Machine): { value: List; site: Site }[] {
  const bound = filesUsing(machine, framework).flatMap((file) => [...runModule(machine, file).scope.names.values()]);
  return bound.flatMap((value) => {
    if (typeof value === "function" || !is("list", value)) return [];
    const [first] = value.items;
    const isRoute =
      is("table", first) && ["component", "loadComponent", "loadChildren"].some((key) => first.fields.has(key));
    return isRoute && first.placed && first.fields.has("path") ? [{ value, site: first.placed.site }] : [];
  });
}

const keyOf = ({ file, line }: Site): string => `${line} ${file}`;

function reader({ machine, pages }: RouterGraph): Reader {
  const provided: Value[] = [];
  const stated = new Map<string, Provision>();
  const reached = new Set<string>();
  const met = new Set<Value>();

  const routesOf = (provision: Provision): Given[] => {
    reached.add(keyOf(provision.site));
    return routesIn(machine, argumentGiven(provision, 0));
  };

  const lazyRoutes = ({ value, site }: Given): Given[] => {
    if (value === undefined) return [];
    const given = defaultOf(machine, is("function", value) ? callBack(machine, value, site) : UNKNOWN);
    if (is("class", given)) return provisionsOf(machine, given).flatMap(routesOf);
    return routesIn(machine, { value: given ?? UNKNOWN, site });
  };

  const describe = (route: Given): PageNode<Given> | undefined => {
    met.add(route.value);
    // A named outlet is shown beside a page, and has no URL of its own.
    if ((fieldGiven(route, "outlet").value ?? "primary") !== "primary") return undefined;
    const component = fieldGiven(route, "component", "loadComponent");
    return {
      site: placed(route).site,
      paths: fieldGiven(route, "matcher").value ? [HOLE] : pathsIn(optionOf(route.value, "path") ?? ""),
      view: component.value === undefined ? undefined : handled(componentRef(machine, component)),
      guards: codeIn(route, "canMatch", "canLoad", "canActivate", "canActivateChild"),
      children: [...routesIn(machine, fieldGiven(route, "children")), ...lazyRoutes(fieldGiven(route, "loadChildren"))],
    };
  };

  const list = (routes: Given[], site: Site, base: string): Page[] => {
    if (base !== "") noteGap(machine, site, "no route was found that loads these, so their prefix is not known");
    return bounded(machine, site.file, () => pagesOf(machine, framework, routes, startAt(base), describe));
  };

  const add = (provision: Provision, base: string): void => {
    if (!reached.has(keyOf(provision.site))) pages.push(...list(routesOf(provision), provision.site, base));
  };

  return {
    call({ name, package: from }, call) {
      if (name === "importProvidersFrom") provided.push(...call.args.flatMap(flatten));
      for (const each of provisionOf({ kind: "external", package: from, name, call }))
        stated.set(keyOf(call.site), each);
      return undefined;
    },
    finish() {
      // The modules that the root module imports add their routes to the root.
      const roots = fromClassesUsing(machine, framework, (declared) => {
        const all = provisionsOf(machine, declared);
        return all.some(({ name }) => name !== "forChild") ? all : [];
      });
      const direct = [...stated.values()].filter(({ name }) => name !== "forChild");
      for (const each of [...roots, ...direct, ...provided.flatMap((value) => provisionsOf(machine, value))])
        add(each, "");
      for (const each of stated.values()) add(each, `/${HOLE}`);
      for (const given of declaredLists(machine))
        if (!met.has(given.value.items[0])) pages.push(...list(routesIn(machine, given), given.site, `/${HOLE}`));
    },
  };
}

/** The descriptor. */
export const angular: Framework = {
  id: framework,
  provides: "pages",
  urlSyntax: { parameters: [":id"] },
  packages: /^@angular\/(?:core|router)$/,
  passive: /^@angular\/core$/,
  names: /^(?:NgModule|provideRouter|Routes?)$/,
  calls: { forRoot: /^RouterModule$/ },
  evaluate: reader,
};
