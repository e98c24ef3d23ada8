// The first stage of a search: scores every file that has one of the words, from the index alone.
import type { Corpus, IndexedFile } from "../../update/index/search/corpus.ts";
import { keyOf, similarKeys } from "../../update/index/search/terms.ts";
import { rarity, saturation } from "./bm25.ts";
import type { Words } from "./words.ts";

/** A file's BM25 in each field. `similar` counts terms that start alike, and `identifiers` whole identifiers. */
export interface Candidate {
  file: IndexedFile;
  text: number;
  similar: number;
  names: number;
  path: number;
  similarPath: number;
  identifiers: number;
  /** How many of the terms its text has. */
  termCount: number;
}

/** The candidates, and how rare each term is. A term that no file has is the rarest. */
export interface Candidates {
  candidates: Candidate[];
  rarities: Map<string, number>;
}

/** A candidate that has scored nothing yet. */
export function blankCandidate(file: IndexedFile): Candidate {
  return { file, text: 0, similar: 0, names: 0, path: 0, similarPath: 0, identifiers: 0, termCount: 0 };
}

/** Finds and scores the candidates. */
export function findCandidates({ files, postings }: Corpus, words: Words): Candidates {
  const found = new Map<IndexedFile, Candidate>();
  const rarities = new Map<string, number>();
  const averageOf = (length: `${"text" | "names" | "path"}Length`): number => {
    const having = files.filter((file) => file[length] > 0 && file.category !== "generated");
    return having.reduce((sum, file) => sum + file[length], 0) / having.length || 1;
  };
  const average = {
    textLength: averageOf("textLength"),
    namesLength: averageOf("namesLength"),
    pathLength: averageOf("pathLength"),
  };

  /** Adds one term's BM25 to a field of the files that have it. */
  const add = (
    field: Exclude<keyof Candidate, "file">,
    length: keyof typeof average,
    counts: [IndexedFile, number][],
  ): void => {
    const having = counts.filter(([, count]) => count > 0);
    const weight = rarity(having.length, files.length);
    for (const [file, count] of having) {
      const candidate = found.get(file) ?? blankCandidate(file);
      candidate[field] +=
        weight * saturation(count, file[length] / average[length], length === "textLength" ? 0.8 : 0.5);
      if (field === "text") candidate.termCount++;
      found.set(file, candidate);
    }
  };

  for (const term of words.terms) {
    const key = keyOf(term);
    const similar = postings(...similarKeys(term));
    const exact = similar.filter((posting) => posting.key === key);
    const similarCounts = new Map<IndexedFile, number>();
    for (const { file, text } of similar) similarCounts.set(file, (similarCounts.get(file) ?? 0) + text);
    add("similar", "textLength", [...similarCounts]);
    add(
      "similarPath",
      "pathLength",
      [...new Set(similar.filter(({ path }) => path > 0).map(({ file }) => file))].map((file) => [file, 1]),
    );
    for (const field of ["text", "names", "path"] as const)
      add(
        field,
        `${field}Length`,
        exact.map((posting) => [posting.file, posting[field]]),
      );
    rarities.set(term, rarity(exact.length, files.length));
  }
  for (const key of words.identifiers.map(keyOf)) {
    const exact = postings(key, key);
    add(
      "identifiers",
      "textLength",
      exact.map(({ file, text }) => [file, text]),
    );
    add(
      "names",
      "namesLength",
      exact.map(({ file, names }) => [file, names]),
    );
  }
  return { candidates: [...found.values()], rarities };
}
