// What is known about one file from its path and bytes alone. Facts are cached by the file's hash.

import type { Program } from "./program.ts";
import type { Model, Package, SymbolKind, TypeKind } from "./project-map.ts";

/** What package.json says about resolving imports into and inside its package. */
export interface PackageEntries {
  /** Subpath pattern, such as `.` or `./icons/*`, and its targets under every condition. */
  exports: [pattern: string, targets: string[]][];
  imports: [pattern: string, targets: string[]][];
  /** The commands that it installs. */
  bins?: [name: string, target: string][];
}

/** One tsconfig.json or jsconfig.json, before `extends` is applied. */
export interface TsconfigFacts {
  extends: string[];
  references: string[];
  compilerOptions: Record<string, unknown>;
  files?: string[];
  include?: string[];
  exclude?: string[];
}

/** A pattern with at most one `*`, and the paths that it stands for. With no paths, they are not known. */
export type Alias = [pattern: string, targets: string[]];

/** The folders, files or globs from which a build tool imports whatever the code uses by name. */
export interface AutoImports {
  names?: string[];
  /** For code that runs on the server. */
  server?: string[];
  components?: [dir: string, prefix: string, namedByPath: boolean][];
  /** The folder of the app's code, and the other apps that it extends. */
  source?: string | undefined;
  layers?: string[];
}

/** How a build tool resolves imports. A path that starts with `/` is from the root, any other from where the tool runs. */
export interface BuildConfig {
  aliases?: Alias[];
  /** The names by which the whole project can import this folder's files. */
  published?: Alias[];
  /** Folders in which bare names are looked up. */
  roots?: string[];
  autoImports?: AutoImports[];
}

/** A call such as `required("PORT")`. It reads that variable if the function turns out to be a helper. */
export type NamingCall = [callee: string, variable: string, line: number, hasDefault: boolean];

/** A document's heading, whose depth is from 1 to 6. */
export type Heading = [text: string, depth: number, line: number];

/** A document's link to a path, or with `wiki` to a name. */
export type Link = [target: string, line: number, kind?: "wiki"];

/** The facts that every update reads: they are small. */
export interface Outline {
  types?: [name: string, kind: TypeKind, line: number][];
  components?: [name: string, line: number][];
  symbols?: [name: string, kind: SymbolKind, line: number][];
  /** The whole names that it declares, in a language that finds names by package or namespace. */
  declares?: string[];
  /** What it says about where other files find their names, as a C# global using or a Rust `mod` does. */
  scopes?: string[];
  env?: [name: string, line: number, hasDefault: boolean][];
  /** The functions that read the variable which their first argument names. */
  envHelpers?: string[];
  namingCalls?: NamingCall[];
  models?: Omit<Model, "file">[];
  gaps?: [line: number | null, reason: string][];
  package?: Omit<Package, "file">;
  /** Dependencies that are listed apart from the manifest `of`, which need not exist. Only others may need the `indirect` ones. */
  requirements?: Pick<Package, "dependencies" | "devDependencies"> & { of: string; indirect?: string[] };
  entries?: PackageEntries;
  tsconfig?: TsconfigFacts;
  document?: { title?: string; summary?: string; headings?: Heading[]; links?: Link[] };
  build?: BuildConfig | undefined;
  /** For a script with no extension, its path with the one that its first line implies. */
  parsedAs?: string;
  /** The server and database frameworks that the file imports. */
  frameworks?: string[];
  /** The directives that a framework reads, each with its function's name, or "" for the whole file. */
  directives?: [directive: string, name: string, line: number][];
  /** It makes calls that could add a route to a router from elsewhere. */
  routing?: true;
  /** Loading it only defines functions and literals, so evaluation need not start in it. */
  declaresOnly?: true;
}

/** An imported name, with its local name if that differs. `*` is the whole module. */
export type ImportedName = string | [imported: string, local: string];

/** Both names, also where they are the same. */
export function namePair(name: ImportedName): [imported: string, local: string] {
  return typeof name === "string" ? [name, name] : name;
}

/** An import. A `type` one is erased before the code runs; an `inline` one, such as a `require`, binds no names. */
export type Import = [specifier: string, line: number, names: ImportedName[], kind?: "type" | "inline"];

/** What some imports are from. */
export function specifiersOf(imports: readonly Import[]): string[] {
  return imports.map(([specifier]) => specifier);
}

/** An exported name: a binding of this file, or with a specifier, a name of another (`*` for all of it). */
export type Export = [name: string, line: number, local: string, specifier?: string];

/** The facts that only the linker reads, and only for the files it needs. */
export interface Wiring {
  imports?: Import[];
  exports?: Export[];
  /** The specifiers of `export *`. */
  stars?: [specifier: string, line: number][];
  /** The calls around an exported function, outermost first, as in `export const GET = withUser(…)`. */
  wrappers?: [local: string, wrapper: string, line: number][];
  /** The HTTP methods that its default export picks, if it refuses all others. */
  methods?: string[] | undefined;
}

/** All of a file's facts. */
export interface Facts {
  outline: Outline;
  wiring: Wiring;
  /** A file of settings and a likely entry file give it with their facts, to save a parse. It is never stored with them. */
  program?: Program;
}

/** Adds the program to the facts of a file in which evaluation is likely to start. */
export function withProgramIfEntry(facts: Facts, lower: () => Program): Facts {
  if (facts.outline.declaresOnly || !(facts.outline.routing || facts.outline.frameworks)) return facts;
  try {
    return { ...facts, program: lower() };
  } catch {
    // The facts still hold. The failure becomes a gap if the evaluator asks for the program.
    return facts;
  }
}

/** The facts of a file that could not be understood. */
export function gapFacts(reason: string, line: number | null = null): Facts {
  return { outline: { gaps: [[line, reason]] }, wiring: {} };
}

/** The reason for a file that overflows the parser's stack or ours. Which of the two it is depends on the runtime. */
export const TOO_DEEP = "not parsed: too deeply nested for the parser";

/** The object without its empty lists, which keeps the cache small. */
export function compact<Shape extends object>(shape: Shape): Shape {
  const kept: Partial<Shape> = {};
  for (const key in shape) {
    const value = shape[key];
    if (value !== undefined && (value as { length?: number }).length !== 0) kept[key] = value;
  }
  return kept as Shape;
}
