// Reads the syntax of validators' schemas.
import type { Expression } from "@swc/core";
import { keyName, unwrap } from "./syntax.ts";

/** The calls of a chain, first to last, each with the name that it calls. */
export function stepsOf(node: Expression): [name: string, args: Expression[]][] {
  const call = unwrap(node);
  if (call.type !== "CallExpression") return [];
  const callee = unwrap(call.callee as Expression);
  const isMember = callee.type === "MemberExpression";
  const step = keyName(isMember ? callee.property : callee) ?? "";
  return [...(isMember ? stepsOf(callee.object) : []), [step, call.arguments.map(({ expression }) => expression)]];
}

/** The default in `string().default(x)`, `optional(string(), x)`, `pipe(optional(…, x))` or `str({ default: x })`. */
export function defaultIn(node: Expression): Expression | undefined {
  for (const [name, [first, second]] of stepsOf(node)) {
    if (/^(?:default|prefault|catch)$/.test(name)) return first;
    if (/^(?:optional|nullish|fallback|_default)$/.test(name) && second) return second;
    if (name === "pipe" && first && defaultIn(first)) return defaultIn(first);
    for (const option of first?.type === "ObjectExpression" ? first.properties : [])
      if (option.type === "KeyValueProperty" && keyName(option.key) === "default") return option.value;
  }
  return undefined;
}
