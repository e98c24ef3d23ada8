// Compares and merges versions of a text by lines. Every text here has LF line ends and no byte order mark.
import { diffArrays } from "diff/lib/diff/array.js";
import type { Replacement, Span } from "../hosts/event.ts";

/** Finding the shortest diff costs the square of this. Past it, all between the common start and end is one change. */
const MAX_CHANGED_LINES = 2000;

/** Hosts cut longer lines when they show a file. */
const COMPARED_WIDTH = 200;

/** The old lines from `start` up to `end`, counted from 0, became `lines`, which begin at `at` in the new text. */
export interface Hunk {
  start: number;
  end: number;
  at: number;
  lines: string[];
}

/** The changes from one text to another. */
export function hunksBetween(before: string, after: string): Hunk[] {
  const [older, newer] = [before.split("\n"), after.split("\n")];
  const shortest = Math.min(older.length, newer.length);
  let [head, tail] = [0, 0];
  while (head < shortest && older[head] === newer[head]) head++;
  while (head + tail < shortest && older.at(-1 - tail) === newer.at(-1 - tail)) tail++;
  const [removed, added] = [older.slice(head, older.length - tail), newer.slice(head, newer.length - tail)];
  const parts = diffArrays(removed, added, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [{ start: head, end: head + removed.length, at: head, lines: added }];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let [start, at] = [head, head];
  for (const part of parts) {
    if (!part.added && !part.removed) open = undefined;
    else if (!open) {
      open = { start, end: start, at, lines: [] };
      hunks.push(open);
    }
    if (!part.added) start += part.value.length;
    if (!part.removed) at += part.value.length;
    if (open) Object.assign(open, part.added ? { lines: open.lines.concat(part.value) } : { end: start });
  }
  return hunks;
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
