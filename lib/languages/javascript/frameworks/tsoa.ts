// tsoa: the decorated methods of controllers, at the paths that `RegisterRoutes` gives them.

import type { ClassValue, Framework, Reader, RouterGraph, Statement, Value } from "../../../analysis/index.ts";
import { exportNamed, handled, joinLoosely, memberRef, optionOf, Router, siteOf } from "../../../analysis/index.ts";
import { ancestorsOf, childOf } from "../../../base/files/paths.ts";
import { memoized } from "../../../base/memoized.ts";
import { decoratedMembers, decoratorsNamed, fromClassesUsing, guardsOn } from "./shared/classes.ts";
import { homeOf } from "./shared/home.ts";

const framework = "tsoa";
const PACKAGES = ["tsoa", "@tsoa/runtime"];
const VERB = /^(?:Get|Post|Put|Patch|Delete|Head|Options)$/;

/** A route in the file that tsoa generates, and the router that it was added to. */
interface Generated {
  router: Router;
  statement: Statement;
}

/** Takes out the routes of generated files, which would be listed twice, and returns the first of each router. */
function takeGenerated({ machine, routers }: RouterGraph): Generated[] {
  const isGenerated = memoized(
    (file: string) =>
      machine.sources.byPath.get(file)?.outline.frameworks?.includes(framework) === true &&
      machine.exportsOf(file).named("RegisterRoutes") !== undefined,
  );
  return routers.flatMap((router) => {
    const statement = router.routes.find(({ site, speculation }) => isGenerated(site.file) && !speculation);
    router.routes.splice(0, Infinity, ...router.routes.filter(({ site }) => !isGenerated(site.file)));
    return statement ? [{ router, statement }] : [];
  });
}

function addController(graph: RouterGraph, generated: readonly Generated[], declared: ClassValue): [] {
  const { machine } = graph;
  const [route] = decoratorsNamed(machine, PACKAGES, /^Route$/, declared);
  if (!route) return [];
  const router = new Router(graph, { framework, join: joinLoosely }, siteOf(declared), "app");
  // Where the generated file is in the project, it shows which router serves the controllers.
  for (const { router: host, statement } of generated) {
    const { site, speculation, order } = statement;
    if (homeOf(machine, site) === homeOf(machine, declared.scope))
      host.mounts.push({ site, speculation, order, path: "", router, code: [] });
  }
  const controller = router.under(basePathOf(graph, declared), route.site).under(route.args[0] ?? "", route.site);
  for (const method of decoratedMembers(machine, PACKAGES, VERB, declared)) {
    const { owner, member, decorator } = method;
    const isOpen = decoratorsNamed(machine, PACKAGES, /^NoSecurity$/, owner, member).length > 0;
    const guards = guardsOn(machine, PACKAGES, isOpen ? /^Middlewares$/ : /^(?:Security|Middlewares)$/, method);
    controller.add(decorator.name, decorator.args[0] ?? "", decorator.site, handled(memberRef(owner, member), guards));
  }
  return [];
}

/** `routes.basePath` of the nearest tsoa.json. */
function basePathOf({ machine }: RouterGraph, { scope }: ClassValue): Value {
  const file = ancestorsOf(scope.file)
    .map((dir) => childOf(dir, "tsoa.json"))
    .find((path) => machine.sources.byPath.has(path));
  return (file && optionOf(optionOf(exportNamed(machine, file, "default"), "routes"), "basePath")) ?? "";
}

function reader(graph: RouterGraph): Reader {
  return {
    finish() {
      const generated = takeGenerated(graph);
      return fromClassesUsing(graph.machine, framework, (declared) => addController(graph, generated, declared));
    },
  };
}

/** The descriptor. */
export const tsoa: Framework = {
  id: framework,
  provides: "routes",
  urlSyntax: { parameters: ["{id}", ":id"], ignoresCase: true },
  packages: /^(?:tsoa|@tsoa\/runtime)$/,
  passive: /tsoa/,
  evaluate: reader,
};
