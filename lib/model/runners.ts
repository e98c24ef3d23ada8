// How a language's tests are recognised and run. Each language gives its rows, and query/impact applies them.
import type { Package } from "./project-map.ts";
import type { Definition } from "./symbols.ts";

/** What a runner's row can read of a project. */
export interface TestProject {
  has(path: string): boolean;
  /** A file's text, or "" if the project has no such file. */
  read(path: string): string;
  /** The files whose path matches. */
  matching(pattern: RegExp): readonly string[];
  /** The files with such a name in the folders above a path, nearest first. */
  above(path: string, name: RegExp): string[];
  /** The packages above a path whose manifest has such a name, nearest first. */
  packagesAbove(path: string, manifest: RegExp): Package[];
  /** The project's files that a file imports, and those that import it. */
  imports(path: string): readonly string[];
  importers(path: string): readonly string[];
  /**
   * The whole dotted names of a file's top-level classes that are not abstract, and declare or inherit a test. One with a
   * test's name that nothing imports counts too, since it may inherit its tests from a library.
   */
  testClasses(path: string, declaresTest: RegExp): string[];
}

/** How one test file is run. Files with the same `cwd` and `argv` share a command. */
export interface Invocation {
  /** A folder of the project. */
  cwd: string;
  argv: string[];
  /** What picks the file's tests: its path, its package or its classes. */
  selectors: string[];
  /** The arguments for the selectors of all such files, if those are not the selectors themselves. */
  select?(selectors: string[]): string[];
}

/** A test runner. */
export interface Runner {
  id: string;
  /** Returns undefined if the test is not this runner's. */
  invoke(test: string, project: TestProject): Invocation | undefined;
}

/** One language's tests. */
export interface Testing {
  /** Whether a runner takes a file as a test. A support file or an abstract class is none. */
  isTest(path: string, project: TestProject): boolean;
  /** Where tests lie among other code: whether a definition is one or holds only tests. `head` has its attributes and its doc comment. */
  isInlineTest?(definition: Definition, head: string): boolean;
  /** The folder whose tests all load a file, though none imports it. */
  setsUp?(path: string, project: TestProject): string | undefined;
  /** In such a file, the heads of the definitions that run for all those tests. */
  isSetup?: RegExp;
  /** The folder of the application that runs a file whenever it starts, and so for all its tests. */
  starts?(path: string, project: TestProject): string | undefined;
  /** The source files that a tool reads as its settings, so that any test of their package may depend on them. */
  settings?: RegExp;
  /** The first that takes a test runs it. */
  runners: readonly Runner[];
}

/** A command that runs some tests. `cwd` is relative to the project's root. */
export interface TestCommand {
  runner: string;
  cwd: string;
  argv: string[];
}
