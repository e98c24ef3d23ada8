// All that the graph reads of a project. Where the graph is kept, each read is recorded, and an edit outdates its own.
import { changesBetween, type Recorder, resolversRecorder } from "../../analysis/link/reads.ts";
import { dirOf, rowsIn } from "../../base/files/paths.ts";
import { inOnlyOne } from "../../base/lists.ts";
import { isSameJson } from "../../base/text.ts";
import type { Outline } from "../../model/facts.ts";
import type { ImportGraph, Linked, Reads } from "../../model/links.ts";
import type { Page, ProjectMap, Route } from "../../model/project-map.ts";
import type { IndexChange, SymbolIndex } from "../index/rows.ts";
import { importsFrom } from "../symbols/project.ts";
import type { Imports, Resolver } from "../symbols/resolver.ts";
import { Inputs } from "../symbols/tracked.ts";
import type { PathTest } from "../symbols/uses.ts";
import { PackageGraph } from "./package-graph.ts";
import { type FileRows, RowTable } from "./row-table.ts";

/** What the module resolvers are asked, about a file and a text. */
type Question = "resolve" | "submodule";

type Kind =
  | IndexChange[0]
  | "edges"
  | "importers"
  | Question
  | "graph"
  | "packages"
  | "folder"
  | "rows"
  | "routes"
  | "pages"
  | "model"
  | "all";

/** One version of a project. */
interface Version {
  index: SymbolIndex;
  imports: Imports;
  /** What the module resolvers have read. */
  resolved: Recorder | undefined;
  rows: RowTable;
  modelFiles: ReadonlySet<string>;
}

async function versionOf(
  { index, imports }: Resolver,
  map: ProjectMap,
  last?: Version,
  earlier?: Reads,
): Promise<Version> {
  const { sources, links } = imports.linked;
  const resolved = index.changes && resolversRecorder(sources, earlier);
  const old = last?.imports.linked.links;
  const hasSameRows = old?.conventions === links.conventions && old.programs === links.programs;
  return {
    index,
    imports: resolved ? await importsFrom(imports.linked, resolved.sources) : imports,
    resolved,
    rows: last && hasSameRows ? last.rows : new RowTable(map, last?.rows),
    modelFiles: new Set(map.models.map(({ file }) => file)),
  };
}

/** A project as it is now. */
export class View {
  readonly #inputs: Inputs<Kind> | undefined;
  #now: Version;
  #packages: PackageGraph | undefined;
  /** The resolvers' answers, by file and text. Once something that they read has changed, they are all asked again. */
  readonly #answers: Record<Question, Map<string, Map<string, unknown>>> = { resolve: new Map(), submodule: new Map() };

  /** The namespaces that were found. Most edits within one leave it there. */
  readonly #namespaces = new Set<string>();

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

  #ask<Asked extends Question>(question: Asked, path: string, text: string): ReturnType<Imports[Asked]> {
    const answer = this.#read(question, path).imports[question](path, text) as ReturnType<Imports[Asked]>;
    const answers = this.#inputs && this.#answers[question];
    if (answers && !answers.get(path)?.set(text, answer)) answers.set(path, new Map([[text, answer]]));
    return answer;
  }

  /** Outdates what rests on the answers that the resolvers now give otherwise, about some files or about any. */
  #askAgain(question: Question, paths: Iterable<string> = this.#answers[question].keys()): void {
    const { imports } = this.#now;
    for (const path of paths) {
      const answers = [...(this.#answers[question].get(path) ?? [])];
      if (answers.every(([text, answer]) => isSameJson(answer, imports[question](path, text)))) continue;
      this.#answers[question].delete(path);
      this.#inputs?.change(question, path);
    }
  }

  readonly index: SymbolIndex = {
    head: (path) => this.#read("head", path).index.head(path),
    body: (path) => this.#read("body", path).index.body(path),
    urls: (path) => this.#read("body", path).index.urls(path),
    filesWith: (kind, name) => this.#read(kind, name).index.filesWith(kind, name),
    names: (kind) => this.#read("all").index.names(kind),
    hasNamespace: (name) => {
      const isThere = this.#read("namespace", name).index.hasNamespace(name);
      if (isThere) this.#namespaces.add(name);
      return isThere;
    },
  };

  readonly imports: Imports = Object.defineProperties(
    {
      resolve: (from, specifier) => this.#ask("resolve", from, specifier),
      submodule: (module, name) => this.#ask("submodule", module, name),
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
    return this.#read("model", path).modelFiles.has(path);
  }

  /** The files directly in a folder. */
  filesIn(dir: string): string[] {
    return rowsIn(this.#read("folder", dir).imports.linked.sources.files, dir).map(({ path }) => path);
  }

  /** Whether this is the view of a resolver's version. */
  isOf({ index, imports }: Resolver): boolean {
    return index === this.#now.index && imports.linked === this.#now.imports.linked;
  }

  /** Moves on to a later version, and gives what has changed in the index. Undefined if its languages or packages differ. */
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
    if (!inputs || !resolved) return undefined;
    if (!hasSameLanguages(before, after) || outlines.some(([old, now]) => roleOf(old) !== roleOf(now)))
      return undefined;
    const resolvesAlike = !changes.affect(resolved);
    const now = await versionOf(resolver, map, last, resolvesAlike ? resolved : undefined);
    const indexed = resolver.index.changes?.take() ?? [];
    this.#now = now;
    inputs.change("all");
    for (const [kind, name] of indexed) {
      if (kind === "namespace" && this.#namespaces.delete(name) && this.index.hasNamespace(name)) continue;
      inputs.change(kind, name);
    }
    for (const path of changes.addedOrRemoved) inputs.change("folder", dirOf(path));
    const relinked =
      before.links.graph === after.links.graph ? [] : changeGraph(inputs, before.links.graph, after.links.graph);
    this.#askAgain("resolve", resolvesAlike ? [...changes.rewired, ...relinked] : undefined);
    if (!resolvesAlike) this.#askAgain("submodule");
    if (relinked.length > 0) {
      if (this.#packages && !isSameJson([...this.#packages.imports], [...new PackageGraph(after).imports])) {
        this.#packages = undefined;
        inputs.change("packages");
      }
    }
    for (const path of inOnlyOne([...last.modelFiles], [...now.modelFiles])) inputs.change("model", path);
    if (now.rows !== last.rows) {
      for (const path of now.rows.filesDiffering(last.rows)) inputs.change("rows", path);
      for (const list of ["routes", "pages"] as const) if (!now.rows.hasSame(list, last.rows)) inputs.change(list);
    }
    return { changes: indexed, hasOtherPaths: changes.addedOrRemoved.length > 0 };
  }
}

/** What a file is taken for, other than by its name: code in some language, or a package's manifest. */
function roleOf(outline: Outline | undefined): string | undefined {
  return outline?.package && outline.entries ? "package" : outline?.parsedAs;
}

function hasSameLanguages(before: Linked, after: Linked): boolean {
  return isSameJson(before.links.resolvers.languages, after.links.resolvers.languages);
}

/** Outdates what read the rows that differ, and gives their files. */
function changeGraph(inputs: Inputs<Kind>, before: ImportGraph, after: ImportGraph): string[] {
  const files: string[] = [];
  const compare = (path: string): void => {
    const [old, now] = [before.get(path), after.get(path)];
    if (isSameJson(old, now)) return;
    files.push(path);
    inputs.change("graph");
    inputs.change("edges", path);
    for (const list of ["targets", "reexports"] as const)
      for (const target of inOnlyOne(old?.[list], now?.[list])) inputs.change("importers", target);
  };
  for (const [path, edges] of after) if (edges !== before.get(path)) compare(path);
  for (const path of before.keys()) if (!after.has(path)) compare(path);
  return files;
}
