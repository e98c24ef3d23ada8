// The signals that make up a file's score, and their weights. docs/search.md says how the weights were found.
import type { Category } from "../index/search/corpus.ts";

/** The weight of each signal. */
export const WEIGHTS = {
  /** BM25 of the text. This and all down to `closeness` are relative to the best file's text. */
  text: 1.1,
  /** BM25 of the words in the text that start as the search's do. */
  similar: 1,
  /** BM25 of such words in the path. */
  path: 3.2,
  /** BM25 of the names that the file declares. */
  names: 1.1,
  /** BM25 of whole identifiers. */
  identifiers: 3,
  /** BM25 of the subjects of its commits. */
  subjects: 1.9,
  /** BM25 of neighbouring words. */
  pairs: 1.4,
  /** The rarity of the most words that it has within a few lines. */
  closeness: 1,
  /** The share of a title's label that its path has. */
  label: 1.2,
  /** The words that few other files have. */
  rareWords: 0.6,
  /** How much more often than usual commits with these words changed files of its top folder and extension. */
  usualLayer: 0.35,
  /** The same for its folder. */
  usualFolder: 0.15,
  /** The logarithm of its commits, the newest counting most. */
  activity: 0.35,
  /** The logarithm of its length. */
  size: 0.05,
  /** The logarithm of its lines that have any of the words. */
  lines: 0.3,
  /** The share of its name that the words cover. */
  fileName: 0.65,
  /** How few words its name has: `cart.ts` is more often meant than `cart-empty-state-icon.ts`. */
  shortName: 0.13,
  /** How many of its folders the words name. */
  folders: 0.4,
  /** How many words in a row it has beyond four, as of a message that is built from a template. */
  run: 0.8,
  /** The share of the quoted phrases that it has. */
  quoted: 2,
  /** It has the whole text. */
  phrase: 2,
};

/** What is added for a file after the best matches. */
export const FILL_WEIGHTS = {
  /** The logarithm of its ties to them. */
  ties: 0.8,
  /** The share of the words that its path has and theirs lack, as for the second half of a request. */
  otherWords: 1.5,
  /** The share of the words that it has. */
  words: 0.7,
  /** Taken off unless it is source, or of a kind that the words ask for. */
  otherKind: 5,
};

/** More than any file gets for its words alone, so that an exact match comes first. */
export const EXACT_SCORE = 100;

/** What was found of a search in one file. */
export type Signals = Partial<Record<keyof typeof WEIGHTS, number>>;

/** The weighted sum of signals. */
export function sumOf(signals: Signals): number {
  let sum = 0;
  for (const name in signals) sum += WEIGHTS[name as keyof Signals] * (signals[name as keyof Signals] ?? 0);
  return sum;
}

const CATEGORY_WEIGHTS: Record<Category, number> = {
  source: 1,
  data: 0.65,
  test: 0.6,
  documentation: 0.55,
  translation: 0.5,
  generated: 0.35,
};

/** What the score of a file in a category is multiplied by. One that the words ask for is on a par with source. */
export function categoryWeight(category: Category, askedFor: readonly Category[]): number {
  return askedFor.includes(category) ? 1 : CATEGORY_WEIGHTS[category];
}
