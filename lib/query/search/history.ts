// What the git history says about a file: how its commits were described, and how much it has changed lately.
import { weaklyMemoized } from "../../base/memoized.ts";
import type { Corpus, History, IndexedFile } from "../index/search/corpus.ts";
import { shareOf } from "../index/search/history.ts";
import { keyOf } from "../index/search/terms.ts";
import { rarity, saturation } from "./bm25.ts";

/** For each term, the commits whose subject has it. A commit is its files, as indexes of the history's paths. */
export type Precedents = Map<string, number[][]>;

/** Finds the commits of each term. */
export function precedentsOf({ commits }: History, terms: readonly string[]): Precedents {
  const precedents: Precedents = new Map(terms.map((term) => [term, []]));
  const byKey = new Map(terms.map((term) => [keyOf(term), precedents.get(term)]));
  for (const [keys, files] of commits) for (const key of keys) byKey.get(key)?.push(files);
  return precedents;
}

/** For each of a history's paths, its position among some files, or -1 if it is gone. */
export const filesOfHistory = weaklyMemoized((files: readonly IndexedFile[]) =>
  weaklyMemoized(({ paths }: History) => {
    const [positions, indexes] = [paths.map(() => -1), new Map(paths.map((path, at) => [path, at]))];
    for (const [position, { path }] of files.entries()) {
      const at = indexes.get(path);
      if (at !== undefined) positions[at] = position;
    }
    return positions;
  }),
);

/** By each file's position, its activity and the BM25 of its commits' subjects. */
export function scoreHistory(
  { files: all, history }: Corpus,
  precedents: Precedents,
): Record<"subjects" | "activity", Float64Array> {
  const { paths, activity, lengths } = history;
  const subjects = paths.map(() => 0);
  const average = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  for (const commits of precedents.values()) {
    const byFile = new Map<number, number>();
    for (const files of commits)
      for (const file of files) byFile.set(file, (byFile.get(file) ?? 0) + shareOf(files.length));
    const weight = rarity(byFile.size, Math.max(all.length, paths.length));
    for (const [file, count] of byFile)
      subjects[file] = (subjects[file] ?? 0) + weight * saturation(count, (lengths[file] ?? 0) / average, 0.85);
  }
  const scores = { subjects: new Float64Array(all.length), activity: new Float64Array(all.length) };
  for (const [at, position] of filesOfHistory(all)(history).entries()) {
    if (position < 0) continue;
    scores.subjects[position] = subjects[at] ?? 0;
    scores.activity[position] = activity[at] ?? 0;
  }
  return scores;
}
