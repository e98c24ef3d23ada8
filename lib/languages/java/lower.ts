import { type ClassSyntax, lowerClasses, type MemberParts } from "../../analysis/tree-sitter/classes.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import type { Lowering, Rule } from "../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, partOf, partsOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../analysis/tree-sitter/rules.ts";
import type { Expr } from "../../model/program.ts";
import { prefixCalls } from "./prefixes.ts";

/** The node types that declare a type. */
export const TYPES = ["class", "interface", "enum", "record", "annotation_type"].map((kind) => `${kind}_declaration`);

/** The words before a declaration, with those that its kind implies. */
export function modifiersOf(node: Node): string[] {
  const written = childOf(node, "modifiers")?.children.flatMap((each) => (each.isNamed ? [] : each.type)) ?? [];
  if (node.type === "constant_declaration") return ["static"];
  // Lombok makes the fields of such a class static.
  const isUtility = (): boolean =>
    /@(?:[\w.]+\.)?UtilityClass\b/.test(childOf(node.parent?.parent, "modifiers")?.text ?? "");
  if (node.type === "field_declaration" && !written.includes("static") && isUtility()) return [...written, "static"];
  return /^(?:interface|annotation_type)_declaration$/.test(node.type) ? [...written, "interface"] : written;
}

/** The types that a declaration extends or implements. */
export function basesOf(node: Node): Node[] {
  const clauses = childrenOf(node, "superclass", "super_interfaces", "extends_interfaces");
  return clauses.flatMap((clause) => childrenOf(childOf(clause, "type_list") ?? clause));
}

const fields = (node: Node): MemberParts[] =>
  partsOf(node, "declarator").map((each) => ({
    name: partOf(each, "name"),
    type: partOf(node, "type"),
    value: modifiersOf(node).includes("static") ? partOf(each, "value") : undefined,
  }));

const classes: ClassSyntax = {
  types: TYPES,
  annotations: (node) => childrenOf(childOf(node, "modifiers"), "annotation", "marker_annotation"),
  modifiers: modifiersOf,
  bases: basesOf,
  body: (node) =>
    childrenOf(partOf(node, "body")).flatMap((each) =>
      each.type === "enum_body_declarations" ? childrenOf(each) : each,
    ),
  members: {
    "field_declaration constant_declaration": fields,
    method_declaration: (node) => [{ name: partOf(node, "name"), type: partOf(node, "type"), method: true }],
  },
  implicitThis: true,
};

const annotation: Rule<Expr> = (node, lower) =>
  lower.call(["id", textAt(node, "name")], childrenOf(partOf(node, "arguments")), node);

/** A name that starts with a package is looked up whole. */
const fieldAccess: Rule<Expr> = (node, lower) =>
  /^(?:[a-z]\w*\.){2,}[A-Z]\w*$/.test(node.text) ? ["id", node.text] : rule.member("object", "field")(node, lower);

/** The tables. */
export const lowering: Lowering = {
  expressions: {
    "identifier type_identifier scoped_type_identifier": rule.identifier,
    string_literal: rule.string,
    decimal_integer_literal: rule.number,
    "true false": rule.boolean,
    "parenthesized_expression generic_type class_literal": rule.inner(),
    field_access: fieldAccess,
    binary_expression: rule.binary(),
    element_value_array_initializer: rule.list,
    "annotation marker_annotation": annotation,
    method_declaration: (node) => {
      const parameters = childrenOf(partOf(node, "parameters"));
      return ["fn", parameters.length > 0 ? { types: parameters.map((each) => textAt(each, "type") || null) } : {}];
    },
  },
  arguments: { element_value_pair: rule.keyword("key", "value") },
  statements: {
    program: (node, lower) => [
      ...lowerClasses(childrenOf(node, ...TYPES), lower, classes),
      ...prefixCalls(node, lower),
    ],
  },
};
