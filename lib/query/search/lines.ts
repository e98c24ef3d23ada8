// The second stage of a search: reads a candidate's text for what the index does not hold, the order of its words.
import { declaredNames } from "../../update/index/search/declarations.ts";
import { prefixOf, termSplitter } from "../../update/index/search/terms.ts";
import type { Words } from "./words.ts";

/** A line that has some of the words. `at` is the offset of the first. */
export interface Line {
  line: number;
  text: string;
  at: number;
  terms: Set<string>;
  score: number;
}

/** What a file's text has of a search. */
export interface Reading {
  lines: Line[];
  /** How often each two neighbouring words of the search are neighbours here too. */
  pairs: Map<string, number>;
  /** The most words of the search that one line has in a row. */
  longestRun: number;
  /** Above 0 if it has the whole text, and 1 if as typed. */
  exact: number;
  /** The share of the quoted phrases that it has. */
  quoted: number;
}

/** How exact a match is that differs in case, and one that starts or ends inside a word. */
const OTHER_CASE = 0.6;
export const IN_A_WORD = 0.3;

const LONGEST_LITERAL = 500;
const MOST_LINES = 1500;
const LINE_CONTEXT = 2000;
const COMMENT = /^\s*(?:\/\/|\/?\*|#)/;
const IMPORT = /^\s*(?:import|from|use|using|require|package|namespace)\b|^\s*[\w$]+,$|^\} from /;

/** Each two neighbouring terms. */
export function pairsOf(terms: readonly string[]): string[] {
  return terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
}

/** Returns the function that says how much of a text is in a file: 1 as typed, less in another case or within a word. */
export function literalFinder(text: string): (content: string) => number {
  if (text.length > LONGEST_LITERAL) return () => 0;
  const source = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const bounded = `${/^\w/.test(text) ? "\\b" : ""}${source}${/\w$/.test(text) ? "\\b" : ""}`;
  const [loose, word, exact] = [new RegExp(source, "i"), new RegExp(bounded, "i"), new RegExp(bounded)];
  return (content) => {
    if (!loose.test(content)) return 0;
    return exact.test(content) ? 1 : word.test(content) ? OTHER_CASE : IN_A_WORD;
  };
}

/** The length of the longest stretch of `terms` in which all neighbours are among the pairs. */
function longestRunOf(terms: readonly string[], pairs: ReadonlySet<string>): number {
  let [longest, run] = [0, 1];
  for (const pair of pairsOf(terms)) {
    run = pairs.has(pair) ? run + 1 : 1;
    longest = Math.max(longest, run);
  }
  return longest;
}

/** Returns the function that reads one file. `literal` finds the whole text of the search in a line. */
export function lineReader(
  words: Words,
  rarities: ReadonlyMap<string, number>,
  literal: (line: string) => number,
): (content: string, isProse: boolean) => Reading {
  const termsOf = termSplitter();
  const inOrder = new Set(pairsOf(words.sequence));
  const telling = pairsOf(words.sequence.filter((term) => rarities.has(term)));
  const pairs = new Set([...inOrder, ...telling].filter((pair) => pair.split(" ").some((term) => rarities.has(term))));
  // Only a line with the start of a word, or with an accent, is worth splitting. A stem's last `i` may be a `y`.
  const starts = words.terms.map((term) => prefixOf(term).replace(/(?<=..)[ie]$/, ""));
  const worthSplitting = new RegExp([...starts, "[\u00C0-\u024F]"].join("|"), "i");

  return (content, isProse) => {
    const quoted = words.quoted.filter((phrase) => content.includes(phrase)).length / (words.quoted.length || 1);
    const reading: Reading = { lines: [], pairs: new Map(), longestRun: 0, exact: literal(content), quoted };
    for (const [index, whole] of content.split("\n").entries()) {
      const at = whole.search(worthSplitting);
      if (at < 0 && words.terms.length > 0) continue;
      const exact = reading.exact && literal(whole);
      if (exact === 0 && (reading.lines.length >= MOST_LINES || words.terms.length === 0)) continue;
      const text = whole.slice(0, at + LINE_CONTEXT);
      const sequence = termsOf(text.slice(Math.max(0, at - LINE_CONTEXT)));
      const terms = new Set(sequence.filter((term) => rarities.has(term)));
      const found = terms.size === 0 ? [] : pairsOf(sequence).filter((pair) => pairs.has(pair));
      for (const pair of found) reading.pairs.set(pair, (reading.pairs.get(pair) ?? 0) + 1);
      if (found.length > 0) reading.longestRun = Math.max(reading.longestRun, longestRunOf(sequence, inOrder));

      let score = 0.1 + new Set(found).size + 20 * exact;
      for (const term of terms) score += rarities.get(term) ?? 0;
      if (!isProse && IMPORT.test(text)) score *= 0.3;
      else if (terms.size > 0 && (isProse || !COMMENT.test(text)) && declares(text, isProse)) score *= 1.5;
      reading.lines.push({ line: index + 1, text: whole, at, terms, score });
    }
    return reading;
  };

  function declares(line: string, isProse: boolean): boolean {
    return termsOf(declaredNames(line, isProse).join(" ")).some((term) => rarities.has(term));
  }
}

/** The best lines, best first. A line that has no word which a better one lacks counts for less. */
export function bestLines(lines: readonly Line[], most: number): Line[] {
  const chosen: Line[] = [];
  const shown = new Set<string>();
  const worth = ({ terms, score }: Line): number => ([...terms].every((term) => shown.has(term)) ? score * 0.6 : score);
  for (let left = lines; left.length > 0 && chosen.length < most; ) {
    const best = left.reduce((a, b) => (worth(b) > worth(a) ? b : a));
    if (best.score < 0.3 * (chosen[0]?.score ?? 0)) break;
    chosen.push(best);
    for (const term of best.terms) shown.add(term);
    left = left.filter((line) => line !== best);
  }
  return chosen;
}
