// The calls around exported functions. A framework that routes by file name takes them for a handler's guards.
import type { Expression, Node } from "@swc/core";
import type { Wiring } from "../../model/facts.ts";
import type { Surface } from "./exports.ts";
import { rootName, type Script, unwrap } from "./syntax.ts";

const MAX_HOPS = 8;

/** For each exported name, the calls around its function, outermost first. Each goes by the start of its chain. */
export function wrappersOf(source: Script, { valueNamed, exports }: Surface): NonNullable<Wiring["wrappers"]> {
  /** Undefined if there is no function inside. */
  const around = (value: Node | undefined, hops: number): [name: string, line: number][] | undefined => {
    const node = value && hops <= MAX_HOPS ? unwrap(value as Expression) : undefined;
    if (node?.type === "Identifier") return around(valueNamed(node.value), hops + 1);
    if (node?.type !== "CallExpression") return node?.type.includes("Function") ? [] : undefined;
    const inner = node.arguments.map(({ expression }) => around(expression, hops + 1)).find(Boolean);
    const [name, callee] = [rootName(node.callee), unwrap(node.callee as Expression)];
    const line = source.lineOf(callee.type === "MemberExpression" ? callee.property : node);
    return inner && name ? [[name, line], ...inner] : inner;
  };
  const exported = new Set(exports.flatMap(([, , local, from]) => (from === undefined ? local : [])));
  return [...exported].flatMap((local) =>
    (around(valueNamed(local), 0) ?? []).map(([name, line]): [string, string, number] => [local, name, line]),
  );
}
