// Finds calls by their callees' names. The text says where to look, which is quicker than capturing every call.
import type { Node } from "../../analysis/tree-sitter/nodes.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import { countWhile } from "../../base/sorted.ts";

/** Each dotted name before a bracket, and where that bracket is. Some are in strings or comments. */
const candidatesIn = weaklyMemoized(({ rootNode: { text, startIndex } }: Node["tree"]) =>
  [...text.matchAll(/(?<![\w.])([\w.]+)\s*\(/g)].map(({ 0: whole, 1: callee = "", index }) => ({
    callee,
    at: startIndex + index + whole.length - 1,
  })),
);

/** The calls within a node whose callee ends in a dotted name that passes a test. */
export function callsNamed(within: Node, test: (callee: string) => boolean): Node[] {
  const all = candidatesIn(within.tree);
  const [from, to] = [within.startIndex, within.endIndex].map((end) => countWhile(all, ({ at }) => at < end));
  return all.slice(from, to).flatMap(({ callee, at }) => {
    const bracket = test(callee) ? within.descendantForIndex(at, at + 1) : undefined;
    const call = bracket?.type === "(" ? bracket.parent?.parent : undefined;
    return call?.type === "call" ? call : [];
  });
}
