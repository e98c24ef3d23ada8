// The change between two versions of a text, word by word. It suits prose, where a line is a whole paragraph.
import { hunksOf } from "../base/hunks.ts";

const CONTEXT_WORDS = 6;

/** A word, or the space between two. Chinese and Japanese, which have no spaces, are taken by the character. */
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+|\s+/gu;

const wordsOf = (lines: string[]): string[] => lines.join("").match(WORD) ?? [];
const linesOf = (text: string): string[] => text.replaceAll("\r\n", "\n").match(/[^\n]*\n|[^\n]+/g) ?? [];
const marked = (open: string, words: string[], close: string): string =>
  words.length === 0 ? "" : open + words.join("") + close;

/** Unchanged words, cut down to those next to a change. A space is a token too. */
function context(words: string[], afterChange: boolean, beforeChange: boolean): string {
  const [head, tail] = [afterChange ? 2 * CONTEXT_WORDS : 0, beforeChange ? 2 * CONTEXT_WORDS : 0];
  if (words.length <= head + tail + 2) return words.join("");
  return `${words.slice(0, head).join("")}${head ? " " : ""}…${tail ? " " : ""}${words.slice(words.length - tail).join("")}`;
}

function markedUp(older: string[], newer: string[]): string {
  let [text, from] = ["", 0];
  for (const { start, end, lines: added } of hunksOf(older, newer)) {
    text += context(older.slice(from, start), text !== "", true);
    text += marked("[-", older.slice(start, end), "-]") + marked("{+", added, "+}");
    from = end;
  }
  return (text + context(older.slice(from), text !== "", false)).trimEnd();
}

/** For each changed passage, its line in the new text, then `[-old-]{+new+}` among a few of the words around. */
export function wordDiff(before: string, after: string): string {
  const older = linesOf(before);
  const passages = hunksOf(older, linesOf(after)).map(
    ({ start, end, at, lines }) =>
      `@@ line ${at + 1} @@\n${markedUp(wordsOf(older.slice(start, end)), wordsOf(lines))}\n`,
  );
  return passages.join("") || "Only the line endings differ.\n";
}
