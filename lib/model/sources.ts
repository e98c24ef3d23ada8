// The linker's view of a project: every file's cached facts, and nothing else.

import { rowsUnder } from "../base/files/paths.ts";
import { memoized } from "../base/memoized.ts";
import type { Export, Import, Outline, Wiring } from "./facts.ts";
import type { Languages, LanguageTraits } from "./languages.ts";

/** One file's facts. `wiring` stays JSON text until something needs it. */
export interface SourceFile {
  path: string;
  /** Identifies its bytes. Whatever reads this is invalidated by every edit of the file. */
  hash: string;
  outline: Outline;
  wiring: string;
}

/** What a module imports and exports, with 0 for every line. An edit inside a function leaves it the same. */
export type Surface = Pick<Wiring, "imports" | "exports" | "stars">;

/**
 * All files of a project. The linker records what is read from here, and works a result out again when any of that
 * changes. So ask for no more than is needed, and keep nothing from one `Sources` for use with another.
 */
export interface Sources {
  /** What it says depends on a path alone, so no read of it is recorded. */
  languages: Languages;
  /** Sorted by path, as are the narrower listings. Whatever reads this is invalidated by every new file. */
  readonly files: readonly SourceFile[];
  byPath: Pick<ReadonlyMap<string, SourceFile>, "get" | "has">;
  /** The files in a folder, at any depth. */
  under(dir: string): readonly SourceFile[];
  /** The files whose path matches a pattern, which has neither the flag `g` nor `y`. */
  matching(pattern: RegExp): readonly SourceFile[];
  /** The files whose outline has any of these fields. */
  having(...fields: (keyof Outline)[]): readonly SourceFile[];
  wiringOf(path: string): Wiring;
  surfaceOf(path: string): Surface;
}

function withoutLines({ imports, exports, stars }: Wiring): Surface {
  return {
    ...(imports && { imports: imports.map((entry) => entry.with(1, 0) as Import) }),
    ...(exports && { exports: exports.map((entry) => entry.with(1, 0) as Export) }),
    ...(stars && { stars: stars.map(([specifier]) => [specifier, 0]) }),
  };
}

/** Indexes sorted files. */
export function sourcesOf(files: readonly SourceFile[], languages: Languages): Sources {
  const byPath = new Map<string, SourceFile>();
  for (const file of files) byPath.set(file.path, file);
  const wiringOf = memoized((path: string) => JSON.parse(byPath.get(path)?.wiring ?? "{}") as Wiring);
  const named = (path: string): string => byPath.get(path)?.outline.parsedAs ?? path;
  return {
    languages: {
      ...languages,
      languageOf: memoized((path: string) => languages.languageOf(named(path))),
      isTestCode: memoized(languages.isTestCode),
      roleOf: (path) => languages.roleOf(named(path)),
      hasProgram: memoized((path: string) => languages.hasProgram(named(path))),
    },
    files,
    byPath,
    under: (dir) => rowsUnder(files, dir),
    matching: (pattern) => files.filter(({ path }) => pattern.test(path)),
    having: (...fields) => files.filter(({ outline }) => fields.some((field) => outline[field] !== undefined)),
    wiringOf,
    surfaceOf: memoized((path: string) => withoutLines(wiringOf(path))),
  };
}

/** The languages that a project has a file in. */
export function languagesOf({ files, languages }: Sources): LanguageTraits[] {
  const present = new Set(files.map(({ path }) => languages.languageOf(path)));
  return languages.all.filter((language) => present.has(language));
}
