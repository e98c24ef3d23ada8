// What the git history says about a file: how its commits were described, and how much it has changed lately.
import type { History } from "../index/search/corpus.ts";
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

/** Returns the function from a path to its activity, and to the BM25 of its commits' subjects. */
export function scoreHistory(
  { paths, activity, lengths }: History,
  precedents: Precedents,
  fileCount: number,
): (path: string) => { subjects: number; activity: number } {
  const subjects = paths.map(() => 0);
  const average = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  for (const commits of precedents.values()) {
    const byFile = new Map<number, number>();
    for (const files of commits)
      for (const file of files) byFile.set(file, (byFile.get(file) ?? 0) + shareOf(files.length));
    const weight = rarity(byFile.size, Math.max(fileCount, paths.length));
    for (const [file, count] of byFile)
      subjects[file] = (subjects[file] ?? 0) + weight * saturation(count, (lengths[file] ?? 0) / average, 0.85);
  }
  const indexes = new Map(paths.map((path, at) => [path, at]));
  return (path) => {
    const at = indexes.get(path) ?? paths.length;
    return { subjects: subjects[at] ?? 0, activity: activity[at] ?? 0 };
  };
}
