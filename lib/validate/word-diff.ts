// The change between two versions of a text, word by word. It suits prose, where a line is a whole paragraph.
import { diffArrays } from "diff/lib/diff/array.js";

// Finding the shortest diff costs the square of this. Past it, all that differs is shown as replaced.
const MAX_EDITS = 2000;
const CONTEXT_WORDS = 6;

/** A word, or the space between two. Chinese and Japanese, which have no spaces, are taken by the character. */
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+|\s+/gu;

/** A run of tokens that both versions have, or that one has in place of the other's. */
type Run = { same: string[] } | { removed: string[]; added: string[] };

function compare(before: string[], after: string[]): Run[] {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!changes) return [{ removed: before, added: after }];
  const runs: Run[] = [];
  for (const { value, added, removed } of changes) {
    const last = runs.at(-1);
    if (!added && !removed) runs.push({ same: value });
    else if (last && "added" in last) last[added ? "added" : "removed"] = value;
    else runs.push({ removed: removed ? value : [], added: added ? value : [] });
  }
  return runs;
}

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

/** For each changed passage, its line in the new text, then `[-old-]{+new+}` among a few of the words around. */
export function wordDiff(before: string, after: string): string {
  let line = 1;
  let text = "";
  for (const run of compare(linesOf(before), linesOf(after))) {
    if ("added" in run) {
      const parts = compare(wordsOf(run.removed), wordsOf(run.added)).map((part, at, all) =>
        "same" in part
          ? context(part.same, at > 0, at < all.length - 1)
          : marked("[-", part.removed, "-]") + marked("{+", part.added, "+}"),
      );
      text += `@@ line ${line} @@\n${parts.join("").trimEnd()}\n`;
    }
    line += ("same" in run ? run.same : run.added).length;
  }
  return text || "Only the line endings differ.\n";
}
