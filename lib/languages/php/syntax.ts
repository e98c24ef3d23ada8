// What the readers of PHP's syntax share.

import { blank } from "../../analysis/extract/lines.ts";
import { childrenOf, type Node, type Part, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { TokenSyntax } from "../../analysis/tree-sitter/tokens.ts";

/** The node types that declare a type. */
export const TYPES = ["class", "interface", "trait", "enum"].map((kind) => `${kind}_declaration`);

/** The node types of `require` and its kin. */
export const INCLUDES = ["require", "require_once", "include", "include_once"].map((word) => `${word}_expression`);

/** The namespace that a node is in. */
export function namespaceOf(node: Node): string {
  const declared = childrenOf(node.tree.rootNode, "namespace_definition");
  return textAt(
    declared.findLast(({ startIndex }) => startIndex <= node.startIndex),
    "name",
  );
}

/** The words before a declaration. */
export function modifiersOf(node: Part): string[] {
  const written = childrenOf(node).flatMap(({ type, text }) => (type.endsWith("_modifier") ? text.toLowerCase() : []));
  return node?.type === "const_declaration" || node?.type === "enum_case" ? [...written, "const"] : written;
}

/** The traits, the parent and the interfaces of a type, in the order of look-up. */
export function basesOf(node: Node): Node[] {
  const clauses = [
    ...childrenOf(partOf(node, "body"), "use_declaration"),
    ...childrenOf(node, "base_clause", "class_interface_clause"),
  ];
  return clauses.flatMap((clause) => childrenOf(clause, "name", "qualified_name"));
}

/** The path of an included file from the including one's folder, if it is spelt out: `__DIR__ . "/../a.php"`. */
export function includedPath(node: Part): string | undefined {
  if (node?.type === "parenthesized_expression") return includedPath(partOf(node, 0));
  const isJoined = node?.type === "binary_expression";
  const path = stringOf(isJoined ? partOf(node, "right") : node);
  if (path === undefined || !path.endsWith(".php")) return undefined;
  if (!isJoined) return `./${path}`;
  const start = textAt(node, "left").replace(/\s/g, "");
  if (start === "__DIR__" || start === "dirname(__FILE__)") return `.${path}`;
  const [up, levels = "1"] = /^dirname\(__DIR__(?:,(\d))?\)$/.exec(start) ?? [];
  return up && `${"../".repeat(Number(levels))}${path.replace(/^\//, "")}`;
}

/** The text without what the grammar fails on: the cast `(void)`, the pipe, and `clone` with two arguments. */
function prepared(text: string): string {
  return text
    .replace(/\(void\)(?=\s*[$\w\\])/g, blank)
    .replace(/(?<=\s)\|>(?=\s)/g, "||")
    .replace(/(?<![\w$>:])clone(?=\(\$\w+,)/g, "cl_ne");
}

/** How a file is parsed. */
export const parsing: TokenSyntax = {
  grammar: "php",
  prepared,
  directive: /^\/\*\*.*@(?:[A-Z]|test\b|dataProvider\b|depends\b)/s,
};
