// What a PHP file declares and imports.

import {
  ANONYMOUS_TYPE,
  type Declaration,
  type DeclarationSyntax,
  type Head,
  type ImportClause,
  type SourceFile,
} from "../../analysis/tree-sitter/declarations.ts";
import { childOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { modifiersOf, namespaceOf, parsing, TYPES } from "./syntax.ts";

const QUERY = `
(class_declaration name: (_) @name) @definition.class
[(interface_declaration name: (_) @name) (trait_declaration name: (_) @name)] @definition.interface
(anonymous_class "class" @name) @definition.class
(enum_declaration name: (_) @name) @definition.enum
(const_declaration (const_element . (name) @name . (_) @value)) @definition.constant
(function_definition name: (_) @name return_type: (_)? @type) @definition.function
(namespace_use_clause) @import
(namespace_definition name: (_) @namespace)`;

/** A namespace as the index spells it. */
export function dotted(namespace: string): string {
  return namespace.replaceAll("\\", ".");
}

function declare({ node, kind, parent: around }: Declaration, { outline }: SourceFile): Head {
  // A promoted parameter lies in the constructor, and belongs to the class. A function or a class within a function is global.
  const isGlobal = kind === "function" || TYPES.includes(node.type);
  const parent =
    node.type === "property_promotion_parameter" ? outline.typeAround(node)?.index : isGlobal ? undefined : around;
  return {
    parent,
    exported: isGlobal || !modifiersOf(node).includes("private"),
    ...(node.type === "anonymous_class" && { name: ANONYMOUS_TYPE }),
    ...(parent === undefined && { namespace: dotted(namespaceOf(node)) }),
  };
}

function imports({ captured }: ParsedFile): ImportClause[] {
  return captured("import").map((at) => {
    const { parent } = at;
    const group = parent?.type === "namespace_use_group" ? childOf(parent.parent, "namespace_name") : undefined;
    const path = `${group ? `${group.text}\\` : ""}${textAt(at, 0)}`.replace(/^\\/, "");
    return { path, local: textAt(at, "alias") || path.slice(path.lastIndexOf("\\") + 1), at };
  });
}

/** The rules. */
export const declarations: DeclarationSyntax = { ...parsing, declarations: QUERY, declare, imports };
