// What a C# file declares and imports.

import type {
  Declaration,
  DeclarationSyntax,
  Head,
  ImportClause,
  SourceFile,
} from "../../analysis/tree-sitter/declarations.ts";
import { partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { modifiersOf, namespaceOf, parsing, plainName } from "./syntax.ts";

const QUERY = `
[(class_declaration name: (_) @name) (record_declaration name: (_) @name) (struct_declaration name: (_) @name)] @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(delegate_declaration name: (_) @name) @definition.type
(using_directive) @using
(namespace_declaration body: (_) @namespace)
(file_scoped_namespace_declaration) @namespace`;

/** A namespace and those around it, innermost first. */
function withOuterNamespaces(namespace: string): string[] {
  const segments = namespace.split(".").filter(Boolean);
  return segments.map((_, dropped) => segments.slice(0, segments.length - dropped).join("."));
}

/** The namespaces that a file declares, each with those around it. */
export function namespacesIn({ captured }: ParsedFile): string[] {
  return [...new Set(captured("namespace").flatMap((node) => withOuterNamespaces(namespaceOf(node))))];
}

function declare({ node, kind, parent }: Declaration, { outline }: SourceFile): Head {
  const modifiers = modifiersOf(node);
  if (parent === undefined && kind !== "function")
    return { exported: !modifiers.includes("file"), namespace: namespaceOf(node) };
  const isOpen = kind === "constant" || node.type === "parameter" || outline.all[parent ?? -1]?.kind === "interface";
  return { exported: isOpen || modifiers.some((word) => /^(?:public|internal|protected)$/.test(word)) };
}

function imports({ captured }: ParsedFile): ImportClause[] {
  return captured("using").map((at) => ({ path: plainName(partOf(at, -1)), local: textAt(at, "name") || "*", at }));
}

/** The rules. */
export const declarations: DeclarationSyntax = { ...parsing, declarations: QUERY, declare, imports };
