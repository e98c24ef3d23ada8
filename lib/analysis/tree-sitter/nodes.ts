// Small readers of syntax nodes. Each takes a missing node, since a broken file can lack any part.
import type { Node } from "./grammar.ts";

export type { Node };

/** A node that may be missing. */
export type Part = Node | null | undefined;

/** Finds a part of a node: by a field's name, by its place among the named children, or by a function. */
export type Pick = string | number | ((node: Node) => Part);

/** The line on which a node starts. */
export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

/** The named children, without comments. With `types`, only the children of those types. */
export function childrenOf(node: Part, ...types: string[]): Node[] {
  const children = node?.namedChildren ?? [];
  return children.filter(({ type }) =>
    types.length > 0 ? types.includes(type) : !type.endsWith("comment") && type !== "line_continuation",
  );
}

/** The first child of one of these types. */
export function childOf(node: Part, ...types: string[]): Node | undefined {
  return childrenOf(node, ...types)[0];
}

/** One part of a node. */
export function partOf(node: Part, pick: Pick): Node | undefined {
  if (!node) return undefined;
  if (typeof pick === "number") return childrenOf(node).at(pick);
  return (typeof pick === "string" ? node.childForFieldName(pick) : pick(node)) ?? undefined;
}

/** The text of a part, or "". */
export function textAt(node: Part, pick: Pick): string {
  return partOf(node, pick)?.text ?? "";
}

/** Every named child in a field that repeats. */
export function partsOf(node: Part, field: string): Node[] {
  return node?.childrenForFieldName(field).filter((child) => child.isNamed) ?? [];
}

/** The nearest node around this one that is of one of these types. */
export function enclosing(node: Node, types: readonly string[]): Node | undefined {
  let around = node.parent;
  while (around && !types.includes(around.type)) around = around.parent;
  return around ?? undefined;
}

/** The value of a string literal with no interpolation; undefined for any other node. */
export function stringOf(node: Part): string | undefined {
  const [, prefix, quote, content] = /^([@r]?)("""|'''|["'`])(.*)\2$/s.exec(node?.text ?? "") ?? [];
  if (content === undefined || !node?.type.includes("string")) return undefined;
  if (childrenOf(node).some(({ type }) => !/content|fragment|escape|^string_(?:start|end)$/.test(type)))
    return undefined;
  return prefix || quote === "`" ? content : content.replace(/\\([\\"'])/g, "$1");
}

/** The part at the end of a path of picks, as in `partAt(call, "arguments", 0)`. */
export function partAt(node: Part, ...picks: Pick[]): Node | undefined {
  return picks.reduce<Node | undefined>(partOf, node ?? undefined);
}
