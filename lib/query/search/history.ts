// What the git history says about a file: how its commits were described, and how much it has changed lately.
import type { History } from "../../update/index/search/corpus.ts";
import { keyOf } from "../../update/index/search/terms.ts";
import { rarity, saturation } from "./bm25.ts";

/** `subjects` is the BM25 of the subjects of a file's commits. `activity` counts its commits, the newest most. */
export interface HistoryScore {
  subjects: number;
  activity: number;
}

/** A commit this far back counts half as much as the newest towards `activity`. */
const HALF_WEIGHT_AGE = 50;

/** Scores the files that have commits, by path. A commit's weight is shared among the files that it changed. */
export function scoreHistory(
  { paths, commits }: History,
  terms: readonly string[],
  fileCount: number,
): Map<string, HistoryScore> {
  const scores = paths.map(() => ({ subjects: 0, activity: 0, length: 0 }));
  const counts = new Map(terms.map((term) => [keyOf(term), new Map<(typeof scores)[number], number>()]));
  for (const [age, [keys, files]] of commits.entries()) {
    const share = 1 / Math.sqrt(files.length);
    const matched = keys.flatMap((key) => counts.get(key) ?? []);
    for (const file of files) {
      const score = scores[file];
      if (!score) continue;
      score.activity += share / (1 + age / HALF_WEIGHT_AGE);
      score.length += share * keys.length;
      for (const byFile of matched) byFile.set(score, (byFile.get(score) ?? 0) + share);
    }
  }
  const average = scores.reduce((sum, { length }) => sum + length, 0) / scores.length;
  for (const byFile of counts.values()) {
    const weight = rarity(byFile.size, Math.max(fileCount, paths.length));
    for (const [score, count] of byFile) score.subjects += weight * saturation(count, score.length / average, 0.85);
  }
  return new Map(scores.map((score, at) => [paths[at] ?? "", score]));
}
