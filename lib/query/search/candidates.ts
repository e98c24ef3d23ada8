// The first stage of a search: scores every file that has one of the words, from the index alone.
import { weaklyMemoized } from "../../base/memoized.ts";
import type { Corpus, Counts, IndexedFile, Posting } from "../index/search/corpus.ts";
import { keyOf, similarKeys, termsOfWord } from "../index/search/terms.ts";
import { rarity, saturation } from "./bm25.ts";
import type { TermWeigher } from "./feedback.ts";
import type { Words } from "./words.ts";

/** A file's BM25 in each field. `similar` and `path` count terms that start alike too, and `identifiers` whole identifiers. */
export interface Candidate {
  file: IndexedFile;
  text: number;
  similar: number;
  names: number;
  path: number;
  identifiers: number;
  /** The share of the label's terms that its path has. */
  label: number;
  /** Its share of the words: 1 for one that only it has. */
  rareWords: number;
  /** How many of the terms its text has. */
  termCount: number;
}

/** The candidates, and how rare each term is. A term that no file has is the rarest. */
export interface Candidates {
  /** By their files' positions in the corpus. */
  candidates: (Candidate | undefined)[];
  rarities: Map<string, number>;
}

type Signal = Exclude<keyof Candidate, "file">;
type Length = `${keyof Counts}Length`;

/** A candidate that has scored nothing yet. */
export function blankCandidate(file: IndexedFile): Candidate {
  return { file, text: 0, similar: 0, names: 0, path: 0, identifiers: 0, label: 0, rareWords: 0, termCount: 0 };
}

/** The average length of each field, among the files that have it and that people wrote. */
const averagesOf = weaklyMemoized((files: readonly IndexedFile[]): Record<Length, number> => {
  const averageOf = (length: Length): number => {
    let [sum, having] = [0, 0];
    for (const file of files) {
      if (file[length] === 0 || file.category === "generated") continue;
      sum += file[length];
      having++;
    }
    return sum / having || 1;
  };
  return {
    textLength: averageOf("textLength"),
    namesLength: averageOf("namesLength"),
    pathLength: averageOf("pathLength"),
  };
});

/** One posting for each file, with the counts of all its terms. */
function merged(postings: readonly Posting[], fileCount: number): Posting[] {
  const [each, places] = [[] as Posting[], new Int32Array(fileCount)];
  for (const posting of postings) {
    const place = places[posting.at] ?? 0;
    const other = place > 0 && each[place - 1];
    if (other) each[place - 1] = { ...other, text: other.text + posting.text, path: other.path | posting.path };
    else places[posting.at] = each.push(posting);
  }
  return each;
}

/** Finds and scores the candidates. */
export function findCandidates({ files, postings }: Corpus, words: Words, weightOf: TermWeigher): Candidates {
  const found = new Array<Candidate | undefined>(files.length).fill(undefined);
  const rarities = new Map<string, number>();
  const average = averagesOf(files);

  /** Adds the BM25 of one term in one field to a signal. The history is asked about `term`, if it is given. */
  const add = (signal: Signal, field: keyof Counts, all: readonly Posting[], term?: string): void => {
    const having = all.filter((posting) => posting[field] > 0);
    const weight =
      term === undefined || field === "names"
        ? rarity(having.length, files.length)
        : weightOf(
            term,
            field,
            having.map(({ file }) => file),
          );
    const length = `${field}Length` as const;
    const isLabel = signal === "path" && words.label.includes(term ?? "");
    for (const posting of having) {
      const { file, at } = posting;
      const candidate = found[at] ?? blankCandidate(file);
      candidate[signal] +=
        weight * saturation(posting[field], file[length] / average[length], field === "text" ? 0.8 : 0.5);
      if (isLabel) candidate.label += 1 / words.label.length;
      if (signal === "text") {
        candidate.termCount++;
        candidate.rareWords += 1 / Math.sqrt(having.length);
      }
      found[at] = candidate;
    }
  };

  for (const term of words.terms) {
    const key = keyOf(term);
    const all = postings(...similarKeys(term));
    const [exact, similar] = [all.filter((posting) => posting.key === key), merged(all, files.length)];
    add("text", "text", exact, term);
    add("names", "names", exact);
    add("similar", "text", similar, term);
    add("path", "path", similar, term);
    rarities.set(term, rarity(exact.length, files.length));
  }
  const exactly = (term: string): Posting[] => postings(keyOf(term), keyOf(term));
  for (const term of words.identifiers) {
    const spellings = merged([term, ...termsOfWord(term.slice(1))].flatMap(exactly), files.length);
    add("identifiers", "text", spellings);
    add("names", "names", spellings);
  }
  for (const spellings of words.joined.map(exactly)) {
    add("similar", "text", spellings);
    add("names", "names", spellings);
  }
  return { candidates: found, rarities };
}
