// Which routes, pages and tests a change reaches. Importing a router to mount it is no use of the code behind it.

import { closure, reversed } from "../analysis/link/graph.ts";
import { baseOf, dirOf, isCovered, isWithin } from "../base/files/paths.ts";
import { classify, hasTestName, isTestCode } from "../languages/list.ts";
import type { CodeRef, EntryPoint, Handled, Page, ProjectMap, Route } from "../model/project-map.ts";

/** What a change to a file can affect. */
export interface Reach {
  routes: Route[];
  /** Other routes, mounted by the file or the nearest above it. As a prefix or as middleware, it reaches them too. */
  mounts: { file: string; routes: Route[] }[];
  pages: Page[];
  entry_points: EntryPoint[];
  tests: string[];
}

/** The parts of a map that say what depends on what. */
export type Imports = Pick<ProjectMap, "files" | "imports" | "routes" | "pages" | "entry_points">;

type Edges = ReadonlyMap<string, readonly string[]>;

/** Files that a framework wraps around every page in their folder, though no page imports them. */
export const LAYOUT = /(?:^|\/)(?:(?:layout|template|_app|_document)\.[jt]sx?|\+layout[^/]*)$/;

/** pytest loads this for every test in its folder. */
export const FIXTURES = /(?:^|\/)conftest\.py$/;

/** The frameworks that route by file name, so that no code imports a route to mount it. */
const BY_FILE_NAME = new Set(["next", "nuxt", "sveltekit"]);

/** For each file, those that have it on one kind of edge. */
export function importersBy(imports: Imports["imports"], edge: "targets" | "reexports"): Map<string, string[]> {
  return reversed(
    imports.map((row) => [row.file, row] as const),
    (row) => row[edge],
  );
}

/** The imports of the code outside tests, with the files that put routes on a router. */
class RouterImports {
  readonly #routers: ReadonlySet<string>;
  readonly #targets: Edges;
  readonly #importers: Edges;
  readonly #barrels: Edges;
  readonly #beneath = new Map<string, Set<string>>();
  /** The routers that nothing imports: one may be the application, and several are found by a loader. */
  readonly #unimported: string[];

  constructor(imports: Imports["imports"], routes: readonly Route[]) {
    const code = imports.filter(({ file }) => !isTestCode(file));
    this.#routers = new Set(routes.map(({ file }) => file));
    this.#targets = new Map(code.map(({ file, targets }) => [file, targets]));
    this.#importers = importersBy(code, "targets");
    this.#barrels = importersBy(code, "reexports");
    this.#unimported = [...this.#routers].filter((file) => !this.#importers.has(file));
  }

  /** The files that use the start files' code, and those files. */
  users(start: readonly string[]): Set<string> {
    const near = new Set(start);
    for (const file of near) {
      if (this.#routers.has(file)) continue;
      for (const importer of this.#importersOf(file))
        if (!this.#isPackage(importer) || !this.#leadsTo(file, importer)) near.add(importer);
    }
    const beyond = new Set([...near].filter((file) => this.#routers.has(file)));
    for (const file of beyond)
      for (const importer of this.#importersOf(file)) if (!this.#mounts(importer, file)) beyond.add(importer);
    return new Set([...near, ...beyond]);
  }

  /** The nearest files, from the start files up to so many imports above them, that mount some of the routes. */
  mountsAbove(start: readonly string[], among: readonly Route[], maxDepth: number): Reach["mounts"] {
    const seen = new Set(start);
    for (let depth = 0, level = start; depth <= maxDepth && level.length > 0; depth++) {
      const mounts = level.flatMap((file) => {
        const beneath = this.#mountedBy(file);
        const routes = among.filter((route) => beneath.has(route.file));
        return routes.length > 0 ? { file, routes } : [];
      });
      if (mounts.length > 0) return mounts;
      const above = level.flatMap((file) => (this.#routers.has(file) ? [] : this.#importersOf(file)));
      level = above.filter((file) => !seen.has(file) && seen.add(file));
    }
    return [];
  }

  /** The files that a file mounts, at any depth, and those on the way. */
  #mountedBy(top: string): Set<string> {
    const found = new Set([top]);
    for (const file of found) {
      for (const target of this.#targets.get(file) ?? []) {
        const isPart = this.#routers.has(target) ? this.#mounts(file, target) : this.#isForemost(file, target);
        if (isPart && (this.#isPackage(top) || !this.#leadsTo(target, top))) found.add(target);
      }
    }
    return found;
  }

  #importersOf(file: string): readonly string[] {
    return this.#importers.get(file) ?? [];
  }

  /** Whether this is a Python package with routers in it. It imports its parts to register them, and they import it. */
  #isPackage(file: string): boolean {
    return baseOf(file) === "__init__.py" && [...this.#routers].some((router) => isWithin(dirOf(file), router));
  }

  #leadsTo(file: string, other: string): boolean {
    const beneath = this.#beneath.get(file) ?? closure([file], this.#targets);
    this.#beneath.set(file, beneath);
    return beneath.has(other);
  }

  /** Whether an import of a router, or of a file above one, only puts the application together. */
  #mounts(importer: string, file: string): boolean {
    const isRouter = this.#routers.has(file);
    // In a cycle, as around a Flask package, only another file of views is taken to want a helper.
    if (this.#leadsTo(file, importer)) {
      if (!isRouter || !this.#routers.has(importer)) return true;
      // Of two that import each other, the application is the one that more files import.
      const ofImporter = this.#importersOf(importer);
      return ofImporter.includes(file) && ofImporter.length > this.#importersOf(file).length;
    }
    if (!isRouter || (this.#unimported.length > 1 && this.#unimported.includes(importer))) return false;
    return this.#isForemost(importer, file);
  }

  /** Whether an importer stands above the file's others. Barrels aside: who takes a name through one imports the file. */
  #isForemost(importer: string, file: string): boolean {
    const rivals = this.#importersOf(file).filter((other) => !this.#barrels.get(file)?.includes(other));
    return !rivals.includes(importer) || rivals.every((other) => this.#leadsTo(importer, other));
  }
}

/** Whether a row is declared in one of the files, or its handler is. */
function isHandledIn(files: ReadonlySet<string>, { file, handled_by }: Handled & { file: string }): boolean {
  return files.has(file) || (handled_by !== undefined && files.has(handled_by.file));
}

function routesReached(map: Imports, start: readonly string[], reached: Set<string>): Pick<Reach, "routes" | "mounts"> {
  const mounted = map.routes.filter(({ framework }) => !BY_FILE_NAME.has(framework));
  const graph = new RouterImports(map.imports, mounted);
  const users = graph.users(start);
  const others = mounted.filter((route) => !isHandledIn(users, route));
  // What reaches no route by itself, such as a provider that a module injects, is followed further up.
  const above = graph.mountsAbove(start, others, others.length === mounted.length ? Number.POSITIVE_INFINITY : 1);
  const isReached = (route: Route): boolean => isHandledIn(BY_FILE_NAME.has(route.framework) ? reached : users, route);
  const rest = map.routes.filter((route) => !isReached(route));
  const guardOf = ({ guarded_by }: Route): CodeRef | undefined =>
    guarded_by?.find(({ file, defined }) => defined && users.has(file));
  // Where the map knows which routes some middleware guards, it reaches those and no others.
  const guarded = Map.groupBy(
    rest.filter(guardOf),
    (route) => above.find(({ routes }) => routes.includes(route))?.file ?? guardOf(route)?.file ?? "",
  );
  const mounts = guarded.size > 0 ? [...guarded].map(([file, routes]) => ({ file, routes })) : above;
  return { routes: map.routes.filter(isReached), mounts };
}

/** What a change to the start files can affect, given all the files that depend on them. */
export function reachOf(map: Imports, start: readonly string[], dependants: readonly string[]): Reach {
  const affected = [...start, ...dependants];
  const reached = new Set(affected);
  const foldersWith = (name: RegExp): Set<string> => new Set(affected.filter((file) => name.test(file)).map(dirOf));
  const [wrapped, prepared] = [foldersWith(LAYOUT), foldersWith(FIXTURES)];
  const imported = new Set(map.imports.flatMap(({ targets }) => targets));
  // A file in a test folder that others import is a helper.
  const isTest = (file: string): boolean =>
    hasTestName(file)
      ? !FIXTURES.test(file)
      : reached.has(file) && isTestCode(file) && !imported.has(file) && classify(file)?.kind.role === "source";
  return {
    ...routesReached(map, start, reached),
    pages: map.pages.filter((page) => isHandledIn(reached, page) || isCovered(wrapped, page.file)),
    entry_points: (map.entry_points ?? []).filter((entry) => isHandledIn(reached, entry)),
    tests: map.files.filter((file) => (reached.has(file) || isCovered(prepared, file)) && isTest(file)),
  };
}
