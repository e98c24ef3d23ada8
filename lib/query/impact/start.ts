// Turns what has changed (symbols, files of any kind, files that are gone) into the code that a walk starts from.

import { closure, reversed } from "../../analysis/link/graph.ts";
import { baseOf, dirOf } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { classify, hostOf, isTestCode } from "../../languages/list.ts";
import type { ProjectMap, Route } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";
import { holderOf, type Site } from "../symbols/meaning.ts";
import { type Declared, isCode, isPlainField, isTopLevel, isType, isWithinSymbol, symbolAt } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { brokenImports } from "./broken.ts";
import { entranceOf, graphOf, type ImpactGraph, type Steps, type Vertex } from "./graph.ts";
import type { Edge, Node } from "./nodes.ts";
import type { Places } from "./places.ts";
import { Requests } from "./requests.ts";
import { Suite } from "./suite.ts";
import type { Code, Step } from "./walk.ts";

/** Files that no test depends on, unless it imports them or they lie among its fixtures. */
export const INERT =
  /\.(?:mdx?|markdown|rst|adoc|png|jpe?g|gif|svg|webp|avif|ico|pdf|woff2?|ttf|mp[34]|s?css|less)$|(?:^|\/)(?:LICEN[CS]E|NOTICE|CODEOWNERS|AUTHORS|Dockerfile|\.git\w+$|\.\w*ignore$|\.editorconfig|\.?(?:prettier|eslint)|\.(?:github|vscode|idea|husky|changeset|claude|codex|cursor|gemini)\/|(?:\.mcp|freshmap)\.json$)/;

/** Where a walk starts. */
export class Start {
  readonly code = new Set<Code>();
  /** Of that code, what has not changed itself but depends on a file as a whole, and that file. */
  readonly causes = new Map<Code, string>();
  /** Code that may be affected, which matters to tests alone. */
  readonly incidental = new Set<Code>();
  /** The files whose own routes, pages and entry points are reached, though none of their code need be. */
  readonly importers = new Set<string>();
  /** The files in which anything may have changed. */
  readonly wholeFiles = new Set<string>();
  /** Changed lines, and the first lines of changed functions that have no name. They tell a file's routes apart. */
  readonly lines: [path: string, line: number][] = [];
  readonly callbacks: [path: string, line: number][] = [];
  /** The routes that are gone, which tests may still request. */
  readonly lostRoutes: Route[] = [];
  /** The folders whose tests are all selected. */
  readonly folders: string[] = [];
  /** The files whose users cannot be told. */
  readonly unplaced: string[] = [];
  readonly suite: Suite;
  readonly graph: ImpactGraph;
  /** The files of the packages that an unplaced file is in. */
  readonly #around: string[] = [];
  /** For each whole file that has not changed itself, the one that has. */
  readonly #causeOf = new Map<string, string>();
  /** The documents and pictures whose names some code spells. */
  readonly #mentioned = new Set<string>();
  readonly #uses: Uses;
  readonly #sources: Sources;

  constructor(uses: Uses, suite: Suite, graph: ImpactGraph) {
    this.suite = suite;
    this.graph = graph;
    this.#uses = uses;
    this.#sources = uses.resolver.imports.linked.sources;
  }

  get #places(): Places {
    return this.graph.dependants.places;
  }

  #add(code: Code, cause?: string): void {
    if (cause === undefined) this.causes.delete(code);
    else if (!this.code.has(code)) this.causes.set(code, cause);
    this.code.add(code);
  }

  /** A symbol has changed, and with it whatever it holds or registers. A `line` that registers something narrows that. */
  addSymbol(symbol: Declared, line?: number): void {
    const { file, definition } = symbol;
    for (const each of file.symbols) if (isWithinSymbol(each, symbol)) this.#add(each);
    const own = this.graph.symbolOf(this.graph.vertexOf(symbol));
    if (own && this.graph.dependants.isDiscovered(own)) this.addUnseenUsers(file.path);
    const registered = (this.graph.view.rowsAt(file.path)?.declared ?? []).flatMap(({ row }) =>
      "line" in row && definition.line < row.line && row.line <= definition.endLine ? row.line : [],
    );
    for (const at of line !== undefined && registered.includes(line) ? [line] : registered)
      this.lines.push([file.path, at]);
  }

  /** One line has changed, and it is in no symbol. */
  addLine(path: string, line: number): void {
    this.#add(path);
    this.addUnseenUsers(path);
    this.lines.push([path, line]);
  }

  /** A reference may now mean something else. */
  addUse(site: Site, cause?: string): void {
    this.#add(holderOf(site) ?? site.file.path, cause);
    this.lines.push([site.file.path, site.reference.line]);
  }

  /** Something in a source file has changed, and a tool or a framework may load that file though no code names it. */
  addUnseenUsers(path: string): void {
    const { suite } = this;
    const isSettings = suite.rowsOf(path)?.settings?.test(path);
    if (
      isSettings ||
      suite.isLooseSupport(path) ||
      (this.#sources.byPath.has(path) && !isTestCode(path) && !this.#isUsed(path))
    )
      this.#addUnplaced(path);
  }

  /** Whether anything outside a file is known to run its code. A template counts only if it leads to code. */
  #isUsed(path: string): boolean {
    const { graph, suite } = this;
    const { resolver } = this.#uses;
    const symbols = resolver.file(path)?.symbols ?? [];
    const isProgram = symbols.some(({ definition }) => /^main$/i.test(definition.name));
    const isOnlyTypes =
      symbols.length > 0 &&
      symbols.every(({ parent, definition }) => parent || /^(?:type|interface)$/.test(definition.kind));
    if (isProgram || isOnlyTypes || resolver.imports.importersOf(path).length > 0) return true;
    if (suite.isTest(path) || suite.setUpBy(path).length > 0 || this.#places.entrances.in(path).length > 0) return true;
    const pending = new Set<Vertex>([path, ...symbols].map((code) => graph.vertexOf(code)));
    for (const node of pending) {
      if (entranceOf(node) || (node.path !== undefined && node.path !== path && !hostOf(node.path))) return true;
      for (const { to, byName } of graph.of(node)) if (byName !== "common") pending.add(to);
    }
    return false;
  }

  /** Anything in a source file may have changed, or may be affected by the file `cause`. */
  #addSource(path: string, cause?: string): void {
    const { resolver } = this.#uses;
    const file = resolver.file(path);
    if (cause === undefined) this.#causeOf.delete(path);
    else if (!this.wholeFiles.has(path)) this.#causeOf.set(path, cause);
    this.wholeFiles.add(path);
    for (const symbol of file?.symbols ?? []) this.#add(symbol, cause);
    const runsOnLoad = file && resolver.body(file).references.some((reference) => reference.in === undefined);
    // A file that exports nothing is imported for what loading it does.
    if (runsOnLoad || !file?.symbols.some(({ definition }) => definition.exported) || isTestCode(path))
      this.#add(path, cause);
  }

  /** The names that a file re-exports may stand for something else now. */
  #addReexportUsers(path: string): void {
    const { resolver } = this.#uses;
    const { graph, importersOf } = resolver.imports;
    if (!graph.get(path)?.reexports.length) return;
    const origins = closure([path], new Map([...graph].map(([file, { reexports }]) => [file, reexports])));
    const barrels = closure(
      [path],
      reversed(graph, ({ reexports }) => reexports),
    );
    const importers = new Set([...barrels].flatMap(importersOf));
    for (const file of [...importers].flatMap((importer) => resolver.file(importer) ?? [])) {
      for (const usage of resolver.body(file).references.flatMap((reference) => this.#uses.by({ file, reference })))
        if (isTopLevel(usage.target) && usage.target.file !== file && origins.has(usage.target.file.path))
          this.addUse(usage, path);
    }
  }

  #addUnplaced(path: string): void {
    // A fixture serves the tests beside it, but a mock serves those of its whole package.
    const nearest = isTestCode(path) && !path.includes("__mocks__/") && this.suite.folderAround(path);
    const folder = nearest || this.suite.packageAround(path);
    if (!this.unplaced.includes(path)) this.unplaced.push(path);
    if (this.folders.includes(folder)) return;
    this.folders.push(folder);
    // The tests of other packages may use this one.
    const sources = nearest || folder === "" ? [] : this.#sources.under(folder);
    for (const file of sources) this.#around.push(file.path);
  }

  /** The files that import a file which is gone. */
  #formerImporters(path: string): string[] {
    const { resolver } = this.#uses;
    const stem = baseOf(path).replace(/(?<=.)\..*/, "");
    const name = /^(?:index|__init__|mod)$/.test(stem) ? baseOf(dirOf(path)) : stem;
    const namesIt = ([specifier]: [string, number]): boolean =>
      /^[./]+$/.test(specifier) || specifier.split(/[/.:\\]/).includes(name);
    const byImport = [...resolver.imports.graph].flatMap(([file, { missing }]) => (missing.some(namesIt) ? file : []));
    // A package's other files use its names with no import.
    const siblings = this.graph.view.filesIn(dirOf(path));
    const sharing = siblings.filter((file) => resolver.file(file)?.head.definitions[0]?.namespace !== undefined);
    const byName = resolver.pathsWith("uses", name).filter((file) => !resolver.file(file)?.head.exports);
    return [...byImport, ...sharing, ...byName.filter((file) => classify(file)?.language === classify(path)?.language)];
  }

  /** A file has changed, or is gone. */
  addFile(path: string): void {
    const { resolver } = this.#uses;
    const exists = this.#sources.byPath.has(path);
    const role = classify(path)?.kind.role;
    const importers = exists ? resolver.imports.importersOf(path) : this.#formerImporters(path);
    const file = resolver.file(path);
    if (exists && (role === "source" || INERT.test(path))) this.#addSource(path);
    // What has no definitions, such as a barrel or JSON, is used through whatever its importers do with it.
    const isOpaque = role !== "source" || !file?.symbols.length;
    const broken = isOpaque ? importers : brokenImports(this.#uses, importers).map((each) => each.file);
    for (const importer of new Set(broken)) this.#addSource(importer, path);
    if (!isOpaque) this.#addReexportUsers(path);
    const isNamed = this.#places.signals.naming(path).length > 0 && this.#isUsed(path);
    if (isNamed) this.#add(path);
    if (INERT.test(path)) this.#mentioned.add(path);
    const isInert = INERT.test(path) && !this.suite.isData(path);
    if (role === "source") this.addUnseenUsers(path);
    else if (!isInert && ((importers.length === 0 && !isNamed) || role === "manifest")) this.#addUnplaced(path);
  }

  /** The code of the start that is, or holds, a line. Every chain of `via` ends in the start. */
  #codeAt(path: string, line?: number): Code {
    const file = this.#uses.resolver.file(path);
    const symbol = file && line !== undefined ? symbolAt(file, line) : undefined;
    return symbol && this.code.has(symbol) ? symbol : (this.#causeOf.get(path) ?? path);
  }

  /** The pages of the importers, and the routes of those that nothing mounts and that mount no router. */
  #ofImporters(): [path: string, entrance: Node][] {
    if (this.importers.size === 0) return [];
    const places = this.#places;
    const { graph, importersOf } = this.#uses.resolver.imports;
    const mounting = closure(
      this.graph.view.routes().flatMap(({ file }) => importersOf(file)),
      reversed(graph, ({ targets }) => targets),
    );
    return [...this.importers].flatMap((path) => {
      const isAlone = !mounting.has(path) && importersOf(path).every(isTestCode);
      const entrances = [
        ...(isAlone ? places.entrances.in(path) : []),
        ...places.ofWholeFile(path).map(({ to }) => to),
      ];
      return entrances.map((entrance): [string, Node] => [path, entrance]);
    });
  }

  /** The nodes that a walk starts from. What has a cause is one step from that. */
  seeds(): Steps {
    const { graph } = this;
    const { entrances } = this.#places;
    const seeds: Steps = new Map();
    const add = (node: Node, via: Code | undefined, depth = 0): void => {
      const vertex = graph.vertexOf(node);
      if (!seeds.has(vertex)) seeds.set(vertex, { depth, via: via === undefined ? via : graph.vertexOf(via) });
    };
    for (const code of this.code) if (!this.causes.has(code)) add(code, undefined);
    for (const code of this.code) add(code, this.causes.get(code), 1);
    for (const symbol of this.code) {
      if (typeof symbol === "string") continue;
      if (symbol.file.head.overloads && isCode(symbol)) add({ kind: "misfitting", symbol }, symbol);
      // A changed field is a change to its class, for whoever makes one or declares its type.
      const type = isPlainField(symbol) ? symbol.parent : symbol;
      if (!type || !isType(type)) continue;
      add(type, symbol, 1);
      add({ kind: "declaring", symbol: type }, type, seeds.get(graph.vertexOf(type))?.depth);
    }
    for (const path of this.wholeFiles) for (const entrance of entrances.in(path)) add(entrance, this.#codeAt(path));
    for (const [path, entrance] of this.#ofImporters()) add(entrance, path, 1);
    for (const [edited, isFirstLine] of [
      [this.lines, false],
      [this.callbacks, true],
    ] as const) {
      for (const [path, line] of edited) {
        const ranges =
          entrances
            .anchorsIn(path)
            .byLine.get(line)
            ?.filter(({ from }) => !isFirstLine || from === line) ?? [];
        const declared = this.#uses.resolver.file(path)
          ? []
          : entrances.in(path).filter(({ row }) => "line" in row && row.line === line);
        for (const entrance of [...ranges.flatMap((each) => each.entrances), ...declared])
          add(entrance, this.#codeAt(path, line));
      }
    }
    return seeds;
  }

  /** The same for tests, with what matters to them alone. */
  seedsOfTests(onlyCertain = false): Steps {
    const [{ graph }, places] = [this, this.#places];
    const routes = (): Route[] => [...graph.view.routes(), ...this.lostRoutes];
    const requests = new Requests(graph.readers, { routes, pages: () => [] });
    const edges = [
      ...places.toClients(this.lostRoutes.flatMap((route) => requests.of(route))),
      ...places.toSenders(
        [...this.#mentioned].flatMap((path) => places.signals.mentioning(path)),
        true,
      ),
      ...[...this.incidental].map((to): Edge => ({ to })),
      ...this.#around.map((to): Edge => ({ to, possible: true })),
    ];
    const others = edges
      .filter(({ possible }) => !onlyCertain || !possible)
      .map(({ to }): [Vertex, Step<Vertex>] => [graph.vertexOf(to), { depth: 1, via: undefined }]);
    const seeds = this.seeds();
    return new Map([...seeds, ...others.filter(([node]) => !seeds.has(node))]);
  }
}

const suites = new WeakMap<Uses, Suite>();

/** A start with nothing in it yet. */
export async function startIn(uses: Uses, map: ProjectMap, read: (path: string) => string): Promise<Start> {
  const graph = await graphOf(uses.resolver, map);
  const suite = memoized(() => new Suite(map, uses.resolver, graph.languages.testing), suites)(uses);
  suite.readWith(read);
  return new Start(uses, suite, graph);
}
