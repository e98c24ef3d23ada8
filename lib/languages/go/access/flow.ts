// Go's control flow.

import * as rule from "../../../analysis/tree-sitter/flow.ts";
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { childOf, childrenOf, partAt, partOf, partsOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { block, cases, equalsAny, type Flow, NOTHING, nameOf, OPAQUE } from "../../../model/flow.ts";

const ZERO: Record<string, string | boolean> = { string: "", bool: false };

const declarations: rule.Declarations = {
  parameter(node, read) {
    const [names, common] = [partsOf(node, "name"), rule.parameterOf(node, read)];
    return names.length > 0 ? names.map((name) => ({ ...common, target: read(name) })) : { ...common, target: OPAQUE };
  },
};

function oneOrList(items: Flow[]): Flow {
  return items.length === 1 && items[0] ? items[0] : { kind: "list", items };
}

/** A statement after the one that may stand before its condition. */
function initialized(node: Node, read: rule.Read, flow: Flow): Flow {
  const first = partOf(node, "initializer");
  return first ? block(read(first), flow) : flow;
}

/** A struct's fields are named by bare words. */
const field: rule.FlowRule = (node, read) => {
  const [key, value = OPAQUE] = rule.each(node, read);
  return { kind: "pair", key: key?.kind === "name" ? rule.literal(key.name, node) : key, value };
};

/** The rules. */
export const flowRules: rule.FlowRules = {
  "function_declaration method_declaration func_literal": (node, read) => ({
    ...rule.functionOf(node, read, declarations),
    receiver: partAt(node, "receiver", 0, "name")?.text,
  }),
  interpreted_string_literal: rule.string,
  expression_list: (node, read) => oneOrList(rule.each(node, read)),
  selector_expression: rule.member("operand", "field"),
  qualified_type: rule.member("package", "name"),
  index_expression: rule.index("operand", "index"),
  "type_assertion_expression slice_expression type_conversion_expression": rule.inner("operand"),
  call_expression(node, read) {
    const made = rule.call(rule.inner("function"))(node, read);
    const [value] = made.kind === "call" && textAt(node, "function") === "panic" ? made.args : [];
    return value ? { kind: "throw", value, line: node.startPosition.row + 1 } : made;
  },
  variadic_argument: rule.spread,
  composite_literal(node, read) {
    const [type, body] = [read(partOf(node, "type")), read(partOf(node, "body"))];
    const isStruct =
      /^(?:type_identifier|qualified_type)$/.test(partOf(node, "type")?.type ?? "") && nameOf(type) !== "H";
    return isStruct && body.kind === "list" ? { kind: "call", callee: type, args: body.items } : body;
  },
  literal_value: rule.list,
  keyed_element: field,
  short_var_declaration(node, read) {
    const [flow, first] = [rule.assignment("left", "right", true)(node, read), partOf(partOf(node, "right"), 0)];
    const type = first?.type === "composite_literal" ? partOf(first, "type") : undefined;
    // The literal of a slice is a plain list, which does not say what it is of.
    return flow.kind === "set" && type?.type === "slice_type" ? { ...flow, type: read(type) } : flow;
  },
  assignment_statement: rule.assignment(),
  "var_spec const_spec": (node, read) => ({
    kind: "set",
    target: oneOrList(partsOf(node, "name").map((name) => read(name))),
    value:
      node.type === "var_spec" && !partOf(node, "value")
        ? rule.literal(ZERO[textAt(node, "type")] ?? null, node)
        : read(partOf(node, "value")),
    type: partOf(node, "type") && read(partOf(node, "type")),
    declares: true,
  }),
  if_statement: (node, read) => initialized(node, read, rule.branch()(node, read)),
  for_statement(node, read) {
    const range = childOf(node, "range_clause");
    const target = partOf(partOf(range, "left"), 1);
    const items = range ? read(partOf(range, "right")) : OPAQUE;
    return { kind: "loop", target: target && read(target), items, body: read(partOf(node, "body")) };
  },
  "expression_switch_statement type_switch_statement select_statement"(node, read) {
    const subject = partOf(node, "value");
    const arms = childrenOf(node).filter(({ type }) => type.endsWith("_case"));
    const armOf = (arm: Node): [Flow | undefined, Flow] => {
      const values = rule.each(partOf(arm, "value"), read);
      const test = arm.type === "default_case" ? undefined : (equalsAny(subject && read(subject), values) ?? OPAQUE);
      const body = childrenOf(arm).filter(({ type }) => /statement|declaration/.test(type));
      return [test, block(...body.map((each) => (each.type === "break_statement" ? NOTHING : read(each))))];
    };
    return initialized(node, read, cases(arms.map(armOf)));
  },
  // They run after the answer, if at all, but may still query a table.
  "defer_statement go_statement": (node, read) => ({
    kind: "function",
    line: node.startPosition.row + 1,
    parameters: [],
    decorators: [],
    body: read(partOf(node, 0)),
  }),
  "type_declaration iota": rule.ignored,
};
