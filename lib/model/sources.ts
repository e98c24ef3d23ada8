// The linker's view of a project: every file's cached facts, and nothing else.

import { childOf, differingRows, rowAt, rowsIn, rowsUnder, withChanges } from "../base/files/paths.ts";
import { append } from "../base/lists.ts";
import { memoized, once } from "../base/memoized.ts";
import type { Export, Import, ImportedName, Outline, Wiring } from "./facts.ts";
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

/** An import, with the first name that it takes. */
export type Binding = [specifier: string, name: ImportedName | undefined];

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
  /** Whether a folder has a file, or one with an extension. Only the first or the last such file changes that. */
  holds(dir: string, extension?: string): "directly" | "deeper" | undefined;
  /** The names in a folder that are files with an extension, or folders that hold one. */
  namesIn(dir: string, extension: string): readonly string[];
  /** The files whose path matches a pattern, which has neither the flag `g` nor `y`. */
  matching(pattern: RegExp): readonly SourceFile[];
  /** The files whose outline has any of these fields. */
  having(...fields: (keyof Outline)[]): readonly SourceFile[];
  /** The files that declare each whole name which ends in the same word as this one. */
  namesakes(name: string): ReadonlyMap<string, readonly string[]>;
  /** The files that declare a whole name which starts so. The start ends in a separator. */
  declaringWithin(start: string): readonly string[];
  wiringOf(path: string): Wiring;
  surfaceOf(path: string): Surface;
  /** The imports that decide what a file's other names mean. A resolver reads only the asking file's. */
  bindingsOf(path: string): readonly Binding[];
  /** The exports of a file's surface that have a name. */
  exportsNamed(path: string, name: string): readonly Export[];
}

/** What stands between the words of a whole name, in any language. */
export const SEPARATOR = /[.:\\]/g;

/** A whole name after its last separator. */
export function lastWord(name: string): string {
  return name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf(":"), name.lastIndexOf("\\")) + 1);
}

const NO_NAMESAKES: ReadonlyMap<string, string[]> = new Map();

function byLastWord(files: readonly SourceFile[]): Map<string, Map<string, string[]>> {
  const table = new Map<string, Map<string, string[]>>();
  const namesOf = memoized((_: string) => new Map<string, string[]>(), table);
  for (const { path, outline } of files)
    for (const name of outline.declares ?? []) append(namesOf(lastWord(name)), name, path);
  return table;
}

function withoutLines({ imports, exports, stars }: Wiring): Surface {
  return {
    ...(imports && { imports: imports.map((entry) => entry.with(1, 0) as Import) }),
    ...(exports && { exports: exports.map((entry) => entry.with(1, 0) as Export) }),
    ...(stars && { stars: stars.map(([specifier]) => [specifier, 0]) }),
  };
}

/** A table by path pays off once more than this share of the files have been looked up. */
const SEARCHED_SHARE = 1 / 16;

function finder(files: readonly SourceFile[]): Sources["byPath"] {
  const table = once(() => {
    const byPath = new Map<string, SourceFile>();
    for (const file of files) byPath.set(file.path, file);
    return byPath;
  });
  let searches = Math.floor(files.length * SEARCHED_SHARE);
  const get = (path: string): SourceFile | undefined => (searches-- > 0 ? rowAt(files, path) : table().get(path));
  return { get, has: (path) => get(path) !== undefined };
}

/** The listings that have been made of each version of a project, by what was asked for. */
const listings = new WeakMap<Sources, Map<string, readonly SourceFile[]>>();

/** Indexes sorted files. The listings of an `earlier` version are reused, so that only the files that differ are tested. */
export function sourcesOf(files: readonly SourceFile[], languages: Languages, earlier?: Sources): Sources {
  const byPath = finder(files);
  // A copy, since `earlier` may go on to make listings that the difference below was not worked out for.
  const [made, inherited] = [new Map<string, readonly SourceFile[]>(), new Map(earlier && listings.get(earlier))];
  const changes = earlier && inherited.size > 0 ? differingRows(earlier.files, files) : [];
  const listing = (key: string, test: (file: SourceFile) => boolean): readonly SourceFile[] => {
    const kept = made.has(key) ? undefined : inherited.get(key);
    const updated =
      kept &&
      withChanges(
        kept,
        changes.map(({ path, now }) => ({ path, now: now && test(now) ? now : undefined })),
      );
    const list = made.get(key) ?? updated ?? files.filter(test);
    made.set(key, list);
    return list;
  };
  const wiringOf = memoized((path: string) => JSON.parse(byPath.get(path)?.wiring ?? "{}") as Wiring);
  const surfaceOf = memoized((path: string) => withoutLines(wiringOf(path)));
  const exportsOf = memoized((path: string) => Map.groupBy(surfaceOf(path).exports ?? [], ([name]) => name));
  const declared = once(() => byLastWord(sources.having("declares")));
  const holders = memoized((extension: string) =>
    memoized((dir: string) => {
      const fits = ({ path }: SourceFile): boolean => path.endsWith(extension);
      return rowsUnder(files, dir).some(fits) ? (rowsIn(files, dir).some(fits) ? "directly" : "deeper") : undefined;
    }),
  );
  const named = (path: string): string => byPath.get(path)?.outline.parsedAs ?? path;
  const sources: Sources = {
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
    holds: (dir, extension = "") => holders(extension)(dir),
    namesIn(dir, extension) {
      const start = childOf(dir, "").length;
      const fitting = rowsUnder(files, dir).filter(({ path }) => path.endsWith(extension));
      return [...new Set(fitting.map(({ path }) => path.slice(start).split("/", 1)[0] ?? ""))];
    },
    matching: (pattern) => listing(String(pattern), ({ path }) => pattern.test(path)),
    having: (...fields) =>
      listing(fields.join(), ({ outline }) => {
        for (let at = 0; at < fields.length; at++) if (outline[fields[at] as keyof Outline] !== undefined) return true;
        return false;
      }),
    namesakes: (name) => declared().get(lastWord(name)) ?? NO_NAMESAKES,
    declaringWithin: memoized((start: string) =>
      sources
        .having("declares")
        .flatMap(({ path, outline }) => (outline.declares?.some((name) => name.startsWith(start)) ? path : [])),
    ),
    wiringOf,
    surfaceOf,
    bindingsOf: (path) =>
      (wiringOf(path).imports ?? []).flatMap(([specifier, , [name]]) =>
        specifier !== "" || name === "*" ? [[specifier, name]] : [],
      ),
    exportsNamed: (path, name) => exportsOf(path).get(name) ?? [],
  };
  listings.set(sources, made);
  return sources;
}

/** The languages that a project has a file in. */
export function languagesOf({ files, languages }: Sources): LanguageTraits[] {
  const present = new Set(files.map(({ path }) => languages.languageOf(path)));
  return languages.all.filter((language) => present.has(language));
}
