// What linking works out across files. It is cached with what was read for it, so that an update can reuse it.
import type { CodeRef, Findings, Gap, Tsconfig } from "./project-map.ts";
import type { Sources } from "./sources.ts";

/** One file's imports. */
export interface Edges {
  targets: string[];
  reexports: string[];
  /** The imports that should lead to a project file and do not. */
  missing: [specifier: string, line: number][];
}

/** The edges of every file that has any. */
export type ImportGraph = ReadonlyMap<string, Edges> & {
  /** Only the files with missing imports, from a graph that would be slow to go through. */
  withMissing?(): [string, Edges][];
};

/** A record of reads as it is stored: their hashes in base64, then the patterns by which files were listed. */
export type Reads = [hashes: string, ...patterns: [source: string, flags: string][]];

/** One place that reads a variable. */
export type EnvRead = [file: string, name: string, line: number, hasDefault: boolean];

/** A result, and what was read to work it out. The resolvers' reads are recorded apart. */
export type Recorded<Result> = Result & { reads: Reads };

/** The parts of one file's program that an evaluation read, and their digest. */
export type PartsRead = [path: string, digest: string, ...parts: number[]];

/** What an evaluation found. Caches of earlier releases lack `parts`, and are never linked from. */
export type Evaluated = Findings & {
  parts: PartsRead[];
  /** The files whose importers it asked for, with the answers. */
  importers?: [file: string, importers: string[]][];
};

/** What the rows of a file that is routed by its name have in common. */
export interface FileRoute {
  framework: string;
  file: string;
  url: string;
  guards?: readonly CodeRef[];
}

/** A file that a framework serves, and which of its exports are served. */
export type Served =
  /** The default one, which draws a page or is handed every request; or each that is named as an HTTP method. */
  | (FileRoute & { as: "page" | "dispatcher" | "methods" })
  /** The one with a name, or else the default one. */
  | (FileRoute & { as: "handler"; method: string; name?: string })
  /** The functions that a directive marks. */
  | (Pick<FileRoute, "framework" | "file"> & { as: "actions" });

/** What frameworks take from the names and facts of files. */
export type Conventions = Evaluated & {
  /** By language, the served files whose rows come from their own facts alone. */
  served: [language: string, served: Served[]][];
  /** What was read for those rows. It is recorded apart from the rest. */
  servedReads: Reads;
};

/** Everything that crosses files. */
export interface Links {
  graph: ImportGraph;
  tsconfig: Tsconfig[];
  gaps: Gap[];
  /** The languages that the project has, and all that their resolvers have read. Everything else depends on these. */
  resolvers: Recorded<{ languages: string[]; gaps: Gap[] }>;
  barrels: [barrel: string, reads: Reads][];
  /** The files that are evaluated, and the gaps for frameworks that are not read. */
  usage: Recorded<{ entries: string[]; gaps: Gap[] }>;
  conventions: Recorded<Conventions>;
  /** Routes and models that code builds. */
  programs: Recorded<Evaluated>;
  /** Absent if there are none. */
  helperReads?: EnvRead[];
}

/** A project and its links, as the last update left them. */
export interface Linked {
  sources: Sources;
  links: Links;
}
