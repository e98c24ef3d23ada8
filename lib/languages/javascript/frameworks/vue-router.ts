// Vue Router 3 and 4: the routes that a router is made with, and those added to it later.

import type { Call, Framework, Given, Machine, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  bounded,
  callsOf,
  codeRefs,
  collector,
  givenTo,
  HOLE,
  handled,
  nameOf,
  namespaceOf,
  nativeFunction,
  noteGap,
  optionOf,
} from "../../../analysis/index.ts";
import type { CodeRef, Page } from "../../../model/project-map.ts";
import { argumentGiven, codeIn, fieldGiven, placed } from "./shared/given.ts";
import { baseOf, type PageNode, pagesOf, pathsIn, routesIn, startAt } from "./shared/page-tree.ts";
import { componentRef } from "./shared/views.ts";

const framework = "vue-router";

interface VueRouter {
  options: Given;
  guards: CodeRef[];
  /** The routes that are added later, by the name of their parent. */
  added: Map<string | undefined, Given[]>;
}

function describe(machine: Machine, { added }: VueRouter, route: Given): PageNode<Given> {
  const component = fieldGiven(route, "component");
  const given = component.value === undefined ? fieldGiven(fieldGiven(route, "components"), "default") : component;
  const shows = given.value !== undefined && fieldGiven(route, "redirect").value === undefined;
  const layout = given.value === undefined ? undefined : componentRef(machine, given);
  const later = added.get(nameOf(optionOf(route.value, "name")) ?? HOLE) ?? [];
  return {
    site: placed(route).site,
    paths: [...pathsIn(optionOf(route.value, "path")), ...pathsIn(fieldGiven(route, "alias").value)],
    view: shows ? handled(layout) : undefined,
    guards: [...codeIn(route, "beforeEnter"), ...(layout && !shows ? [layout] : [])],
    children: [fieldGiven(route, "children"), ...later].flatMap((each) => routesIn(machine, each)),
  };
}

function pagesIn(machine: Machine, router: VueRouter): Page[] {
  const { options, added, guards } = router;
  const history = callsOf(optionOf(options.value, "history")).find(({ name }) => name === "createWebHistory");
  const base = baseOf(machine, history ? argumentGiven(history, 0) : fieldGiven(options, "base"));
  const first = { ...fieldGiven(options, "routes"), value: optionOf(options.value, "routes") };
  const routes = [first, ...(added.get(undefined) ?? [])].flatMap((each) => routesIn(machine, each));
  return pagesOf(machine, framework, routes, startAt(base, guards), (route) => describe(machine, router, route));
}

function reader({ machine, pages }: RouterGraph): Reader {
  const routers = collector<VueRouter>(machine);
  const create = (made: Call): Value => {
    const router: VueRouter = {
      options: argumentGiven(made, 0),
      guards: [],
      added: new Map(),
    };
    routers.add(router);
    const add = nativeFunction((call) => {
      const parent = call.args.length > 1 ? nameOf(call.args[0]) : undefined;
      if (call.args.length > 1 && parent === undefined)
        noteGap(machine, call.site, "the parent of this route is known only at run time");
      else router.added.set(parent, [...(router.added.get(parent) ?? []), argumentGiven(call, -1)]);
      return undefined;
    });
    const guard = nativeFunction((call) => void router.guards.push(...codeRefs(givenTo(call))));
    return namespaceOf({ addRoute: add, addRoutes: add, beforeEach: guard, beforeResolve: guard });
  };
  return {
    // Version 3's default export is the router's class.
    call: ({ name }, call) => (name === "createRouter" || name === "" ? create(call) : undefined),
    finish() {
      for (const router of routers.live())
        pages.push(...bounded(machine, router.options.site.file, () => pagesIn(machine, router)));
    },
  };
}

/** The descriptor. */
export const vueRouter: Framework = {
  id: framework,
  provides: "pages",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: /^(?:vue-router|@ionic\/vue-router)$/,
  names: /^(?:createRouter|default|\*|RouteRecordRaw|RouteConfig)$/,
  calls: { addRoute: /^router$/, addRoutes: /^router$/ },
  evaluate: reader,
};
