// Relevance feedback from the git history: a commit whose subject has a word is an earlier search for it, with its answer.
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { Category, Corpus, History, IndexedFile } from "../index/search/corpus.ts";
import { AREAS, type Division, massesOf } from "../index/search/history.ts";
import { relevance } from "./bm25.ts";
import { filesOfHistory, type Precedents } from "./history.ts";
import { categoryWeight } from "./signals.ts";
import type { Words } from "./words.ts";

/** What is assumed of a word counts as much as so many commits that have it. */
const PRIOR_COMMITS = 6;

/** How often a wanted file is assumed to have a rare word of the search, in each field. */
const PRIORS = { text: 0.35, path: 0.15 };

/** The affinity of an area that the history says nothing about. No signal is negative, since categories multiply them. */
const USUAL_AFFINITY = 2;

/** Gives the weight of a term that some files have in a field. */
export type TermWeigher = (term: string, field: keyof typeof PRIORS, having: readonly IndexedFile[]) => number;

function sum<Item>(items: Iterable<Item>, valueFor: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += valueFor(item);
  return total;
}

const likelihoodAmong =
  (categories: readonly Category[]) =>
  (file?: IndexedFile): number =>
    file ? categoryWeight(file.category, categories) ** 4 : 0;

/** How many of some files are likely to be wanted, by the categories that are asked for. */
const likelyAmong = weaklyMemoized((files: readonly IndexedFile[]) =>
  memoized((categories: string) => sum(files, likelihoodAmong(categories.split(",") as Category[]))),
);

/** Weighs a term by its rarity among the kinds of file that are wanted, and by how often it has led to a file that has it. */
export function termWeigher({ files, history }: Corpus, { categories }: Words, precedents: Precedents): TermWeigher {
  const likelihoodOf = likelihoodAmong(categories);
  const likelyFiles = likelyAmong(files)(categories.join());
  const positions = filesOfHistory(files)(history);

  // For each term, how much its commits changed each file that is still there. A commit counts at most 1 in all.
  const changes = new Map<string, Map<IndexedFile | undefined, number>>();
  for (const [term, commits] of precedents) {
    const masses = new Map<IndexedFile | undefined, number>();
    for (const commit of commits) {
      const changed = commit.map((at) => files[positions[at] ?? -1]);
      const total = Math.max(1, sum(changed, likelihoodOf));
      for (const file of changed) masses.set(file, (masses.get(file) ?? 0) + likelihoodOf(file) / total);
    }
    changes.set(term, masses);
  }

  return (term, field, having) => {
    const masses = changes.get(term);
    const [hits, all] = [sum(having, (file) => masses?.get(file) ?? 0), sum(masses?.values() ?? [], Number)];
    const ofAll = ((sum(having, likelihoodOf) / likelyFiles) * files.length + 0.5) / (files.length + 1);
    const assumed = PRIORS[field] + (0.95 - PRIORS[field]) * ofAll;
    return relevance((hits + PRIOR_COMMITS * assumed) / (all + PRIOR_COMMITS), ofAll);
  };
}

/** Returns the function that says how much more often than usual the words' commits changed a path's area, as a logarithm. */
export function affinityFinder(history: History, precedents: Precedents, division: Division): (path: string) => number {
  const usual = new Map(history.areas[division]);
  const terms = [...precedents.values()].map((commits) => ({
    masses: massesOf(commits, history.paths, division),
    count: commits.length,
  }));
  return (path) => {
    const area = AREAS[division](path);
    const share = ((usual.get(area) ?? 0) + 1) / (history.commits.length + 2);
    const lift = sum(terms, ({ masses, count }) =>
      Math.log(((masses.get(area) ?? 0) / share + PRIOR_COMMITS) / (count + PRIOR_COMMITS)),
    );
    return Math.max(0, USUAL_AFFINITY + lift / Math.sqrt(terms.length || 1));
  };
}
