// What a Ruby file declares.

import type { Declaration } from "../../analysis/tree-sitter/declarations.ts";
import { ANONYMOUS_TYPE, type DeclarationSyntax, type Head } from "../../analysis/tree-sitter/declarations.ts";
import { type Node, textAt } from "../../analysis/tree-sitter/nodes.ts";
import { isPrivate, parsing, wholeName } from "./syntax.ts";

/** In a query, matches the calls that make a class. */
export const MAKER = String.raw`^(::)?(Struct\\.new|Class\\.new|Module\\.new|Data\\.define)\\b`;

const QUERY = `
(class name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.class
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.module
(assignment left: (constant) @name right: (_) @value (#not-match? @value "${MAKER}")) @definition.constant
(left_assignment_list (constant) @name @definition.constant)
(assignment left: (constant) @name right: (call) @value (#match? @value "${MAKER}")) @definition.class
(program (method name: (_) @name) @definition.method)`;

/** Where `A::B` puts `B`. */
function placeOf(node: Node, name: string, parent: number | undefined): Partial<Head> {
  if (parent !== undefined && !name.includes("::")) return {};
  return { parent: undefined, namespace: wholeName(name, node).split("::").slice(0, -1).join(".") };
}

function declare({ node, name, kind, parent }: Declaration): Head {
  const global = parent === undefined && { namespace: "" };
  if (kind === "class" && node.type === "call") return { exported: true, name: ANONYMOUS_TYPE };
  if (kind === "class" || kind === "module")
    return { exported: true, ...placeOf(node, textAt(node, "name") || name.text, parent) };
  if (kind === "constant") return { exported: true, ...global };
  if (node.type.endsWith("method"))
    return { exported: !isPrivate(node), ...(global && { kind: "function", ...global }) };
  // What is lent to views, or mixed into another file's class, is not this file's to export.
  return { exported: kind !== "function" && kind !== "extension" };
}

/** The rules. */
export const declarations: DeclarationSyntax = { ...parsing, declarations: QUERY, declare };
