// The environment variables that a file reads: directly, or through a helper that is given the name.

import type { Outline } from "../../model/facts.ts";
import { COMPUTED_NAME, couldNameVariable } from "../extract/env-helpers.ts";
import { childrenOf, enclosing, lineOf, type Node, type Part, partOf, stringOf, textAt } from "./nodes.ts";
import type { Captures } from "./parse.ts";

type EnvFacts = Required<Pick<Outline, "env" | "envHelpers" | "namingCalls" | "gaps">>;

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
export function envFacts(matches: readonly Captures[], functions: readonly string[]): EnvFacts {
  const facts: EnvFacts = { env: [], envHelpers: [], namingCalls: [], gaps: [] };
  const constants = new Map(
    matches.flatMap(({ "constant.name": name, "constant.value": value }) => (name ? [[name.text, value]] : [])),
  );
  const direct = new Set(matches.map((match) => match["env.name"]?.id));
  for (const match of matches) {
    const { env: read, "env.name": key, "naming.callee": callee, "naming.name": given } = match;
    if (key) {
      const name = stringOf(key) ?? stringOf(constants.get(key.text));
      const helper = name === undefined ? helperAround(key, functions) : undefined;
      if (name) facts.env.push([name, lineOf(read ?? key), match["env.default"] !== undefined || hasFallback(read)]);
      else if (!helper || match["env.open"]) facts.gaps.push([lineOf(read ?? key), COMPUTED_NAME]);
      if (helper) facts.envHelpers.push(helper);
    } else if (callee && given && !direct.has(given.id)) {
      const name = stringOf(given) ?? "";
      if (name.length > 2 && couldNameVariable(callee.text, name))
        facts.namingCalls.push([
          callee.text,
          name,
          lineOf(given),
          childrenOf(given.parent).length > 1 || hasFallback(callee.parent),
        ]);
    }
  }
  // A helper may leave the reading to another.
  for (const helper of facts.envHelpers) {
    for (const { "naming.callee": callee, "naming.name": given } of matches) {
      const outer = given && callee?.text === helper && helperAround(given, functions);
      if (outer && !facts.envHelpers.includes(outer)) facts.envHelpers.push(outer);
    }
  }
  return facts;
}
