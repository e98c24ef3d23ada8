// How a project's files refer to each other. Each language has a resolver, and the linker puts them together.

import type { Import, ImportedName, PackageEntries } from "./facts.ts";
import type { Gap, Package, Tsconfig } from "./project-map.ts";

/** The import is of something that is not the project's: a package, or a module of the runtime. */
export const EXTERNAL = 0;

/** The import should be of a project file, but there is none. */
export const MISSING = 1;

/** The files that an import means, or why there are none. A package or a namespace may be many files. */
export type Resolution = readonly string[] | typeof EXTERNAL | typeof MISSING;

/** A folder with a manifest. */
export interface Workspace {
  file: string;
  dir: string;
  manifest: Omit<Package, "file">;
  entries: PackageEntries;
}

/** The project's packages. */
export interface Packages {
  all: readonly Workspace[];
  /** The packages that hold a file, nearest first. */
  around(path: string): readonly Workspace[];
  /** The package of this name that a file would import. Every file of one package gets the same answer. */
  named(name: string, from: string): Workspace | undefined;
}

/** The module system of one language. */
export interface ModuleResolver {
  /** With `names`, a package or a namespace is narrowed to the files that declare them. */
  resolve(from: string, specifier: string, names?: readonly ImportedName[]): Resolution;
  /** The module of this name inside a package, where a name that is imported from a package may be one. */
  submodule?(module: string, name: string): string | undefined;
  /** The compiler configurations that it read, for the map, and what it could not read of them. */
  configs?: { rows: Tsconfig[]; gaps: Gap[] };
}

/** The module system of a whole project. */
export interface Modules extends Required<ModuleResolver> {
  packages: Packages;
  /** The id of a file's language. */
  languageOf(file: string): string | undefined;
}

/** What a language needs to know of its frameworks. */
export interface KnownFrameworks {
  /** The id of the framework that an import belongs to, if freshmap reads it. */
  frameworkOf(specifier: string): string | undefined;
  /** The frameworks among a file's imports, read or not. */
  frameworksIn(specifiers: readonly string[]): string[];
  /** The imports without the names that a framework has no use for, and without those that have no other. */
  declaring(imports: readonly Import[]): Import[];
  /** The frameworks that a call of this name may belong to with no import, and what its chain then starts from. */
  calls: ReadonlyMap<string, readonly { id: string; root: RegExp }[]>;
  directives: readonly string[];
  /** Whether a call of something from this import could make a router or a model. */
  builds(specifier: string): boolean;
  /** The methods that mount, configure or start a router. */
  routerMethods: ReadonlySet<string>;
}
