// The second stage of a search: reads a candidate's text for what the index does not hold, the order of its words.
import { memoized } from "../../base/memoized.ts";
import { prefixOf, TOKEN, termsOfWord, UNSPACED, wordsOf } from "../index/search/terms.ts";
import type { Words } from "./words.ts";

/** A line that has some of the words. `at` is the offset of the first, and `pairs` counts its neighbouring ones. */
export interface Line {
  line: number;
  text: string;
  at: number;
  terms: string[];
  pairs: number;
  exact: number;
  /** It has one of the search's identifiers. */
  isNamed: boolean;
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

const MOST_LINES = 1000;

/** Of the lines that have only one of the words, so many are read for each word. */
const MOST_SINGLES = 12;

/** How much of a very long line is read on each side of its first word. */
const LINE_CONTEXT = 2000;

/** Stands for a word that the search does not have. */
const OTHER = "";

function pairsOf(terms: readonly string[]): string[] {
  return terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
}

/** How the words with a term start. A stem's last `i` may be a `y`. */
function startOf(term: string): string {
  return prefixOf(term).replace(/(?<=..)[ie]$/, "");
}

/** Returns the function from a token to its terms. Stemming is slow, so only words that start as a wanted one get it. */
function termFinder(wanted: readonly string[]): (token: string) => string[] {
  const terms = new Set(wanted);
  const starts = new Set(wanted.map((term) => term.slice(0, 2)));
  const ofWord = memoized((word: string) =>
    starts.has(word.slice(0, 2)) || UNSPACED.test(word)
      ? termsOfWord(word).map((term) => (terms.has(term) ? term : OTHER))
      : [OTHER],
  );
  return memoized((token: string) => wordsOf(token).flatMap(ofWord));
}

/** Returns the function that reads one file. `literal` finds the whole text of the search. */
export function lineReader(words: Words, literal: (text: string) => number): (content: string) => Reading {
  const termsOf = termFinder(words.sequence);
  const telling = new Set(words.terms);
  const inOrder = new Set(pairsOf(words.sequence));
  const both = [...inOrder, ...pairsOf(words.sequence.filter((term) => telling.has(term)))];
  const wanted = new Set(both.filter((pair) => pair.split(" ").some((term) => telling.has(term))));
  // Only the lines with the start of a word, or with an accent, are worth splitting.
  const starts = new RegExp([...words.terms.map(startOf), "[\u00C0-\u024F]"].join("|"), "gi");

  const names = words.identifiers.map((term) => [...term.slice(1)].join("_?"));
  const named = names.length > 0 ? new RegExp(names.join("|"), "i") : undefined;

  const count = (text: string, line: Line, reading: Reading): void => {
    let [previous, run] = [OTHER, 0];
    for (const token of text.match(TOKEN) ?? []) {
      for (const term of termsOf(token)) {
        const pair = previous && term && `${previous} ${term}`;
        previous = term;
        if (term === OTHER) continue;
        if (telling.has(term) && !line.terms.includes(term)) line.terms.push(term);
        run = inOrder.has(pair) ? run + 1 : 1;
        reading.longestRun = Math.max(reading.longestRun, run);
        if (!wanted.has(pair)) continue;
        reading.pairs.set(pair, (reading.pairs.get(pair) ?? 0) + 1);
        line.pairs++;
      }
    }
  };

  return (content) => {
    const quoted = words.quoted.filter((phrase) => content.includes(phrase)).length / (words.quoted.length || 1);
    const reading: Reading = { lines: [], pairs: new Map(), longestRun: 0, exact: literal(content), quoted };
    const singles = new Map<string, number>();
    const isNew = ([start = ""]: string[]): boolean =>
      (singles.set(start, (singles.get(start) ?? 0) + 1).get(start) ?? 0) <= MOST_SINGLES;
    content.split("\n").forEach((text, index) => {
      const exact = reading.exact && literal(text);
      const found = telling.size > 0 && reading.lines.length < MOST_LINES ? text.match(starts) : null;
      const isNamed = found !== null && named?.test(text) === true;
      const isWorthIt = found !== null && (isNamed || new Set(found).size > 1 || telling.size === 1 || isNew(found));
      if (!isWorthIt && exact === 0) return;
      const at = Math.max(text.search(starts), exact && text.indexOf(words.text), 0);
      const line = { line: index + 1, text, at, terms: [], pairs: 0, exact, isNamed };
      count(text.slice(Math.max(0, at - LINE_CONTEXT), at + LINE_CONTEXT), line, reading);
      reading.lines.push(line);
    });
    return reading;
  };
}
