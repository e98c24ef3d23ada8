// What a Rust file declares and imports.

import type {
  Declaration,
  DeclarationSyntax,
  Head,
  ImportClause,
  SourceFile,
} from "../../analysis/tree-sitter/declarations.ts";
import { partOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { attributesOf, fromFile, isPublic, parsing, usedIn } from "./syntax.ts";
import { withItemsUnwrapped } from "./wrapped-items.ts";

const QUERY = `
[(struct_item name: (_) @name) (union_item name: (_) @name)] @definition.class
(enum_item name: (_) @name) @definition.enum
(trait_item name: (_) @name) @definition.interface
(type_item name: (_) @name type: (_) @type) @definition.type
(mod_item name: (_) @name body: (_)) @definition.module
(impl_item type: (_) @name) @definition.extension
[(function_item name: (_) @name return_type: (_)? @type) (function_signature_item name: (_) @name return_type: (_)? @type)
  (macro_definition name: (_) @name)] @definition.function
(const_item name: (_) @name type: (_) @type) @definition.constant
(static_item name: (_) @name type: (_) @type) @definition.variable
(mod_item) @module
[(use_declaration) (extern_crate_declaration)] @use`;

function declare({ node, kind, parent }: Declaration, { outline }: SourceFile): Head {
  const holder = outline.all[parent ?? -1]?.node;
  const isOpen = node.type === "enum_variant" || holder?.type === "trait_item" || partOf(holder, "trait") !== undefined;
  const isExportedMacro =
    node.type === "macro_definition" && attributesOf(node).some(({ text }) => text === "macro_export");
  return { exported: kind !== "extension" && (isOpen || isExportedMacro || isPublic(node)) };
}

/** A name in an inline module's own `use` is not the module's namesake. */
function imports({ captured }: ParsedFile): ImportClause[] {
  return captured("use").flatMap((at) =>
    usedIn(at).map(([local, path]) => ({
      local,
      path: path.startsWith(`${local}::`) || path === local ? path : fromFile(path, at),
      at,
    })),
  );
}

/** The rules. */
export const declarations: DeclarationSyntax = {
  ...parsing,
  declarations: QUERY,
  prepared: withItemsUnwrapped,
  declare,
  imports,
};
