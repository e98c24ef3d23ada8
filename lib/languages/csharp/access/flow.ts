// C#'s control flow. A property with a body is a function.
import * as rule from "../../../analysis/tree-sitter/flow.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, lineOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { block, cases, type Flow, OPAQUE, operation } from "../../../model/flow.ts";

function attributesOf(node: Node, read: rule.Read): Flow[] {
  return childrenOf(node, "attribute_list").flatMap((list) => rule.each(list, read, "attribute"));
}

/** What follows the `=` of a declaration. */
function initializer(node: Node): Part {
  return node.children.find(({ type }) => type === "=")?.nextNamedSibling;
}

const declarations: rule.Declarations = {
  parameter: (node, read) => ({
    ...rule.parameterOf(node, read, "name", initializer),
    decorators: attributesOf(node, read),
  }),
  decorators: attributesOf,
};

/** `of.name`, where the name may have type arguments. */
function member(of: Flow, name: Flow, optional = false): Flow {
  if (name.kind === "call") return { ...name, callee: member(of, name.callee, optional) };
  return name.kind === "name" ? { ...name, kind: "get", of, ...(optional && { optional }) } : OPAQUE;
}

/** Whether a subject fits a pattern, whose variable is then set. */
function fits(subject: Flow, pattern: Part, read: rule.Read): Flow {
  if (pattern?.type === "negated_pattern") return operation("!", fits(subject, partOf(pattern, 0), read));
  if (pattern?.type === "constant_pattern") return operation("==", subject, read(partOf(pattern, 0)));
  if (pattern?.type === "or_pattern")
    return operation("||", ...childrenOf(pattern).map((each) => fits(subject, each, read)));
  const [name, test] = [partOf(pattern, "name"), operation("instanceof", subject, read(partOf(pattern, "type")))];
  return name ? block({ kind: "set", target: read(name), value: subject }, test) : test;
}

/** The rules. */
export const flowRules: rule.FlowRules = {
  "method_declaration constructor_declaration local_function_statement lambda_expression anonymous_method_expression": (
    node,
    read,
  ) => rule.functionOf(node, read, declarations, partOf(node, "body") ?? childOf(node, "block")),
  property_declaration(node, read) {
    const getter = childrenOf(partOf(node, "accessors")).find((each) => textAt(each, "name") === "get");
    const body = childOf(node, "arrow_expression_clause") ?? partOf(getter, "body");
    return body
      ? rule.functionOf(node, read, declarations, body)
      : rule.assignment("name", initializer, true)(node, read);
  },
  "class_declaration struct_declaration record_declaration interface_declaration": (node, read) =>
    rule.classOf(node, read, rule.each(childOf(node, "base_list"), read), attributesOf(node, read)),
  "implicit_parameter predefined_type": (node) => rule.named(node),
  "interpolated_string_expression verbatim_string_literal": rule.string,
  attribute: rule.call(rule.inner("name"), (node) => childOf(node, "attribute_argument_list")),
  "argument attribute_argument"(node, read) {
    const value = partOf(node, -1);
    if (value?.type === "assignment_expression") return rule.keyword("left", "right")(value, read);
    return rule.keyword(() => (childrenOf(node).length > 1 ? partOf(node, 0) : undefined), -1)(node, read);
  },
  generic_name: rule.generic(0, 1),
  "member_access_expression qualified_name": (node, read) =>
    member(read(partOf(node, "expression") ?? node.firstChild), read(partOf(node, "name"))),
  conditional_access_expression: (node, read) => member(read(partOf(node, 0)), read(partOf(node, -1)), true),
  invocation_expression: rule.call(rule.inner("function")),
  element_access_expression: rule.index("expression", "subscript"),
  object_creation_expression(node, read) {
    const made = rule.call(rule.inner("type"))(node, read);
    const fields = read(partOf(node, "initializer"));
    return made.kind === "call" && fields.kind === "list" ? { ...made, args: [...made.args, ...fields.items] } : made;
  },
  "initializer_expression collection_expression tuple_expression": (node, read) => ({
    kind: "list",
    items: childrenOf(node).map((each) =>
      each.type === "assignment_expression" ? rule.keyword("left", "right")(each, read) : read(each),
    ),
  }),
  "array_creation_expression implicit_array_creation_expression cast_expression": rule.inner(-1),
  as_expression: rule.inner("left"),
  is_pattern_expression: (node, read) => fits(read(partOf(node, "expression")), partOf(node, "pattern"), read),
  is_expression: (node, read) => operation("instanceof", ...rule.each(node, read)),
  variable_declaration(node, read) {
    const type = read(partOf(node, "type"));
    const declared = rule.each(node, read, "variable_declarator");
    return block(...declared.map((each) => (each.kind === "set" ? { ...each, type } : each)));
  },
  variable_declarator: rule.assignment(0, initializer, true),
  declaration_expression: (node) => ({
    kind: "set",
    target: { kind: "name", name: textAt(node, "name"), line: lineOf(node) },
    value: OPAQUE,
  }),
  foreach_statement: rule.loop("left", "right"),
  using_statement: rule.statements,
  try_statement: rule.attempt("catch_clause", (clause, read) => {
    const declared = childOf(clause, "catch_declaration");
    return rule.caught(partOf(declared, "type"), partOf(declared, "name"), read(partOf(clause, "body")), read);
  }),
  "switch_statement switch_expression"(node, read) {
    const subject = read(partOf(node, 0));
    const armOf = (arm: Node): [Flow | undefined, Flow] => {
      const [first, ...code] = childrenOf(arm).filter(({ type }) => type !== "break_statement");
      const isDefault = arm.firstChild?.type === "default" || first?.type === "discard";
      const body = (arm.firstChild?.type === "default" ? [first, ...code] : code).map((each) => read(each));
      return [isDefault ? undefined : fits(subject, first, read), block(...body)];
    };
    return cases(childrenOf(partOf(node, "body") ?? node, "switch_section", "switch_expression_arm").map(armOf));
  },
};
