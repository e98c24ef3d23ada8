// What a Python file declares and imports.

import type {
  Declaration,
  DeclarationSyntax,
  Declarations,
  Head,
  ImportClause,
  SourceFile,
} from "../../analysis/tree-sitter/declarations.ts";
import { childrenOf, type Node } from "../../analysis/tree-sitter/nodes.ts";
import type { Expansion, ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { boundBy, importsOf } from "./imports.ts";
import { parsing } from "./syntax.ts";

/** The captures of an assignment that may declare a variable. */
export const ASSIGNS = "@definition.variable @assignment";

const QUERY = `
(class_definition name: (_) @name) @definition.class
(function_definition name: (_) @name) @definition.function
(assignment left: (identifier) @name @local type: (_)? @type right: (_)? @value) ${ASSIGNS}
(assignment left: [(pattern_list) (tuple_pattern) (list_pattern)] @unpacked right: (_) @value) ${ASSIGNS}
(type_alias_statement left: (type [(identifier) @name (generic_type . (identifier) @name)]) right: (_) @value) ${ASSIGNS}
[(import_statement) (import_from_statement) ] @statement`;

function namesIn(pattern: Node): Node[] {
  if (pattern.type === "identifier") return [pattern];
  return pattern.type.includes("pattern") ? childrenOf(pattern).flatMap(namesIn) : [];
}

/** An assignment that unpacks is one for each name. Patterns for that would take longer to compile than all the others. */
const expanded: Expansion = (captures) => {
  const pattern = captures.find(({ name }) => name === "unpacked")?.node;
  return pattern && namesIn(pattern).map((node) => ["name", "local"].map((name) => ({ name, node })));
};

function isExported({ name: { text: name }, parent }: Declaration, outline: Declarations): boolean {
  const holder = outline.all[parent ?? -1];
  if (!holder) return !name.startsWith("_");
  return holder.kind === "class" && (!name.startsWith("_") || name.endsWith("__")) && isExported(holder, outline);
}

function declare(declaration: Declaration, { outline }: SourceFile): Head {
  const { node, name, match, parent } = declaration;
  const exported = isExported(declaration, outline);
  if (!match.assignment) return { exported };
  if (parent !== undefined) return { exported, kind: "field" };
  const isType = node.type === "type_alias_statement" || match.type?.text.endsWith("TypeAlias");
  return { exported, kind: isType ? "type" : name.text === name.text.toUpperCase() ? "constant" : "variable" };
}

function imports({ captured }: ParsedFile): ImportClause[] {
  return captured("statement").flatMap((at) =>
    importsOf(at)
      .flatMap(boundBy)
      .map((clause) => ({ ...clause, at })),
  );
}

/** The rules. */
export const declarations: DeclarationSyntax = { ...parsing, declarations: QUERY, expanded, declare, imports };
