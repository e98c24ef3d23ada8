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

/**
 * A function that a route or an entry point runs. With `defined`, the place is where the function starts. Without it,
 * the place is where the code names it, and `name` is that name as written there, such as `users.list`.
 */
export interface CodeRef extends Site {
  name: string;
  defined?: true;
  /** For a guard that is `defined`: where it is put before the route. */
  applied_at?: Site;
}

/** The code behind a route, a page or an entry point. */
export interface Handled {
  handled_by?: CodeRef;
  /** The middleware, decorators and dependencies that run before the handler, outermost first. */
  guarded_by?: CodeRef[];
}

/** A handler and its guards, each once, with what is missing left out. */
export function handled(handler: CodeRef | undefined, guards: readonly CodeRef[] = []): Handled {
  const distinct = new Map(
    guards.map((guard) => [`${guard.line} ${guard.applied_at?.line} ${guard.name} ${guard.file}`, guard]),
  );
  return { ...(handler && { handled_by: handler }), ...(guards.length > 0 && { guarded_by: [...distinct.values()] }) };
}

/** A request handler. `method` is `ALL` if it takes every one; a `?` in `url` stands for what is not known. */
export interface Route extends Site, Handled {
  method: string;
  url: string;
  /** It also answers every path under `url`. */
  subtree?: true;
  /** The name by which code asks the framework for its URL, without any namespace. */
  name?: string;
  framework: string;
  /** Only where the routes are evaluated again to explain them. It is never stored. */
  parts?: UrlPart[];
}

/** A piece of a URL, at the mount or the declaration that adds it. */
export interface UrlPart extends Site {
  text: string;
  /** The calls that led there, and where its router was made. They may have added to the text. */
  via: Site[];
}

/** A page, by its file's name or from a client's router. */
export interface Page extends Handled {
  url: string;
  file: string;
  framework: string;
}

/** A way into the code other than a URL. */
export interface EntryPoint extends Site, Handled {
  kind: "procedure" | "action" | "resolver" | "job" | "consumer" | "command";
  name: string;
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
  /** `key` says, where the declaration does, that the key is in the `target` model or a `join` table, or that the relation only goes `through` others. */
  relations: { name: string; model: string; many: boolean; key?: "target" | "join" | "through" }[];
}

/** An environment variable. `has_default` is true if any read gives one. */
export interface EnvVariable {
  name: string;
  has_default: boolean;
  files: string[];
  reads: (Site & { has_default: boolean })[];
}

/** A file of prose. `links` are the project's files that it links to. */
export interface Document {
  file: string;
  title: string | null;
  /** A README's first sentence. */
  summary?: string;
  headings: { name: string; depth: number; line: number }[];
  links: string[];
}

/** Something that could not be read, parsed or resolved. */
export interface Gap {
  file: string;
  line: number | null;
  reason: string;
  /** Set if a whole language or framework is not read, so that any answer may be incomplete. `files` counts its files. */
  unread?: { kind: "language" | "framework"; name: string; files?: number };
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
  entry_points: EntryPoint[];
  models: Model[];
  types: Declaration<TypeKind>[];
  components: (Site & { name: string })[];
  symbols: Declaration<SymbolKind>[];
  env: EnvVariable[];
  documents: Document[];
  /**
   * `targets` are the project files that a file imports, with the files that declare the names it takes from barrels.
   * `reexports` are those whose names it passes on. A document's targets are what it links to, other than source.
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
  entry_points: EntryPoint[];
  models: Model[];
  gaps: Gap[];
}

/** Findings with nothing in them yet. */
export function noFindings(): Findings {
  return { routes: [], pages: [], entry_points: [], models: [], gaps: [] };
}
