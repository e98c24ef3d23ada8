// Compares and merges versions of a text by lines. Every text here has LF line ends and no byte order mark.
import { type Hunk, hunksOf } from "../../base/hunks.ts";
import type { Replacement, Span } from "../hosts/event.ts";

/** Hosts cut longer lines when they show a file. */
const COMPARED_WIDTH = 200;

/** The changes from one text to another. */
export function hunksBetween(before: string, after: string): Hunk[] {
  return hunksOf(before.split("\n"), after.split("\n"));
}

function withHunks(text: string, hunks: readonly Hunk[]): string {
  const lines = text.split("\n");
  const parts: string[][] = [];
  let from = 0;
  for (const hunk of hunks.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(lines.slice(from, hunk.start), hunk.lines);
    from = hunk.end;
  }
  return [...parts, lines.slice(from)].flat().join("\n");
}

/** Whether two changes to one text share a line, or one is inserted among the other's lines. */
export function overlap(a: Hunk, b: Hunk): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The lines of the new text that a change made, or those around a removal. */
export function spanOf({ at, lines }: Hunk): Span {
  return lines.length > 0 ? [at + 1, at + lines.length] : [Math.max(1, at), at + 1];
}

/** Whole lines that differ only in the spaces around them match too, as they do in the hosts' edit tools. */
function find(text: string, wanted: string, from: number): [start: number, end: number] | undefined {
  const exact = text.indexOf(wanted, from);
  if (exact >= 0) return [exact, exact + wanted.length];
  const [lines, sought] = [text.slice(from).split("\n"), wanted.split("\n").map((line) => line.trim())];
  const first = lines.findIndex((_, at) => sought.every((line, index) => lines[at + index]?.trim() === line));
  const length = (count: number): number => lines.slice(0, count).reduce((sum, line) => sum + line.length + 1, 0);
  return first < 0 ? undefined : [from + length(first), from + length(first + sought.length) - 1];
}

/** The text after an edit, or undefined if something that it replaces is not there. */
export function edited(original: string, replacements: readonly Replacement[]): string | undefined {
  let [text, from] = [original, 0];
  for (const { before, after, everywhere, below } of replacements) {
    if (before === "") text += `${after}\n`;
    else if (everywhere && text.includes(before)) text = text.replaceAll(before, () => after);
    else {
      from = below === undefined ? 0 : Math.max(from, text.indexOf(below, from));
      const found = find(text, before, from);
      if (!found) return undefined;
      text = text.slice(0, found[0]) + after + text.slice(found[1]);
      from = found[0] + after.length;
    }
  }
  return text;
}

/** What a reader knows of a file after seeing a part of its current text: lines within `span` that are in `output`. */
export function withPartSeen(known: string, current: string, span: Span, output: string | undefined): string {
  const lines = current.split("\n");
  const isSeen = (index: number): boolean => {
    const line = lines[index]?.trim().slice(0, COMPARED_WIDTH);
    if (line === undefined || (line === "" && index === lines.length - 1)) return true;
    return span[0] <= index + 1 && index + 1 <= span[1] && (output?.includes(line) ?? true);
  };
  const seen = hunksBetween(known, current).flatMap((hunk) => {
    if (hunk.lines.length === 0) return isSeen(hunk.at - 1) && isSeen(hunk.at) ? hunk : [];
    const shown = hunk.lines.filter((_, index) => isSeen(hunk.at + index));
    return shown.length > 0 ? { ...hunk, lines: shown } : [];
  });
  return withHunks(known, seen);
}

/** The current text with an earlier edit, from `before` to `after`, taken back wherever nobody has changed it since. */
export function undone(current: string, before: string, after: string): string {
  const later = hunksBetween(after, current);
  const reverts = hunksBetween(after, before).filter((hunk) => !later.some((other) => overlap(hunk, other)));
  return withHunks(after, [...later, ...reverts]);
}
