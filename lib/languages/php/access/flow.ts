// PHP's control flow.
import * as rule from "../../../analysis/tree-sitter/flow.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { block, cases, equalsAny, type Flow, operation } from "../../../model/flow.ts";

function attributesOf(node: Node, read: rule.Read): Flow[] {
  return childrenOf(childOf(node, "attribute_list")).flatMap((group) => rule.each(group, read));
}

const declarations: rule.Declarations = {
  parameter: (node, read) => ({
    ...rule.parameterOf(node, read, "name", "default_value"),
    decorators: attributesOf(node, read),
  }),
  decorators: attributesOf,
};

/** The rules. */
export const flowRules: rule.FlowRules = {
  "function_definition method_declaration anonymous_function anonymous_function_creation_expression arrow_function": (
    node,
    read,
  ) => rule.functionOf(node, read, declarations),
  "class_declaration trait_declaration enum_declaration interface_declaration": (node, read) =>
    rule.classOf(node, read, rule.each(childOf(node, "base_clause"), read), attributesOf(node, read)),
  variable_name: (node) => rule.named(node, node.text === "$this" ? "this" : node.text),
  relative_scope: (node) => rule.named(node, node.text === "parent" ? "super" : "this"),
  qualified_name: rule.inner(-1),
  "encapsed_string heredoc_body nowdoc_body": rule.string,
  "heredoc nowdoc": rule.inner("value"),
  nowdoc_string: (node) => rule.literal(node.text, node),
  "member_access_expression nullsafe_member_access_expression": rule.member("object", "name"),
  "member_call_expression nullsafe_member_call_expression": rule.call(rule.member("object", "name")),
  scoped_call_expression: rule.call(rule.member("scope", "name")),
  class_constant_access_expression: (node, read) =>
    (textAt(node, 1) === "class" ? rule.inner(0) : rule.member(0, 1))(node, read),
  function_call_expression: rule.call(rule.inner("function")),
  object_creation_expression: rule.call(rule.inner(0), (node) => childOf(node, "arguments")),
  attribute: rule.call(rule.inner(0), "parameters"),
  argument: rule.keyword("name", -1),
  variadic_unpacking: rule.spread,
  subscript_expression: rule.index(0, 1),
  "array_creation_expression list_literal": rule.list,
  array_element_initializer: rule.entry,
  cast_expression: rule.inner("value"),
  binary_expression(node, read) {
    const flow = rule.binary(node, read);
    if (flow.kind !== "operation") return flow;
    return flow.operator === "." ? operation("+", ...flow.operands) : flow;
  },
  "const_element property_element": (node, read) => ({
    kind: "set",
    target: rule.named(node, textAt(node, 0).replace("$", "")),
    value: childrenOf(node).length > 1 ? read(partOf(node, -1)) : { kind: "other", items: [] },
    declares: true,
  }),
  "if_statement else_if_clause conditional_expression": rule.branch("body"),
  colon_block: rule.statements,
  foreach_statement: rule.loop((node) => {
    const target = partOf(node, 1);
    return target?.type === "pair" ? partOf(target, -1) : target;
  }, 0),
  exit_statement: rule.leaving("throw"),
  try_statement: rule.attempt("catch_clause", (clause, read) =>
    rule.caught(partOf(clause, "type"), partOf(clause, "name"), read(partOf(clause, "body")), read),
  ),
  "switch_statement match_expression"(node, read) {
    const armOf = (arm: Node): [Flow | undefined, Flow] => {
      const code = childrenOf(arm).filter(({ type }) => type !== "break_statement");
      const first = arm.type.includes("default") ? undefined : code.shift();
      const values = first?.type === "match_condition_list" ? rule.each(first, read) : first ? [read(first)] : [];
      return [equalsAny(read(partOf(node, "condition")), values), block(...code.map((each) => read(each)))];
    };
    return cases(childrenOf(partOf(node, "body")).map(armOf));
  },
  namespace_use_declaration: rule.ignored,
};
