// Finds which of some nested nodes is around a place, without asking the tree: a node's parent costs a walk from the root.
import { countWhile } from "../../base/sorted.ts";
import type { Node } from "./grammar.ts";

/** The part of the text that a node covers. */
export interface Range {
  start: number;
  end: number;
}

/** A node's range. */
export function rangeOf({ startIndex, endIndex }: Node): Range {
  return { start: startIndex, end: endIndex };
}

/** Source order, with a range before those inside it. */
export function bySource(a: Range, b: Range): number {
  return a.start - b.start || b.end - a.end;
}

/** Takes ranges in source order. The result gives the index of the innermost one around a range. An equal one counts only if asked. */
export function innermostOf(ranges: readonly Range[]): (inner: Range, orEqual?: boolean) => number | undefined {
  const parents: number[] = [];
  const climb = (from: number, inner: Range, orEqual = false): number => {
    let at = from;
    for (
      let range = ranges[at];
      range && (range.end < inner.end || (!orEqual && bySource(range, inner) === 0));
      range = ranges[at]
    )
      at = parents[at] ?? -1;
    return at;
  };
  for (const [at, range] of ranges.entries()) parents.push(climb(at - 1, range));
  return (inner, orEqual) => {
    const found = climb(countWhile(ranges, ({ start }) => start <= inner.start) - 1, inner, orEqual);
    return found < 0 ? undefined : found;
  };
}
