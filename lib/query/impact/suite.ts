// A project's tests, by the rows of its languages: which files they are, and what runners load for them.
import { ancestorsOf, baseOf, dirOf, isWithin } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import { BASE_URL } from "../../model/dispatch.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import type { Testing, TestProject } from "../../model/runners.ts";
import { supertypesOf } from "../symbols/members.ts";
import type { Resolver } from "../symbols/resolver.ts";
import { type Declared, firstLine, wholeName } from "../symbols/table.ts";
import { type Code, pathOf } from "./walk.ts";

/** What lies among tests and is never run as one. */
const SUPPORT = /(?:^|\/)(?:__mocks__|__fixtures__|fixtures?|mocks?|testdata)(?:\/|\.\w+$)/;

const DATA_FOLDER = /(?:^|\/)(?:__fixtures__|testdata|__\w*snapshots__)\//;

/** What the runners' rows can read. */
function testProject(
  { files, config }: ProjectMap,
  resolver: Resolver,
  readFile: (path: string) => string,
): TestProject {
  const known = new Set(files);
  const byFolder = Map.groupBy(files, dirOf);
  const packages = new Map(config.packages.map((each) => [each.file, each]));
  const read = memoized((path: string) => (known.has(path) ? readFile(path) : ""));
  const named = memoized((source: string) => {
    const name = new RegExp(source);
    return memoized((dir: string) => byFolder.get(dir)?.filter((file) => name.test(baseOf(file))) ?? []);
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
    has: (path) => known.has(path),
    read,
    matching: (pattern) => files.filter((file) => pattern.test(file)),
    above,
    packagesAbove: (path, manifest) => above(path, manifest).flatMap((file) => packages.get(file) ?? []),
    imports: (path) => resolver.imports.graph.get(path)?.targets ?? [],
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

/** The tests of a project. A file is read only when it is asked about. */
export class Suite {
  readonly project: TestProject;
  readonly #files: readonly string[];
  readonly #resolver: Resolver;
  readonly #packages: ReadonlySet<string>;
  readonly #rows: ReadonlyMap<string, Testing | undefined>;

  /** `rows` are by the id of their language. */
  constructor(
    map: ProjectMap,
    resolver: Resolver,
    read: (path: string) => string,
    rows: ReadonlyMap<string, Testing | undefined>,
  ) {
    this.project = testProject(map, resolver, read);
    this.#files = map.files;
    this.#packages = new Set(map.config.packages.map(({ file }) => dirOf(file)));
    this.#rows = rows;
    this.#resolver = resolver;
  }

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
    this.#files.filter((file) => isWithin(dir, file) && this.isTest(file)),
  );

  readonly #lines = memoized((path: string) => this.project.read(path).split("\n"));

  /** A definition's lines down to its name, with its attributes and its doc comment. */
  #headOf(symbol: Declared): string {
    const lines = this.#lines(symbol.file.path);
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

  /**
   * The tests that some code is a part of, or is set up for. What a test's setup file defines runs only for those who use
   * it. What the application's startup only keeps, such as middleware, can run only for a request.
   */
  running(code: Code, isRun: boolean): (readonly string[])[] {
    const [path, test] = [pathOf(code), this.#testOf(code)];
    const own = test === undefined ? [] : [this.#alone(test)];
    const prepared = this.setUpBy(path);
    if (prepared.length === 0) return own;
    const isStartup = this.rowsOf(path)?.starts?.(path, this.project) !== undefined;
    if (isStartup) return [isRun ? prepared : this.#requesting(prepared)];
    // A runner calls what a global setup exports.
    const isSetup =
      typeof code === "string" ||
      (code.file.head.exports !== undefined && code.definition.exported) ||
      this.rowsOf(path)?.isSetup?.test(this.#headOf(code));
    return isSetup && isRun ? [...own, prepared] : own;
  }

  /** The test file that some code is a part of. In a file that has other code too, only the tests are. */
  #testOf(code: Code): string | undefined {
    const path = pathOf(code);
    if (!this.isTest(path)) return undefined;
    const isInlineTest = this.rowsOf(path)?.isInlineTest;
    if (!isInlineTest || isTestCode(path) || typeof code === "string") return path;
    for (let each: Declared | undefined = code; each; each = each.parent)
      if (isInlineTest(each.definition, this.#headOf(each))) return path;
    return undefined;
  }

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
    return this.#files.some((file) => isWithin(dir, file) && this.isTest(file));
  }

  /** The nearest folder around a file that has tests. */
  folderAround(path: string): string | undefined {
    return ancestorsOf(path).find((dir) => this.#hasTests(dir));
  }

  /** The folder of the nearest package around a file that has tests, or else the root. */
  packageAround(path: string): string {
    return ancestorsOf(path).find((dir) => this.#packages.has(dir) && this.#hasTests(dir)) ?? "";
  }
}
