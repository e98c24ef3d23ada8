// A project's tests, by the rows of its languages: which files they are, and what runners load for them.
import { ancestorsOf, baseOf, dirOf, rowsIn } from "../../base/files/paths.ts";
import { memoized, once } from "../../base/memoized.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import { BASE_URL } from "../../model/dispatch.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import type { Invocation, Testing, TestProject } from "../../model/runners.ts";
import { supertypesOf } from "../symbols/members.ts";
import type { Resolver } from "../symbols/resolver.ts";
import { type Declared, firstLine, wholeName } from "../symbols/table.ts";
import type { Vertex } from "./graph.ts";

/** What lies among tests and is never run as one. */
const SUPPORT = /(?:^|\/)(?:__mocks__|__fixtures__|fixtures?|mocks?|testdata)(?:\/|\.\w+$)/;

const DATA_FOLDER = /(?:^|\/)(?:__fixtures__|testdata|__\w*snapshots__)\//;

const NO_TESTS: readonly never[] = [];

const pathsOf = (files: readonly { path: string }[]): string[] => files.map(({ path }) => path);

/** What the runners' rows can read. */
function testProject(map: ProjectMap, resolver: Resolver, read: (path: string) => string): TestProject {
  const { sources } = resolver.imports.linked;
  const packages = once(() => new Map(map.config.packages.map((each) => [each.file, each])));
  const filesIn = memoized((dir: string) => pathsOf(rowsIn(sources.files, dir)));
  const named = memoized((source: string) => {
    const name = new RegExp(source);
    return memoized((dir: string) => filesIn(dir).filter((file) => name.test(baseOf(file))));
  });
  const above = (path: string, { source }: RegExp): string[] => ancestorsOf(path).flatMap((dir) => named(source)(dir));
  const textOf = (type: Declared): string =>
    read(type.file.path)
      .split("\n")
      .slice(firstLine(type) - 1, type.definition.endLine)
      .join("\n");
  const isConcrete = ({ parent, definition }: Declared): boolean =>
    !parent && definition.kind === "class" && !/\babstract\b/.test(definition.signature);
  const isNamedAsTest = ({ file, definition }: Declared): boolean =>
    /(?:Tests?|IT|Cest)$/.test(definition.name) && resolver.imports.importersOf(file.path).length === 0;
  return {
    has: (path) => sources.byPath.has(path),
    read,
    matching: (pattern) => pathsOf(sources.matching(pattern)),
    above,
    packagesAbove: (path, manifest) => above(path, manifest).flatMap((file) => packages().get(file) ?? []),
    imports: (path) => resolver.imports.edgesOf(path)?.targets ?? [],
    importers: resolver.imports.importersOf,
    testClasses: (path, declaresTest) =>
      (resolver.file(path)?.symbols.filter(isConcrete) ?? [])
        .filter(
          (type) =>
            isNamedAsTest(type) || [...supertypesOf(resolver, type)].some((each) => declaresTest.test(textOf(each))),
        )
        .map((type) => wholeName(type) ?? type.qualified),
  };
}

/** The tests of one version of a project. A file is read only when it is asked about. */
export class Suite {
  readonly project: TestProject;
  readonly #map: ProjectMap;
  readonly #resolver: Resolver;
  readonly #rows: ReadonlyMap<string, Testing | undefined>;
  #texts: { read(path: string): string; lines(path: string): string[] } | undefined;

  /** `rows` are by the id of their language. */
  constructor(map: ProjectMap, resolver: Resolver, rows: ReadonlyMap<string, Testing | undefined>) {
    this.project = testProject(map, resolver, (path) => this.#texts?.read(path) ?? "");
    this.#map = map;
    this.#rows = rows;
    this.#resolver = resolver;
  }

  /** Begins a question. What follows from a file's text is kept for the next one, but the text is not. */
  readWith(readFile: (path: string) => string): void {
    const read = memoized((path: string) => (this.project.has(path) ? readFile(path) : ""));
    this.#texts = { read, lines: memoized((path: string) => read(path).split("\n")) };
  }

  readonly isTestCode = memoized(isTestCode);

  /** The rows of a source file's language. */
  readonly rowsOf = memoized((path: string): Testing | undefined => {
    const found = classify(path);
    return found?.kind.role === "source" ? this.#rows.get(found.language.id) : undefined;
  });

  /** Whether a runner takes a file as a test. */
  readonly isTest = memoized(
    (path: string): boolean => this.project.has(path) && this.rowsOf(path)?.isTest(path, this.project) === true,
  );

  /** The tests in a folder, at any depth. */
  readonly under = memoized((dir: string): string[] =>
    pathsOf(this.#resolver.imports.linked.sources.under(dir)).filter(this.isTest),
  );

  /** How a test is run, by the first runner that takes it. */
  readonly invocationOf = memoized((test: string): (Invocation & { runner: string }) | undefined => {
    for (const { id, invoke } of this.rowsOf(test)?.runners ?? []) {
      const invocation = invoke(test, this.project);
      if (invocation) return { ...invocation, runner: id };
    }
    return undefined;
  });

  /** Returns the function that says whether a test has a word. */
  readonly spelling = memoized((name: string) => {
    const word = new RegExp(`\\b${name}\\b`);
    return memoized((test: string) => word.test(this.project.read(test)));
  });

  /** A definition's lines down to its name, with its attributes and its doc comment. */
  #headOf(symbol: Declared): string {
    const lines = this.#texts?.lines(symbol.file.path) ?? [];
    let first = firstLine(symbol) - 1;
    while (/^\s*\/\/\//.test(lines[first - 1] ?? "")) first--;
    return lines.slice(first, symbol.definition.line).join("\n");
  }

  readonly #alone = memoized((test: string) => [test]);

  #spellsUrl(test: string): boolean {
    const file = this.#resolver.file(test);
    const keepsOne = file && this.#resolver.body(file).signals?.some(({ channel }) => channel === BASE_URL);
    return keepsOne === true || this.#resolver.index.urls(test).length > 0;
  }

  readonly #requesting = memoized((tests: readonly string[]) => tests.filter((test) => this.#spellsUrl(test)));

  readonly #hasRole = memoized((path: string): boolean => this.isTest(path) || this.setUpBy(path).length > 0);

  /**
   * The tests that a node is a part of, or is set up for. What a test's setup file defines runs only for those who use
   * it. What the application's startup only keeps, such as middleware, can run only for a request.
   */
  running(node: Vertex, isRun: (node: Vertex) => boolean): readonly (readonly string[])[] {
    const { path, index } = node;
    if (path === undefined || !this.#hasRole(path)) return NO_TESTS;
    const symbolOf = (): Declared | undefined => this.#resolver.file(path)?.symbols[index ?? -1];
    const own = this.#isInTest(path, symbolOf) ? [this.#alone(path)] : [];
    const prepared = this.setUpBy(path);
    if (prepared.length === 0) return own;
    const isStartup = this.rowsOf(path)?.starts?.(path, this.project) !== undefined;
    if (isStartup) return [isRun(node) ? prepared : this.#requesting(prepared)];
    const symbol = symbolOf();
    return (!symbol || this.#isSetup(symbol)) && isRun(node) ? [...own, prepared] : own;
  }

  /** Whether a symbol of a setup file runs for all its tests. A runner calls what a global setup exports. */
  readonly #isSetup = memoized((symbol: Declared): boolean => {
    const { file, definition } = symbol;
    if (file.head.exports !== undefined && definition.exported) return true;
    return this.rowsOf(file.path)?.isSetup?.test(this.#headOf(symbol)) === true;
  });

  /** Whether some code of a file is a part of a test. In a file that has other code too, only the tests are. */
  #isInTest(path: string, symbolOf: () => Declared | undefined): boolean {
    if (!this.isTest(path)) return false;
    const symbol = this.rowsOf(path)?.isInlineTest && !this.isTestCode(path) && symbolOf();
    return !symbol || this.#isInInlineTest(symbol);
  }

  readonly #isInInlineTest = memoized(
    (symbol: Declared): boolean =>
      this.rowsOf(symbol.file.path)?.isInlineTest?.(symbol.definition, this.#headOf(symbol)) === true ||
      (symbol.parent !== undefined && this.#isInInlineTest(symbol.parent)),
  );

  /** The tests that run after a setup file, if the file is one. */
  readonly setUpBy = memoized((path: string): string[] => {
    const rows = this.rowsOf(path);
    const dir = rows?.setsUp?.(path, this.project) ?? rows?.starts?.(path, this.project);
    return dir === undefined ? [] : this.under(dir).filter((test) => this.rowsOf(test) === rows);
  });

  /** Whether tests can only use a source file by its place, as they do a mock, or a fixture that they read from the disk. */
  isLooseSupport(path: string): boolean {
    if (!SUPPORT.test(path) || !isTestCode(path) || this.isTest(path)) return false;
    return this.setUpBy(path).length === 0 && !this.project.importers(path).some(isTestCode);
  }

  /** Whether a document or a picture lies where tests keep what they read. */
  isData(path: string): boolean {
    return DATA_FOLDER.test(path) || (isTestCode(`${this.folderAround(path)}/`) && !/readme/i.test(path));
  }

  #hasTests(dir: string): boolean {
    return this.#resolver.imports.linked.sources.under(dir).some(({ path }) => this.isTest(path));
  }

  /** The nearest folder around a file that has tests. */
  folderAround(path: string): string | undefined {
    return ancestorsOf(path).find((dir) => this.#hasTests(dir));
  }

  /** The folder of the nearest package around a file that has tests, or else the root. */
  packageAround(path: string): string {
    const packages = new Set(this.#map.config.packages.map(({ file }) => dirOf(file)));
    return ancestorsOf(path).find((dir) => packages.has(dir) && this.#hasTests(dir)) ?? "";
  }
}
