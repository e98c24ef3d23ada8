// Finds the reads of environment variables among the matches of a query.

import { couldNameVariable, EnvNotes } from "../extract/env.ts";
import { childrenOf, enclosing, lineOf, type Node, type Part, partOf, stringOf, textAt } from "./nodes.ts";
import type { Captures } from "./parse.ts";

/** Whether what follows the read gives a default: `read("X") ?? "y"`, or `.unwrap_or("y")`. */
function hasFallback(read: Part): boolean {
  const next = read?.nextSibling;
  if (next?.type === ".") return /^(?:unwrap_or|map_or)/.test(next.nextSibling?.text ?? "");
  return /^(?:\?\?|\?:|\|\||or)$/.test(next?.type ?? "");
}

/** The function that takes this name as its first parameter. */
function helperAround(key: Node, functions: readonly string[]): string | undefined {
  const around = enclosing(key, functions);
  const first = childrenOf(partOf(around, "parameters"))[0];
  return first?.text.split(/[^\w$]+/).includes(key.text) ? textAt(around, "name") || undefined : undefined;
}

/**
 * Reads the matches that have these captures:
 * - `@env.name`, the argument that names a variable, with `@env` for the whole read and perhaps `@env.default`.
 *   With `@env.open` it is a gap even inside a helper, since not all of the helper's calls can be found;
 * - `@constant.name` and `@constant.value`, a name for a string, which may be a variable's;
 * - `@naming.callee` and `@naming.name`, any call whose first argument is a string, or a name that a helper passes on.
 */
export function envNotes(matches: readonly Captures[], functions: readonly string[]): EnvNotes<Node> {
  const notes = new EnvNotes<Node>((key) => helperAround(key, functions));
  const constants = new Map(
    matches.flatMap(({ "constant.name": name, "constant.value": value }) => (name ? [[name.text, value]] : [])),
  );
  const direct = new Set(matches.map((match) => match["env.name"]?.id));
  for (const match of matches) {
    const { env: read, "env.name": key, "naming.callee": callee, "naming.name": given } = match;
    if (key) {
      const name = stringOf(key) ?? stringOf(constants.get(key.text));
      const inHelper = name === undefined && notes.lookedUp(key);
      if (name) notes.reads.push([name, lineOf(read ?? key), match["env.default"] !== undefined || hasFallback(read)]);
      else if (!inHelper || match["env.open"]) notes.computed(lineOf(read ?? key));
    } else if (callee && given) {
      const name = direct.has(given.id) ? "" : stringOf(given);
      if (name === undefined) notes.calledWithName(callee.text, given);
      else if (name.length > 2 && couldNameVariable(callee.text, name))
        notes.calls.push([
          callee.text,
          name,
          lineOf(given),
          childrenOf(given.parent).length > 1 || hasFallback(callee.parent),
        ]);
    }
  }
  return notes;
}
