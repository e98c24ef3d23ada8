// What a Java file declares and imports.

import {
  ANONYMOUS_TYPE,
  type Declaration,
  type DeclarationSyntax,
  type Head,
  type ImportClause,
  type SourceFile,
} from "../../analysis/tree-sitter/declarations.ts";
import { childOf, childrenOf, type Node } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { modifiersOf } from "./lower.ts";
import { parsing } from "./syntax.ts";

const QUERY = `
[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @definition.class
[(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @definition.interface
(enum_declaration name: (_) @name) @definition.enum`;

/** The name in a package or import declaration. */
function declaredPath(declaration: Node | undefined): string {
  return childOf(declaration, "scoped_identifier", "identifier")?.text.replace(/\s/g, "") ?? "";
}

/** The package that a file is in. */
export function packageOf({ root }: ParsedFile): string {
  return declaredPath(childOf(root, "package_declaration"));
}

function declare({ node, parent }: Declaration, file: SourceFile): Head {
  const isImplicitlyPublic = /^(?:interface_body|enum_body|formal_parameters)$/.test(node.parent?.type ?? "");
  return {
    exported: isImplicitlyPublic || modifiersOf(node).includes("public"),
    ...(node.type === "class_body" && { name: ANONYMOUS_TYPE }),
    ...(parent === undefined && { namespace: packageOf(file) }),
  };
}

function imports({ root }: ParsedFile): ImportClause[] {
  return childrenOf(root, "import_declaration").map((at) => {
    const path = declaredPath(at);
    return { path, local: childOf(at, "asterisk") ? "*" : path.slice(path.lastIndexOf(".") + 1), at };
  });
}

/** The rules. */
export const declarations: DeclarationSyntax = { ...parsing, declarations: QUERY, declare, imports };
