// Finds the whole text of a search as it is, as grep would.
import { declaredNames } from "../index/search/declarations.ts";
import type { Ranked } from "./rank.ts";
import { EXACT_SCORE } from "./signals.ts";
import type { Words } from "./words.ts";

/** Among the files that have a name, the one that declares it comes first. */
const DECLARED_SCORE = 15;

/** How exact a match is that starts or ends inside a word. */
const IN_A_WORD = 0.3;
const OTHER_CASE = 0.6;
const LONGEST_LITERAL = 500;

/** Returns the function that says how exactly a content has the text, from 0 to 1. Any white space matches any other. */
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

/** Whether a file has the text on purpose. A few plain words may well be together by chance, above all in prose. */
function isDeliberate({ text, plainWords }: Words, { file, exact, lines }: Ranked): boolean {
  if (plainWords === undefined) return exact > 0;
  if (exact <= IN_A_WORD) return false;
  if (file.category !== "source") return plainWords >= 5;
  const isMessage = (line: string): boolean => [...`"'\``].some((quote) => line.includes(quote + text + quote));
  return plainWords >= 3 || (plainWords === 2 && lines.some((line) => isMessage(line.text)));
}

/** What a file gets for having the whole text. `weight` is its category's. */
export function exactScore(words: Words, ranked: Ranked, weight: number): number {
  if (!isDeliberate(words, ranked)) return 0;
  const isProse = ranked.file.category === "documentation";
  const declares = ranked.lines.some(
    ({ exact, text }) => exact === 1 && declaredNames(text, isProse).includes(words.text),
  );
  return EXACT_SCORE * (ranked.exact + weight / 10) + (declares ? DECLARED_SCORE * weight ** 3 : 0);
}
