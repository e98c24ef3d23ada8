// Turns what has changed (symbols, files of any kind, files that are gone) into the code that a walk starts from.
import { ancestorsOf, baseOf, dirOf, isWithin } from "../../base/files/paths.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { type Declared, isWithinSymbol } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { brokenImports } from "./broken.ts";
import { testedPackage, testFiles } from "./tests.ts";
import type { Code } from "./walk.ts";

/** Files that no test depends on, unless it imports them. */
export const INERT =
  /\.(?:mdx?|markdown|rst|adoc|png|jpe?g|gif|svg|webp|avif|ico|pdf|woff2?|ttf|mp[34]|s?css|less)$|(?:^|\/)(?:LICEN[CS]E|NOTICE|CODEOWNERS|AUTHORS|Dockerfile|\.git\w+$|\.\w*ignore$|\.editorconfig|\.?(?:prettier|eslint)|\.(?:github|vscode|idea|husky|changeset)\/)/;

/** Source files that a tool reads as its settings. */
const SETTINGS =
  /(?:^|\/)(?:[^/]*\.(?:config|conf|workspace|preset)(?:\.\w+)?|\.[^/]*rc)\.[cm]?[jt]s$|(?:^|\/)settings(?:\/\w+)?\.py$/;

/** Where a walk starts. */
export class Start {
  readonly code = new Set<Code>();
  /** Code that may be affected, which matters to tests alone. */
  readonly incidental = new Set<Code>();
  /** The files in which anything may have changed. */
  readonly wholeFiles = new Set<string>();
  /** Changed lines, and the first lines of changed functions that have no name. They tell a file's routes apart. */
  readonly lines: [path: string, line: number][] = [];
  readonly callbacks: [path: string, line: number][] = [];
  /** The folders whose tests are all selected. */
  readonly folders: string[] = [];
  /** The files whose users cannot be told. */
  readonly unplaced: string[] = [];
  readonly #uses: Uses;
  readonly #map: ProjectMap;
  readonly #files: ReadonlySet<string>;
  #tests: string[] | undefined;

  constructor(uses: Uses, map: ProjectMap) {
    this.#uses = uses;
    this.#map = map;
    this.#files = new Set(map.files);
  }

  /** A symbol has changed, and with it whatever it holds or registers. A `line` that registers something narrows that. */
  addSymbol(symbol: Declared, line?: number): void {
    const { file, definition } = symbol;
    for (const each of file.symbols) if (isWithinSymbol(each, symbol)) this.code.add(each);
    const registered = [...this.#map.routes, ...this.#map.entry_points].filter(
      (row) => row.file === file.path && definition.line < row.line && row.line <= definition.endLine,
    );
    const isRegistration = line !== undefined && line > definition.line && registered.some((row) => row.line === line);
    for (const at of isRegistration ? [line] : registered.map((row) => row.line)) this.lines.push([file.path, at]);
  }

  /** One line has changed, and it is in no symbol. */
  addLine(path: string, line: number): void {
    this.addModuleCode(path);
    this.lines.push([path, line]);
  }

  /** A file's module-level code has changed, and may have changed what its variables hold. */
  addModuleCode(path: string): void {
    this.code.add(path);
    if (SETTINGS.test(path)) this.#addUnplaced(path);
  }

  /** Anything in a source file may have changed. */
  #addSource(path: string): void {
    const { resolver } = this.#uses;
    const file = resolver.file(path);
    this.wholeFiles.add(path);
    for (const symbol of file?.symbols ?? []) this.code.add(symbol);
    const runsOnLoad = file && resolver.body(file).references.some((reference) => reference.in === undefined);
    // A file that exports nothing is imported for what loading it does.
    if (runsOnLoad || !file?.symbols.some(({ definition }) => definition.exported) || isTestCode(path))
      this.code.add(path);
  }

  #addUnplaced(path: string): void {
    this.#tests ??= testFiles(this.#map, this.#uses);
    const tests = this.#tests;
    const nearest = isTestCode(path) && ancestorsOf(path).find((dir) => tests.some((test) => isWithin(dir, test)));
    const folder = nearest || testedPackage(this.#map, tests, path);
    this.folders.push(folder);
    this.unplaced.push(path);
    // The tests of other packages may use this one.
    const sources = nearest || folder === "" ? [] : this.#map.files.filter((file) => isWithin(folder, file));
    for (const file of sources) this.incidental.add(file);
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
    const siblings = this.#map.files.filter((file) => dirOf(file) === dirOf(path));
    const sharing = siblings.filter((file) => resolver.file(file)?.head.definitions[0]?.namespace !== undefined);
    const byName = resolver.pathsWith("uses", name).filter((file) => !resolver.file(file)?.head.exports);
    return [...byImport, ...sharing, ...byName.filter((file) => classify(file)?.language === classify(path)?.language)];
  }

  /** A file has changed, or is gone. */
  addFile(path: string): void {
    const { resolver } = this.#uses;
    const exists = this.#files.has(path);
    const role = classify(path)?.kind.role;
    const importers = exists ? resolver.imports.importersOf(path) : this.#formerImporters(path);
    const file = resolver.file(path);
    if (exists && (role === "source" || INERT.test(path))) this.#addSource(path);
    // What has no definitions, such as a barrel or JSON, is used through whatever its importers do with it.
    const isOpaque = role !== "source" || !file?.symbols.length;
    const broken = isOpaque ? importers : brokenImports(this.#uses, importers).map((each) => each.file);
    for (const importer of new Set(broken)) this.#addSource(importer);
    const isRead = role === "source" ? !SETTINGS.test(path) : importers.length > 0 && role !== "manifest";
    if (!isRead && !INERT.test(path)) this.#addUnplaced(path);
  }
}
