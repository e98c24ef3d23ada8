// The shortest edit from one version of a text to another.
import { diffArrays } from "diff/lib/diff/array.js";

/** Finding the shortest diff costs the square of this. Past it, all between the common start and end is one change. */
const MAX_CHANGED_LINES = 2000;

/** The old lines from `start` up to `end`, counted from 0, became `lines`, which begin at `at` in the new text. */
export interface Hunk {
  start: number;
  end: number;
  at: number;
  lines: string[];
}

/** The changes from one list of lines, or of words, to another. */
export function hunksOf(older: readonly string[], newer: readonly string[]): Hunk[] {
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
