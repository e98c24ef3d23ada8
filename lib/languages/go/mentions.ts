// The names that a Go file mentions. They come from its tokens, as a query that captures each takes longer than the parse.
import type { Node } from "../../analysis/tree-sitter/nodes.ts";
import { weaklyMemoized } from "../../base/memoized.ts";

/** A name after a dot. */
interface Selected {
  name: string;
  /** The name before the dot, if that stands alone, as a package's does. */
  qualifier: string | undefined;
  isCalled: boolean;
  start: number;
}

/** A comment; a literal, or dots that select nothing; a dot; a name. */
const TOKEN =
  /(\/\/.*|\/\*[\s\S]*?\*\/)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|\.?\d[\w.]*|\.\.\.|\.\s*\(|(\.)|([\w\x80-\uffff]+)/g;

const mentionsByTree = weaklyMemoized(({ rootNode: { text, startIndex } }: Node["tree"]) => {
  const bare = new Map<number, string>();
  const selected: Selected[] = [];
  let [afterDot, qualifier, end] = [false, undefined as string | undefined, 0];
  for (const { 1: comment, 2: dot, 3: name, index } of text.matchAll(TOKEN)) {
    if (comment) continue;
    const start = startIndex + index;
    if (name && afterDot) selected.push({ name, qualifier, isCalled: text[index + name.length] === "(", start });
    else if (name) bare.set(start, name);
    if (!dot || index !== end) qualifier = afterDot ? undefined : name;
    afterDot = dot !== undefined;
    end = index + (name?.length ?? 0);
  }
  return { bare, selected };
});

/** The names that stand alone, keywords among them, by their offsets, and those that follow a dot. */
export function mentionsIn({ tree }: Node): { bare: ReadonlyMap<number, string>; selected: readonly Selected[] } {
  return mentionsByTree(tree);
}
