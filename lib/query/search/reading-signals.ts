// The signals that are worked out only for the files that a search reads.
import { baseOf, dirOf } from "../../base/files/paths.ts";
import { prefixOf, termSplitter } from "../index/search/terms.ts";
import { rarity, saturation } from "./bm25.ts";
import type { Line, Reading } from "./lines.ts";
import type { Signals } from "./signals.ts";
import type { Words } from "./words.ts";

const NEAR_LINES = 8;
const LONG_NAME = 6;

/** The summed rarity of the most terms that lie within a few lines of each other. */
export function closenessOf(lines: readonly Line[], rarities: ReadonlyMap<string, number>): number {
  const lastSeen = new Map<string, number>();
  let best = 0;
  for (const { line, terms } of lines) {
    for (const term of terms) lastSeen.set(term, line);
    let sum = 0;
    for (const [term, seen] of lastSeen) if (line - seen < NEAR_LINES) sum += rarities.get(term) ?? 0;
    best = Math.max(best, sum);
  }
  return best;
}

/** Returns the function that gives the signals of one of the readings. */
export function signalFinder(
  readings: readonly Reading[],
  words: Words,
  rarities: ReadonlyMap<string, number>,
  unit: number,
): (path: string, reading: Reading) => Signals {
  const termsOf = termSplitter();
  const prefixes = new Set(words.sequence.map(prefixOf));
  const having = Map.groupBy(
    readings.flatMap(({ pairs }) => [...pairs.keys()]),
    (pair) => pair,
  );

  // The index has no pairs. One is about as rare as its rarer word, and rarer if few of the files that were read have it.
  const pairRarity = (pair: string): number =>
    0.7 * Math.max(...pair.split(" ").map((term) => rarities.get(term) ?? 0)) +
    rarity(having.get(pair)?.length ?? 0, readings.length);

  return (path, { lines, pairs, longestRun, quoted, exact }) => {
    const name = termsOf(baseOf(path).replace(/(?<=.)\..*/, ""));
    const folders = [...new Set(dirOf(path).split("/"))].map(termsOf);
    return {
      pairs: [...pairs].reduce((sum, [pair, count]) => sum + pairRarity(pair) * saturation(count, 1), 0) / unit,
      closeness: closenessOf(lines, rarities) / unit,
      lines: Math.log1p(lines.length),
      fileName: name.filter((term) => prefixes.has(prefixOf(term))).length / (name.length || 1),
      shortName: Math.max(0, LONG_NAME - name.length),
      folders: folders.filter((terms) => terms.length > 0 && terms.every((term) => rarities.has(term))).length,
      run: Math.min(8, Math.max(0, longestRun - 4)),
      quoted,
      phrase: exact,
    };
  };
}
