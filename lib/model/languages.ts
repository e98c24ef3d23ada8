// What a path says of a file. The rooms that know no language are handed this.

/** What a file is to its language. */
export type Role = "source" | "manifest" | "data" | "document";

/** What the map needs to know of a language. */
export interface LanguageTraits {
  id: string;
  /** Whether a file only gathers the names of others, even though it re-exports none. */
  isPackageIndex?(path: string): boolean;
}

/** The languages that are read. */
export interface Languages {
  all: readonly LanguageTraits[];
  languageOf(path: string): LanguageTraits | undefined;
  roleOf(path: string): Role | undefined;
  /** Whether a file is parsed. `bytes` is given once the file has been read. */
  hasFacts(path: string, bytes?: Buffer): boolean;
  /** Whether only a file's first line can tell its language. */
  mayBeScript(path: string): boolean;
  /** Whether the evaluator can run a file. */
  hasProgram(path: string): boolean;
  /** Whether a file is a part of a copy of a dependency. A folder named `vendor` is not enough: shops have vendors too. */
  isVendored(path: string): boolean;
  /** Whether the file's own name marks it as a test. */
  hasTestName(path: string): boolean;
  /** Whether a file is test code, by its name or its folder. */
  isTestCode(path: string): boolean;
  /** The libraries that the overview names, if a project depends on them. */
  libraries(): string[];
}
