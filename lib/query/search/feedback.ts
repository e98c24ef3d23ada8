// Relevance feedback from the git history: a commit whose subject has a word is an earlier search for it, with its answer.
import { extensionOf } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import type { Corpus, IndexedFile } from "../../update/index/search/corpus.ts";
import { relevance } from "./bm25.ts";
import type { Precedents } from "./history.ts";
import { categoryWeight } from "./signals.ts";
import type { Words } from "./words.ts";

/** How much each file counts. */
type Masses = Map<IndexedFile, number>;

/** What is assumed of a word counts as much as so many commits that have it. */
const PRIOR_COMMITS = 6;

/** How often a wanted file is assumed to have a rare word of the search, in each field. */
const PRIORS = { text: 0.35, path: 0.15 };

/** The affinity of an area that the history says nothing about. No signal is negative, since categories multiply them. */
const USUAL_AFFINITY = 2;

/** Two ways to divide a project: by top folder and extension, as into back end and front end, and by folder. */
const AREAS = {
  layer: (path: string) => path.slice(0, path.indexOf("/") + 1) + extensionOf(path),
  folder: (path: string) => /^(?:[^/]+\/){0,4}/.exec(path)?.[0] ?? "",
};

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function add<Key>(masses: Map<Key, number>, key: Key, mass: number): void {
  masses.set(key, (masses.get(key) ?? 0) + mass);
}

/** What the history says of the words of one search. */
export class Feedback {
  /** Each file, by how likely its category is to be wanted. */
  readonly #likely: Masses;
  readonly #likelyTotal: number;
  /** Each file, by how much all commits changed it. */
  readonly #changed: Masses = new Map();
  /** For each term, the files that its commits changed. Each commit counts 1 in all. */
  readonly #wanted = new Map<string, Masses>();

  constructor({ files, history }: Corpus, { categories }: Words, precedents: Precedents) {
    this.#likely = new Map(files.map((file) => [file, categoryWeight(file.category, categories) ** 4]));
    this.#likelyTotal = sum(this.#likely.values());
    const byPath = new Map(files.map((file) => [file.path, file]));
    const present = history.paths.map((path) => byPath.get(path));
    const likelihoods = present.map((file) => (file && this.#likely.get(file)) ?? 0);
    const count = (masses: Masses, commit: readonly number[]): void => {
      const total = commit.reduce((soFar, at) => soFar + (likelihoods[at] ?? 0), 0);
      for (const at of commit) if (present[at]) add(masses, present[at], (likelihoods[at] ?? 0) / Math.max(1, total));
    };
    for (const [, commit] of history.commits) count(this.#changed, commit);
    for (const [term, commits] of precedents) {
      const masses: Masses = new Map();
      for (const commit of commits) count(masses, commit);
      this.#wanted.set(term, masses);
    }
  }

  /** The weight of a term that these files have in a field. It is low for a word that seldom led to such a file. */
  weightOf(term: string, field: keyof typeof PRIORS, having: readonly IndexedFile[]): number {
    const massIn = (masses: Masses): number => sum(having.map((file) => masses.get(file) ?? 0));
    const [wanted, count] = [this.#wanted.get(term) ?? new Map(), this.#likely.size];
    const ofAll = ((massIn(this.#likely) / this.#likelyTotal) * count + 0.5) / (count + 1);
    const assumed = PRIORS[field] + (0.95 - PRIORS[field]) * ofAll;
    return relevance((massIn(wanted) + PRIOR_COMMITS * assumed) / (sum(wanted.values()) + PRIOR_COMMITS), ofAll);
  }

  /** Returns the function that says how much more often than usual the words' commits changed a file's area, as a logarithm. */
  affinity(area: keyof typeof AREAS): (file: IndexedFile) => number {
    const areaOf = memoized((file: IndexedFile) => AREAS[area](file.path));
    const grouped = (masses: Masses): { byArea: Map<string, number>; total: number } => {
      const byArea = new Map<string, number>();
      for (const [file, mass] of masses) add(byArea, areaOf(file), mass);
      return { byArea, total: sum(byArea.values()) };
    };
    const [all, terms] = [grouped(this.#changed), [...this.#wanted.values()].map(grouped)];
    const ofArea = memoized((name: string) => {
      const usual = ((all.byArea.get(name) ?? 0) + 1) / (all.total + 2);
      const lifts = terms.map(({ byArea, total }) =>
        Math.log(((byArea.get(name) ?? 0) / usual + PRIOR_COMMITS) / (total + PRIOR_COMMITS)),
      );
      return Math.max(0, USUAL_AFFINITY + sum(lifts) / Math.sqrt(terms.length || 1));
    });
    return (file) => ofArea(areaOf(file));
  }
}
