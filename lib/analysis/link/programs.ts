// Lets each framework read the project: from its files, or by evaluating its programs.

import { memoized } from "../../base/memoized.ts";
import { compact } from "../../model/facts.ts";
import type { Conventions, Evaluated, ImportGraph } from "../../model/links.ts";
import type { Program, Programs } from "../../model/program.ts";
import type { Findings, Gap } from "../../model/project-map.ts";
import { noFindings } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";
import { runModule } from "../evaluate/load.ts";
import { bounded, createMachine, type Environment, type Machine, type PackageCall } from "../evaluate/machine.ts";
import { type RouterGraph, routerOf } from "../evaluate/routers/graph.ts";
import { callSpeculatively, type Surroundings } from "../evaluate/routers/speculate.ts";
import { routesOf } from "../evaluate/routers/walk.ts";
import type { Semantics } from "../evaluate/semantics.ts";
import { type Call, type External, LOST, UNKNOWN, type Value } from "../evaluate/values.ts";
import type { Catalog } from "../frameworks/catalog.ts";
import type { Framework, Reader } from "../frameworks/framework.ts";
import { joinProgram, partsRead } from "./bodies.ts";
import { importerFinder } from "./graph.ts";
import type { Context } from "./modules.ts";
import type { Recorder } from "./reads.ts";
import { inOrderOfFiles, ownRows } from "./served.ts";

/** A parameter is a router of a framework that its file imports, or else of one that its package uses. */
function standInFor(
  { machine }: RouterGraph,
  context: Context,
  readers: ReadonlyMap<string, Reader>,
): Surroundings["standIn"] {
  const { sources, modules } = machine;
  const packageOf = (file: string): string => `${modules.packages.around(file)[0]?.dir} ${modules.languageOf(file)}`;
  const users = Map.groupBy(sources.having("frameworks"), ({ path }) => packageOf(path));
  const usedIn = memoized((key: string) => [
    ...new Set(users.get(key)?.flatMap(({ outline }) => outline.frameworks ?? [])),
  ]);
  const serving = new Set(frameworksIn(context).flatMap(({ id, provides }) => (provides === "routes" ? id : [])));
  return ({ name, type, getsRoutes }, site) => {
    const own = sources.byPath.get(site.file)?.outline.frameworks ?? [];
    for (const framework of [...own, ...usedIn(packageOf(site.file))]) {
      const { names, types, make } = readers.get(framework)?.parameter ?? {};
      if (make && (type && !/^any$/i.test(type) ? types?.test(type) : names?.test(name)))
        return make(site, type ?? name);
      if (make && getsRoutes && serving.has(framework)) return make(site, "router");
    }
    return undefined;
  };
}

/** The rules for a file in no language, which has no program. */
const NO_SEMANTICS: Semantics = {
  blockScopes: true,
  receiver: "this",
  constructorName: "",
  global: () => UNKNOWN,
  exportNamed: () => LOST,
};

async function environmentOf(
  sources: Sources,
  { modules, catalogs }: Context,
  programOf: Environment["programOf"],
): Promise<Environment> {
  const languages = new Map<string | undefined, { catalog: Catalog; semantics: Semantics | undefined }>();
  for (const [language, catalog] of catalogs)
    languages.set(language.id, { catalog, semantics: await language.loadSemantics?.() });
  // An import is resolved each time its name is used.
  const resolved = memoized((from: string) => memoized((specifier: string) => modules.resolve(from, specifier)));
  const recordBindings = memoized(sources.bindingsOf);
  const nested = memoized((module: string) => memoized((name: string) => modules.submodule(module, name)));
  return {
    sources,
    programOf,
    modules: {
      ...modules,
      resolve(from, specifier, names) {
        recordBindings(from);
        return names ? modules.resolve(from, specifier, names) : resolved(from)(specifier);
      },
      submodule: (module, name) => nested(module)(name),
    },
    semanticsOf: memoized((file: string) => languages.get(modules.languageOf(file))?.semantics ?? NO_SEMANTICS),
    frameworkOf: (specifier, from) => languages.get(modules.languageOf(from))?.catalog.frameworkOf(specifier),
  };
}

function distinct<Row>(rows: readonly Row[]): Row[] {
  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}

function frameworksIn({ catalogs }: Context): Framework[] {
  return [...catalogs.values()].flatMap(({ all }) => all);
}

/** Evaluates, and records which parts of which programs that took. */
async function evaluated(
  sources: Sources,
  programs: Programs,
  context: Context,
  evaluate: (environment: Environment) => Findings | Promise<Findings>,
): Promise<Evaluated> {
  const reads = new Map<string, Set<number>>();
  const programOf = memoized((file: string): Program => {
    if (!sources.byPath.has(file)) return [];
    const read = new Set<number>();
    reads.set(file, read);
    return joinProgram(programs.get(file), read);
  });
  const found = await evaluate(await environmentOf(sources, context, programOf));
  return { ...found, parts: [...reads].map(([file, read]) => partsRead(programs, file, read)).sort() };
}

/** What a call into a package gives by its language's own rules, as for a library of settings. */
function callLibrary(machine: Machine, callee: External, call: Call): Value {
  return machine.semanticsOf(call.site.file).libraryCall?.(machine, callee, call);
}

/** What frameworks take from the names and facts of files. `apart` records what is read for the served files' own rows. */
export async function findInFiles(
  sources: Sources,
  programs: Programs,
  context: Context,
  apart: Recorder,
): Promise<Conventions> {
  const served: Conventions["served"] = [];
  const { gaps, parts, ...rows } = await evaluated(sources, programs, context, async (environment) => {
    const found = noFindings();
    const own: Findings[] = [];
    const machine: Machine = createMachine(environment, (callee, call) => callLibrary(machine, callee, call));
    for (const [language, { all }] of context.catalogs) {
      for (const framework of all) framework.readFiles?.(machine, found);
      const read = machine.served.length > 0 && (await language.loadServed?.());
      if (!read) continue;
      const alone = machine.served.splice(0).filter((each) => {
        const rows = ownRows(apart.sources, read, [each]);
        if (rows) own.push(rows);
        else read(machine, each, found);
        return rows;
      });
      served.push([language.id, alone]);
    }
    return { ...found, ...inOrderOfFiles([found, ...own]), gaps: [...found.gaps, ...machine.gaps] };
  });
  return { ...rows, served, gaps, parts, servedReads: apart.reads() };
}

/** The routes and models that code builds. */
export async function findInPrograms(
  sources: Sources,
  programs: Programs,
  context: Context,
  { entries, graph }: { entries: readonly string[]; graph: ImportGraph },
  explained = false,
): Promise<Evaluated> {
  await programs.load(entries);
  const asked = new Map<string, string[]>();
  const importersOf = memoized(importerFinder(sources, graph), asked);
  const found = await evaluated(sources, programs, context, (environment) =>
    runEntries(environment, context, { entries, importersOf }, explained),
  );
  return { ...found, ...compact({ importers: [...asked] }) };
}

async function runEntries(
  environment: Environment,
  context: Context,
  { entries, importersOf }: { entries: readonly string[] } & Pick<Surroundings, "importersOf">,
  explained: boolean,
): Promise<Findings> {
  const onPackageCall: PackageCall = (callee, call) => {
    const meaning = readers.get(machine.frameworkOf(callee.package, call.site.file) ?? "")?.call?.(callee, call);
    if (meaning !== undefined) return meaning;
    // A package that is handed a router of either role is taken to serve it: `serve(app)`, `handle(app)`.
    const handed = routerOf(call.args[0])?.whole;
    if (handed?.role === "either") handed.role = "served";
    return callLibrary(machine, callee, call);
  };
  const machine = createMachine(environment, onPackageCall);
  const graph: RouterGraph = { machine, routers: [], statements: 0, explained, pages: [], entryPoints: [] };
  const readers = new Map(
    frameworksIn(context).flatMap(({ id, evaluate }) => (evaluate ? [[id, evaluate(graph)] as const] : [])),
  );

  for (const file of entries) {
    const { reserve } = machine;
    bounded(machine, file, () => runModule(machine, file));
    // After a costly one, a signal's handler gets its turn.
    if (machine.reserve < reserve) await new Promise((resolve) => setImmediate(resolve));
  }
  callSpeculatively(graph, { standIn: standInFor(graph, context, readers), importersOf });
  const declared = [...context.catalogs].flatMap(([language, { all }]) => {
    machine.reading = language.id;
    return all.flatMap(({ id }) => {
      readers.get(id)?.finish?.();
      return readers.get(id)?.models?.() ?? [];
    });
  });

  const { routes, gaps } = routesOf(graph);
  const routed = new Set(routes.map(({ file, line }) => `${line} ${file}`));
  const strays = machine.strays
    .filter(({ file, line }) => graph.routers.length > 0 && !routed.has(`${line} ${file}`))
    .map(({ written: _, ...stray }) => ({
      ...stray,
      reason: "this looks like a route, but what it is added to could not be worked out",
    }));
  const remaining = [...machine.gaps, ...strays].flatMap(({ speculation, ...gap }): Gap[] =>
    speculation?.withdrawn ? [] : [gap],
  );
  return {
    routes,
    pages: distinct(graph.pages),
    entry_points: distinct(graph.entryPoints),
    models: distinct(declared),
    gaps: [...gaps, ...remaining],
  };
}
