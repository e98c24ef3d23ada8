// What a search can read of a project.

/** What a file is for. A search prefers source, unless its words ask for another kind. */
export type Category = "source" | "data" | "test" | "documentation" | "translation" | "generated";

/** A text file. Each length counts terms: of its text, of the names that it declares, and of its path. */
export interface IndexedFile {
  path: string;
  category: Category;
  textLength: number;
  namesLength: number;
  pathLength: number;
}

/** How often a term occurs in a file's text, in the names that it declares, and in its path. */
export interface Counts {
  text: number;
  names: number;
  path: number;
}

/** One term in one file. */
export interface Posting extends Counts {
  key: number;
  file: IndexedFile;
  /** The file's position in the corpus. */
  at: number;
}

/** The latest commits: the keys of each one's subject, and the files that it changed, as indexes of `paths`. */
export interface History {
  paths: string[];
  /** For each path, its commits, of which the newest count most. */
  activity: number[];
  /** For each path, the number of terms in its commits' subjects. */
  lengths: number[];
  /** How much all the commits changed each area, for two ways to divide a project. */
  areas: Record<"layer" | "folder", [area: string, mass: number][]>;
  commits: [keys: number[], files: number[]][];
}

/** The text files of a project, and its history. */
export interface Corpus {
  /** Sorted by path. It is the same list for as long as no file changes. */
  files: readonly IndexedFile[];
  /** The text files that are too large to be indexed. */
  tooLarge: readonly string[];
  history: History;
  /** The postings of the terms whose keys lie in a range. */
  postings(first: number, last: number): Posting[];
  /** A file's text as it is on disk, or "" if it is gone. */
  read(path: string): string;
}

/** The largest file that is indexed. */
export const MAX_SEARCH_BYTES = 2 * 1024 * 1024;
