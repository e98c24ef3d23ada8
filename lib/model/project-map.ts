// The resolved map, from which every format is drawn and every query answered.

/** What kind of declaration a type is. */
export type TypeKind = "interface" | "type" | "enum" | "class";

/** What kind of declaration a symbol is. */
export type SymbolKind = "function" | "constant" | "variable";

/** Where something is declared. */
export interface Site {
  file: string;
  line: number;
}

/** An exported type, symbol or component. */
export interface Declaration<Kind> extends Site {
  name: string;
  kind: Kind;
}

/** A request handler. `method` is `ALL` if it takes every one; a `?` in `url` stands for what is not known. */
export interface Route extends Site {
  method: string;
  url: string;
  framework: string;
}

/** A page of a file-based router. */
export interface Page {
  url: string;
  file: string;
  framework: string;
}

/** A database model. `fields` names every column and relation, in the order declared. */
export interface Model extends Site {
  name: string;
  framework: string;
  /** The table or collection, where the source names it. */
  table: string | null;
  fields: string[];
  columns: { name: string; type: string }[];
  relations: { name: string; model: string; many: boolean }[];
}

/** An environment variable. `has_default` is true if any read gives one. */
export interface EnvVariable {
  name: string;
  has_default: boolean;
  files: string[];
  reads: (Site & { has_default: boolean })[];
}

/** Something that could not be read, parsed or resolved. */
export interface Gap {
  file: string;
  line: number | null;
  reason: string;
}

/** A package.json or pyproject.toml. */
export interface Package {
  file: string;
  name: string | null;
  description: string | null;
  scripts: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
  peerDependencies: Record<string, string>;
}

/** A tsconfig, with what it extends applied. `aliases` are its `paths`, their targets relative to the root. */
export interface Tsconfig {
  file: string;
  extends: string[];
  compilerOptions: Record<string, unknown>;
  aliases: Record<string, string[]>;
}

/** The map. Every list has a fixed order, and nothing in it depends on where or when it was made, but `recent_files`. */
export interface ProjectMap {
  files: string[];
  routes: Route[];
  pages: Page[];
  models: Model[];
  types: Declaration<TypeKind>[];
  components: (Site & { name: string })[];
  symbols: Declaration<SymbolKind>[];
  env: EnvVariable[];
  /**
   * `targets` are the project files that a file imports, with the files that declare the names it takes from barrels.
   * `reexports` are those whose names it passes on.
   */
  imports: { file: string; targets: string[]; reexports: string[] }[];
  /** The imported files, barrels aside, by how many files other than tests import them. */
  ranking: { file: string; importers: number }[];
  config: { packages: Package[]; tsconfig: Tsconfig[] };
  gaps: Gap[];
  recent_files: string[];
}

/** What the frameworks' readers find. */
export interface Findings {
  routes: Route[];
  pages: Page[];
  models: Model[];
  gaps: Gap[];
}
