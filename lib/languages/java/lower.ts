import { type ClassSyntax, lowerClasses, type MemberParts } from "../../analysis/tree-sitter/classes.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import type { Lowering, Rule, Rules } from "../../analysis/tree-sitter/lower.ts";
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

/** The evaluator is given no constructors, and only the values of static fields. */
function classesOf(isWhole: boolean): ClassSyntax {
  const fields = (node: Node): MemberParts[] =>
    partsOf(node, "declarator").map((each) => ({
      name: partOf(each, "name"),
      type: partOf(node, "type"),
      value: isWhole || modifiersOf(node).includes("static") ? partOf(each, "value") : undefined,
    }));
  const method = (node: Node): MemberParts[] => [
    { name: partOf(node, "name"), type: partOf(node, "type"), method: true },
  ];
  return {
    types: TYPES,
    modifiers: modifiersOf,
    bases: basesOf,
    body: (node) =>
      childrenOf(partOf(node, "body")).flatMap((each) =>
        each.type === "enum_body_declarations" ? childrenOf(each) : each,
      ),
    members: {
      "field_declaration constant_declaration": fields,
      method_declaration: method,
      ...(isWhole && { constructor_declaration: method }),
    },
    implicitThis: true,
  };
}

const annotation: Rule<Expr> = (node, lower) =>
  lower.call(["id", textAt(node, "name")], childrenOf(partOf(node, "arguments")), node);

/** A name that starts with a package is looked up whole. */
const fieldAccess: Rule<Expr> = (node, lower) =>
  /^(?:[a-z]\w*\.){2,}[A-Z]\w*$/.test(node.text) ? ["id", node.text] : rule.member("object", "field")(node, lower);

const fn = rule.closure((node) => {
  const list = partOf(node, "parameters");
  const nameOf = (each: Node): string =>
    each.type === "spread_parameter" ? `*${textAt(each, -1)}` : textAt(each, "name") || each.text;
  return {
    params: (list?.childCount === 0 ? [list] : childrenOf(list)).map((each) => [nameOf(each), "", undefined, each]),
    body: partOf(node, "body"),
  };
});

/** The evaluator runs no method, so only a whole program has their code. */
const whole: Rules = {
  expressions: {
    "method_declaration constructor_declaration lambda_expression": fn,
    "this super": rule.identifier,
    null_literal: rule.none,
    "annotation marker_annotation": rule.call("name", "arguments"),
    array_initializer: rule.list,
    "array_creation_expression cast_expression": rule.inner(-1),
    "field_access scoped_identifier scoped_type_identifier method_reference": rule.member(0, -1),
    generic_type: rule.generic(0, 1),
    array_access: rule.index("array", "index"),
    method_invocation: rule.methodCall("object", "name", "arguments"),
    explicit_constructor_invocation: rule.call("constructor", "arguments"),
    object_creation_expression: (node, lower) =>
      lower.call(
        lower.expr(partOf(node, "type")),
        [...childrenOf(partOf(node, "arguments")), ...childrenOf(node, "class_body")],
        node,
      ),
    instanceof_expression: (node, lower) => rule.isInstance(lower.expr(partOf(node, "left")), node, "right", lower),
    unary_expression: rule.unary,
    ternary_expression: rule.conditional(),
    assignment_expression: rule.assignment,
  },
  statements: {
    "block constructor_body class_body expression_statement resource_specification": rule.statements,
    local_variable_declaration: (node, lower) => partsOf(node, "declarator").flatMap((each) => lower.block(each)),
    "variable_declarator resource": rule.declaration("name", "value"),
    return_statement: rule.returning,
    throw_statement: rule.throwing,
    break_statement: rule.breaking,
    continue_statement: rule.continuing,
    if_statement: rule.branch(),
    enhanced_for_statement: rule.loop("name", "value"),
    "for_statement while_statement do_statement": rule.repeating,
    "try_statement try_with_resources_statement": rule.attempt("catch_clause", (clause) => {
      const parameter = childOf(clause, "catch_formal_parameter");
      return [childOf(parameter, "catch_type"), partOf(parameter, "name"), partOf(clause, "body")];
    }),
    switch_expression: rule.cases("condition", (node) =>
      childrenOf(partOf(node, "body")).map((arm) => [
        childrenOf(arm, "switch_label").flatMap((label) => childrenOf(label)),
        childrenOf(arm).filter(({ type }) => type !== "switch_label"),
      ]),
    ),
  },
};

/** The tables. */
export const lowering: Lowering = {
  whole,
  annotations: (node) => childrenOf(childOf(node, "modifiers"), "annotation", "marker_annotation"),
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
      ...lowerClasses(childrenOf(node, ...TYPES), lower, classesOf(lower.whole)),
      ...(lower.whole ? [] : prefixCalls(node, lower)),
    ],
  },
};
