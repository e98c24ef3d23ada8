// The rules for whole programs. A type is no value here, and several results are bound at once.
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Rules } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, lineOf, partAt, partOf, partsOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import type { Expr } from "../../../model/program.ts";

const ZERO: Record<string, Expr> = { string: "", bool: false };

function oneOrList(nodes: readonly Node[], lower: Lowerer): Expr {
  return nodes.length > 1 ? ["list", lower.args(nodes)] : lower.expr(nodes[0]);
}

/** What is assigned. In `value, ok := …` an assertion or a look-up also says whether it succeeded. */
function assigned(node: Node, lower: Lowerer): Expr {
  const [value, only] = [lower.expr(partOf(node, "right")), partAt(node, "right", 0)];
  if (partOf(node, "left")?.namedChildCount !== 2 || partOf(node, "right")?.namedChildCount !== 1) return value;
  return /^(?:index|type_assertion)_expression$/.test(only?.type ?? "") ? ["apply", "checked", [value]] : value;
}

/** The rules. */
export const whole: Rules = {
  expressions: {
    expression_list: (node, lower) => oneOrList(childrenOf(node), lower),
    selector_expression: rule.member("operand", "field"),
    index_expression: rule.index("operand", "index"),
    binary_expression: rule.binary(),
    assignment_statement: rule.assignment,
    "slice_type array_type": rule.inner("element"),
    "map_type function_type struct_type interface_type iota": () => null,
    literal_value: rule.list,
    composite_literal(node, lower) {
      const [type, body] = [partOf(node, "type"), partOf(node, "body")];
      const isStruct = /^(?:type_identifier|qualified_type)$/.test(type?.type ?? "") && !/\bH$/.test(type?.text ?? "");
      return isStruct ? lower.call(lower.expr(type), childrenOf(body), node) : lower.expr(body);
    },
    call_expression: (node, lower) =>
      textAt(node, "function") === "panic"
        ? ["block", [["throw", lower.expr(partAt(node, "arguments", 0)), lineOf(node)]]]
        : rule.call("function", "arguments")(node, lower),
    // They run after the answer, if at all, but may still query a table.
    "defer_statement go_statement": (node, lower) => ["fn", { line: lineOf(node), body: lower.children(node) }],
  },
  arguments: {
    keyed_element(node, lower) {
      const [key = null, value = null] = childrenOf(node).map((each) => lower.expr(each));
      // A struct's fields are named by bare words.
      return Array.isArray(key) && key[0] === "id"
        ? ["keyword", key[1], value]
        : ["spread", ["object", [[key, value]]]];
    },
  },
  statements: {
    short_var_declaration(node, lower) {
      const [target, type] = [partOf(node, "left"), partAt(node, "right", 0, "type")];
      // The literal of a slice is a plain list, which does not say what it is of.
      return [
        ["bind", lower.expr(target), assigned(node, lower), type?.type === "slice_type" ? lower.expr(type) : null],
      ];
    },
    "var_spec const_spec"(node, lower) {
      const [value, type] = [partOf(node, "value"), partOf(node, "type")];
      const zero: Expr = node.type === "var_spec" ? (ZERO[type?.text ?? ""] ?? ["none"]) : null;
      return [["bind", oneOrList(partsOf(node, "name"), lower), value ? lower.expr(value) : zero, lower.expr(type)]];
    },
    break_statement: rule.breaking,
    type_declaration: rule.ignored,
  },
};
