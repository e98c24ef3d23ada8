// Java's control flow.
import * as rule from "../../../analysis/tree-sitter/flow.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, partOf } from "../../../analysis/tree-sitter/nodes.ts";
import { block, cases, equalsAny, type Flow } from "../../../model/flow.ts";

function annotationsOf(node: Node, read: rule.Read): Flow[] {
  return rule.each(childOf(node, "modifiers"), read);
}

const declarations: rule.Declarations = {
  parameter: (node, read) => ({ ...rule.parameterOf(node, read), decorators: annotationsOf(node, read) }),
  decorators: annotationsOf,
};

const variables: rule.FlowRule = (node, read) => {
  const type = read(partOf(node, "type"));
  const declared = rule.each(node, read, "variable_declarator");
  return block(
    ...annotationsOf(node, read),
    ...declared.map((each) => (each.kind === "set" ? { ...each, type } : each)),
  );
};

/** The rules. */
export const flowRules: rule.FlowRules = {
  "method_declaration constructor_declaration lambda_expression": (node, read) =>
    rule.functionOf(node, read, declarations),
  "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration"(
    node,
    read,
  ) {
    const clauses = childrenOf(node, "superclass", "super_interfaces", "extends_interfaces");
    const bases = clauses.flatMap((clause) => rule.each(childOf(clause, "type_list") ?? clause, read));
    return rule.classOf(node, read, bases, annotationsOf(node, read));
  },
  "constructor_body class_body enum_body_declarations": rule.statements,
  "annotation marker_annotation": rule.call(rule.inner("name")),
  element_value_pair: rule.keyword("key", "value"),
  "array_initializer element_value_array_initializer": rule.list,
  "array_creation_expression cast_expression": rule.inner(-1),
  field_access: rule.member("object", "field"),
  "scoped_identifier scoped_type_identifier method_reference": rule.member(0, -1),
  generic_type: rule.generic(0, 1),
  array_access: rule.index("array", "index"),
  method_invocation: rule.call(rule.member("object", "name")),
  explicit_constructor_invocation: rule.call(rule.inner("constructor")),
  object_creation_expression(node, read) {
    const made = rule.call(rule.inner("type"))(node, read);
    const members = rule.each(node, read, "class_body");
    return made.kind === "call" ? { ...made, args: [...made.args, ...members] } : made;
  },
  instanceof_expression(node, read) {
    const [subject, name] = [read(partOf(node, "left")), partOf(node, "name")];
    const test = rule.operated("instanceof", subject, read(partOf(node, "right")));
    return name ? block({ kind: "set", target: read(name), value: subject }, test) : test;
  },
  "local_variable_declaration field_declaration constant_declaration": variables,
  variable_declarator: rule.assignment("name", "value", true),
  enhanced_for_statement: rule.loop("name", "value"),
  "try_statement try_with_resources_statement": rule.attempt("catch_clause", (clause, read) => {
    const parameter = childOf(clause, "catch_formal_parameter");
    return rule.caught(childOf(parameter, "catch_type"), partOf(parameter, "name"), read(partOf(clause, "body")), read);
  }),
  switch_expression(node, read) {
    const armOf = (arm: Node): [Flow | undefined, Flow] => {
      const values = childrenOf(arm, "switch_label").flatMap((label) => rule.each(label, read));
      const code = childrenOf(arm).filter(({ type }) => type !== "switch_label" && type !== "break_statement");
      return [equalsAny(read(partOf(node, "condition")), values), block(...code.map((each) => read(each)))];
    };
    return cases(childrenOf(partOf(node, "body")).map(armOf));
  },
  package_declaration: rule.ignored,
};
