// What the readers of C#'s syntax share.

import { blank } from "../../analysis/extract/lines.ts";
import type { Node, Part } from "../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, enclosing, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { TokenSyntax } from "../../analysis/tree-sitter/tokens.ts";

/** The node types that declare a type with members. */
export const TYPES = ["class", "interface", "struct", "record"].map((kind) => `${kind}_declaration`);

/** The name that stands in a prepared text for the empty collection. */
export const EMPTY = "__";

const EMPTY_COLLECTION = /((?:[=(,:{[]|=>|\?\?|\s\?|\breturn)\s*)\[\]/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(?:if|elif|else|endif|region|endregion|pragma|nullable|:)\b.*/gm;
const CONDITIONAL_TARGET = /\?(?=\.[\w.]+ (?:[-+|]|\?\?)?= )/g;
const REF_STRUCT_BOUND = /\ballows ref(?= struct\b)/g;
const COMPOUND_OPERATOR = /(\boperator\s+(?:checked\s+)?(?:[-+*/%&|^]|<<|>>>?))=/g;
const SLICE_PATTERN = /\.\.(?= ?var \w)/g;
const GENERIC_EXTENSION = /\bextension(<[\w, ]+>)(\([^(){};]*\))(\s*where\b[^{};]*)?(?=\s*\{)/g;

/** Entity Framework repeats the whole model in each migration. The copies name none of the project's code, and can be most of it. */
const PAST_MODEL =
  /( BuildTargetModel\(ModelBuilder modelBuilder\)\s*\{\s*)(#pragma[^#]*(?:#(?!pragma)[^#]*)*)(?=#pragma)/;

/**
 * The text without what the grammar fails on, and with everything at its place. It does not know the empty collection
 * `[]`, an assignment to `a?.b`, `allows ref struct`, `.. var rest`, `operator +=`, or the type parameters of an
 * extension block. It knows `#if` only between whole
 * declarations, so both branches are read as plain code.
 */
function prepared(text: string): string {
  return text
    .replace(PAST_MODEL, (_, head, body) => head + blank(body))
    .replace(DIRECTIVE, blank)
    .replace(CONDITIONAL_TARGET, blank)
    .replace(REF_STRUCT_BOUND, blank)
    .replace(SLICE_PATTERN, blank)
    .replace(COMPOUND_OPERATOR, "$1 ")
    .replace(GENERIC_EXTENSION, (_, types, receiver, bounds) => `extension${blank(types)}${receiver}${blank(bounds)}`)
    .replace(EMPTY_COLLECTION, `$1${EMPTY}`);
}

/** A dotted name without `global::`, type arguments or spaces. */
export function plainName(node: Part): string {
  if (node?.type === "qualified_name")
    return `${plainName(partOf(node, "qualifier"))}.${plainName(partOf(node, "name"))}`;
  return node?.text.replace(/^\w+::|^@|[<?].*/gs, "") ?? "";
}

/** The type arguments of a name, or of the member that is taken. */
export function typeArgumentsOf(node: Part): Node[] {
  const name = node?.type === "generic_name" ? node : partOf(node, "name");
  return childrenOf(childOf(name, "type_argument_list"));
}

/** The words before a declaration. */
export function modifiersOf(node: Part): string[] {
  return childrenOf(node, "modifier").map(({ text }) => text);
}

/** The types that a declaration extends or implements. */
export function basesOf(node: Part): Node[] {
  return childrenOf(childOf(node, "base_list")).flatMap((each) =>
    each.type === "argument_list" ? [] : each.type === "primary_constructor_base_type" ? (partOf(each, 0) ?? []) : each,
  );
}

/** The name of the class of an attribute, whose suffix may be left out. */
export function attributeName(name: Part): string {
  return plainName(name).replace(/(?:Attribute)?$/, "Attribute");
}

/** The namespace that a node is in. */
export function namespaceOf(node: Node): string {
  const around = enclosing(node, ["namespace_declaration"]);
  if (around) return [namespaceOf(around), plainName(partOf(around, "name"))].filter(Boolean).join(".");
  return plainName(partOf(childOf(node.tree.rootNode, "file_scoped_namespace_declaration"), "name"));
}

/** The parameter by which a method extends a type. The grammar reads `extension(T value) {…}` as a constructor. */
export function receiverOf(method: Node): Node | undefined {
  const block = method.type === "local_function_statement" ? method.parent?.parent : undefined;
  if (isExtensionBlock(block)) return partOf(partOf(block, "parameters"), 0);
  const first = partOf(partOf(method, "parameters"), 0);
  return modifiersOf(first).includes("this") ? first : undefined;
}

/** Whether a member is a block of extension methods. */
function isExtensionBlock(member: Part): boolean {
  return member?.type === "constructor_declaration" && textAt(member, "name") === "extension";
}

/** The members of a type, with those of its extension blocks. */
export function membersOf(type: Part): Node[] {
  return childrenOf(partOf(type, "body")).flatMap((each) =>
    isExtensionBlock(each) ? childrenOf(partOf(each, "body")) : each,
  );
}

/** How a file is parsed. */
export const parsing: TokenSyntax = { grammar: "c-sharp", prepared, lags: true };
