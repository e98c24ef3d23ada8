// All that the graph reads of a project. Where the graph is kept, each read is recorded, and an edit outdates its own.
import { changesBetween, type Recorder, recorder } from "../../analysis/link/reads.ts";
import { dirOf, rowsIn } from "../../base/files/paths.ts";
import { inOnlyOne } from "../../base/lists.ts";
import { once } from "../../base/memoized.ts";
import { isSameJson } from "../../base/text.ts";
import type { ImportGraph, Linked, Reads } from "../../model/links.ts";
import type { Page, ProjectMap, Route } from "../../model/project-map.ts";
import type { IndexChange, SymbolIndex } from "../index/rows.ts";
import { importsFrom } from "../symbols/project.ts";
import type { Imports, Resolver } from "../symbols/resolver.ts";
import { Inputs } from "../symbols/tracked.ts";
import type { PathTest } from "../symbols/uses.ts";
import { PackageGraph } from "./package-graph.ts";
import { type FileRows, RowTable } from "./row-table.ts";

type Kind =
  | IndexChange[0]
  | "edges"
  | "importers"
  | "graph"
  | "packages"
  | "folder"
  | "rows"
  | "routes"
  | "pages"
  | "models"
  | "all";

/** One version of a project. */
interface Version {
  index: SymbolIndex;
  imports: Imports;
  /** What the module resolvers have read. They remember their answers, so they share one record. */
  resolved: Recorder | undefined;
  rows: RowTable;
  modelFiles(): ReadonlySet<string>;
}

async function versionOf(
  { index, imports }: Resolver,
  map: ProjectMap,
  last?: Version,
  earlier?: Reads,
): Promise<Version> {
  const { sources, links } = imports.linked;
  const resolved = index.changes && recorder(sources, earlier);
  const old = last?.imports.linked.links;
  const hasSameRows = old?.conventions === links.conventions && old.programs === links.programs;
  return {
    index,
    imports: resolved ? await importsFrom(imports.linked, resolved.sources) : imports,
    resolved,
    rows: last && hasSameRows ? last.rows : new RowTable(map, last?.rows),
    modelFiles: once(() => new Set(map.models.map(({ file }) => file))),
  };
}

/** A project as it is now. */
export class View {
  readonly #inputs: Inputs<Kind> | undefined;
  #now: Version;
  #packages: PackageGraph | undefined;

  private constructor(version: Version) {
    this.#now = version;
    this.#inputs = version.resolved && new Inputs();
  }

  /** The view of the version that a resolver and a map are of. */
  static async of(resolver: Resolver, map: ProjectMap): Promise<View> {
    resolver.index.changes?.take();
    return new View(await versionOf(resolver, map));
  }

  /** Notes a read, and gives the version to make it in. */
  #read(kind: Kind, name?: string): Version {
    this.#inputs?.read(kind, name);
    return this.#now;
  }

  readonly index: SymbolIndex = {
    head: (path) => this.#read("head", path).index.head(path),
    body: (path) => this.#read("body", path).index.body(path),
    urls: (path) => this.#read("body", path).index.urls(path),
    filesWith: (kind, name) => this.#read(kind, name).index.filesWith(kind, name),
    names: (kind) => this.#read("all").index.names(kind),
    hasNamespace: (name) => this.#read("namespace", name).index.hasNamespace(name),
  };

  readonly imports: Imports = Object.defineProperties(
    {
      resolve: (from, specifier) => this.#read("edges", from).imports.resolve(from, specifier),
      submodule: (module, name) => this.#now.imports.submodule(module, name),
      languageOf: (path) => this.#now.imports.languageOf(path),
      importersOf: (path) => this.#read("importers", path).imports.importersOf(path),
      edgesOf: (path) => this.#read("edges", path).imports.edgesOf(path),
    } as Imports,
    {
      graph: { get: () => this.#read("graph").imports.graph },
      linked: { get: () => this.#read("all").imports.linked },
    },
  );

  /** The test for the files that can be loaded with one. */
  readonly loadedWith = (path: string): PathTest => {
    const { linked } = this.#read("packages").imports;
    this.#packages ??= new PackageGraph(linked);
    return this.#packages.loadedWith(path);
  };

  /** The routes, pages and entry points. Reading this is not recorded. */
  get rows(): RowTable {
    return this.#now.rows;
  }

  /** Makes the work in progress depend on where a file's symbols lie. */
  readLines(path: string): void {
    this.#read("body", path);
  }

  /** The rows that have to do with a file. They name its code by lines. */
  rowsAt(path: string): FileRows | undefined {
    const rows = this.#read("rows", path).rows.byFile.get(path);
    if (rows) this.readLines(path);
    return rows;
  }

  routes(): readonly Route[] {
    return this.#read("routes").rows.routes;
  }

  pages(): readonly Page[] {
    return this.#read("pages").rows.pages;
  }

  declaresModel(path: string): boolean {
    return this.#read("models").modelFiles().has(path);
  }

  /** The files directly in a folder. */
  filesIn(dir: string): string[] {
    return rowsIn(this.#read("folder", dir).imports.linked.sources.files, dir).map(({ path }) => path);
  }

  /** Whether this is the view of a resolver's version. */
  isOf({ index, imports }: Resolver): boolean {
    return index === this.#now.index && imports.linked === this.#now.imports.linked;
  }

  /** Moves on to a later version, and gives what has changed in the index. Undefined if imports now resolve otherwise. */
  async moveTo(
    resolver: Resolver,
    map: ProjectMap,
  ): Promise<{ changes: IndexChange[]; hasOtherPaths: boolean } | undefined> {
    const [last, inputs] = [this.#now, this.#inputs];
    const [before, after] = [last.imports.linked, resolver.imports.linked];
    const changes = changesBetween(before.sources, after.sources);
    const outlinesOf = (path: string) => [before, after].map(({ sources }) => sources.byPath.get(path)?.outline);
    const outlines = [...changes.edited].map(outlinesOf);
    const resolved = last.resolved?.reads();
    if (!inputs || !resolved || changes.affect(resolved)) return undefined;
    if (!hasSameLanguages(before, after) || outlines.some(([old, now]) => old?.parsedAs !== now?.parsedAs))
      return undefined;
    const now = await versionOf(resolver, map, last, resolved);
    const indexed = resolver.index.changes?.take() ?? [];
    this.#now = now;
    inputs.change("all");
    for (const [kind, name] of indexed) inputs.change(kind, name);
    for (const path of changes.addedOrRemoved) inputs.change("folder", dirOf(path));
    if (before.links.graph !== after.links.graph) {
      changeGraph(inputs, before.links.graph, after.links.graph);
      if (this.#packages && !isSameJson([...this.#packages.imports], [...new PackageGraph(after).imports])) {
        this.#packages = undefined;
        inputs.change("packages");
      }
    }
    if (now.rows !== last.rows || outlines.flat().some((outline) => outline?.models)) inputs.change("models");
    if (now.rows !== last.rows) {
      for (const path of now.rows.filesDiffering(last.rows)) inputs.change("rows", path);
      for (const list of ["routes", "pages"] as const) if (!now.rows.hasSame(list, last.rows)) inputs.change(list);
    }
    return { changes: indexed, hasOtherPaths: changes.addedOrRemoved.length > 0 };
  }
}

function hasSameLanguages(before: Linked, after: Linked): boolean {
  return isSameJson(before.links.resolvers.languages, after.links.resolvers.languages);
}

function changeGraph(inputs: Inputs<Kind>, before: ImportGraph, after: ImportGraph): void {
  const compare = (path: string): void => {
    const [old, now] = [before.get(path), after.get(path)];
    if (isSameJson(old, now)) return;
    inputs.change("graph");
    inputs.change("edges", path);
    for (const list of ["targets", "reexports"] as const)
      for (const target of inOnlyOne(old?.[list], now?.[list])) inputs.change("importers", target);
  };
  for (const [path, edges] of after) if (edges !== before.get(path)) compare(path);
  for (const path of before.keys()) if (!after.has(path)) compare(path);
}
