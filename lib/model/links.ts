// What linking works out across files. It is cached with what was read for it, so that an update can reuse it.
import type { Findings, Gap, Tsconfig } from "./project-map.ts";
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
  /** Routes and pages that frameworks take from file names. */
  conventions: Recorded<Evaluated>;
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
