// Evaluates a project's programs, and lets each framework say what they mean.

import { runModule } from "../evaluate/load.ts";
import { bounded, createMachine, type PackageCall } from "../evaluate/machine.ts";
import { type Graph, routerOf } from "../evaluate/routers/graph.ts";
import { runTrials, type StandIn } from "../evaluate/routers/trials.ts";
import { routesOf } from "../evaluate/routers/walk.ts";
import type { Reader } from "../frameworks/framework.ts";
import { FRAMEWORKS } from "../frameworks/list.ts";
import { callLoader } from "../languages/javascript/semantics/loaders.ts";
import type { Gap, Model } from "../model/project-map.ts";
import { frameworkOf } from "../model/routing-names.ts";
import type { Sources } from "../model/sources.ts";
import type { Findings } from "./link.ts";
import { isPython, type Modules } from "./modules.ts";

/** A parameter is a router of a framework that its file imports, or else of one that its package uses. */
function standInFor({ machine }: Graph, readers: ReadonlyMap<string, Reader>): StandIn {
  const { sources, modules } = machine;
  const packageOf = (file: string): string => `${modules.packages.around(file)[0]?.dir} ${isPython(file)}`;
  const users = Map.groupBy(
    sources.files.filter(({ outline }) => outline.frameworks),
    ({ path }) => packageOf(path),
  );
  return (name, type, site) => {
    const nearby = [sources.byPath.get(site.file), ...(users.get(packageOf(site.file)) ?? [])];
    for (const framework of new Set(nearby.flatMap((file) => file?.outline.frameworks ?? []))) {
      const { names, types, make } = readers.get(framework)?.parameter ?? {};
      if (make && (type && !/^any$/i.test(type) ? types?.test(type) : names?.test(name)))
        return make(site, type ?? name);
    }
    return undefined;
  };
}

/** The routes and models that code builds. */
export function findInPrograms(sources: Sources, modules: Modules, entries: readonly string[]): Findings {
  const onPackageCall: PackageCall = (callee, call) => {
    const meaning = readers.get(frameworkOf(callee.package) ?? "")?.call?.(callee, call);
    if (meaning !== undefined) return meaning;
    // A package that is handed a router of either role is taken to serve it: `serve(app)`, `handle(app)`.
    const handed = routerOf(call.args[0])?.whole;
    if (handed?.role === "either") handed.role = "served";
    return callLoader(machine, callee, call);
  };
  const machine = createMachine(sources, modules, onPackageCall);
  const graph: Graph = { machine, routers: [], statements: 0 };
  const readers = new Map(Object.entries(FRAMEWORKS).map(([name, framework]) => [name, framework(graph)]));

  for (const file of entries) bounded(machine, file, () => runModule(machine, file));
  runTrials(machine, standInFor(graph, readers));
  const found = [...readers.values()].flatMap((reader) => reader.finish?.() ?? []);
  const models = new Map(found.map((model): [string, Model] => [JSON.stringify(model), model]));

  const { routes, gaps } = routesOf(graph);
  const routed = new Set(routes.map(({ file, line }) => `${line} ${file}`));
  const strays = machine.strays
    .filter(({ file, line }) => graph.routers.length > 0 && !routed.has(`${line} ${file}`))
    .map((stray) => ({ ...stray, reason: "this looks like a route, but what it is added to could not be worked out" }));
  const standing = [...machine.gaps, ...strays].flatMap(({ trial, ...gap }): Gap[] => (trial?.withdrawn ? [] : [gap]));
  return { routes, pages: [], models: [...models.values()], gaps: [...gaps, ...standing] };
}
