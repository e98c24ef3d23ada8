// The rules for whole programs. `Some(x)` and `Ok(x)` are `x`, `None` is null, and `Err(e)` is an error.
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Rule, Rules } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, lineOf, type Part, partAt, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import type { Expr, Stmt } from "../../../model/program.ts";

const both = (left: Expr, right: Expr): Expr => ["op", "&&", left, right];

/** Whether a subject fits a pattern, whose variables are then set. */
function fits(subject: Expr, pattern: Part, lower: Lowerer): Expr {
  if (!pattern) return null;
  const variant = pattern.type === "tuple_struct_pattern" ? textAt(pattern, "type") : pattern.text;
  const failed: Expr = ["apply", "failed", [subject]];
  const within = (): Expr => fits(subject, partOf(pattern, 1), lower);
  if (variant === "Some") return both(["op", "!=", subject, ["none"]], within());
  if (variant === "Ok" || variant === "Err") return both(variant === "Ok" ? ["not", failed] : failed, within());
  if (variant === "None" || pattern.type.endsWith("literal")) return ["op", "==", subject, lower.expr(pattern)];
  const holds: Expr = /^[a-z_]\w*$/.test(variant) || [
    "apply",
    "instanceof",
    [subject, lower.expr(partOf(pattern, "type") ?? pattern)],
  ];
  return [
    "block",
    [
      ["bind", lower.expr(pattern), subject],
      ["do", holds],
    ],
  ];
}

/** Statements that test a node's value, which is worked out once, under a name that no code has. */
function matching(test: (subject: Expr, node: Node, lower: Lowerer) => Stmt[]): Rule<Stmt[]> {
  return (node, lower) => {
    const name = `%${node.startIndex}`;
    return [["let", name, lower.expr(partOf(node, "value"))], ...test(["id", name, lineOf(node)], node, lower)];
  };
}

const letElse = matching((subject, node, lower) => [
  ["if", ["not", fits(subject, partOf(node, "pattern"), lower)], lower.block(partOf(node, "alternative")), []],
]);

const arms = matching((subject, node, lower) =>
  childrenOf(partOf(node, "body"), "match_arm").reduceRight((otherwise: Stmt[], arm): Stmt[] => {
    const [fitting, guard] = [fits(subject, partAt(arm, "pattern", 0), lower), partAt(arm, "pattern", "condition")];
    const body = lower.block(partOf(arm, "value"));
    // A match is exhaustive, so its last arm takes all that is left.
    if (otherwise.length === 0) return [["do", fitting], ...body];
    return [["if", guard ? both(fitting, lower.expr(guard)) : fitting, body, otherwise]];
  }, []),
);

/** A macro's arguments are only tokens. */
const macro: Rule<Expr> = (node, lower) => {
  const made = rule.call(0, (each) => childOf(each, "token_tree"))(node, lower);
  const throws = /\b(?:bail|err|panic|unreachable|todo|unimplemented)$/.test(textAt(node, 0));
  return throws ? ["block", [["throw", made, lineOf(node)]]] : made;
};

/** The rules. */
export const whole: Rules = {
  expressions: {
    self: () => ["id", "this"],
    "identifier type_identifier": ({ text }) => (text === "None" ? ["none"] : ["id", text]),
    unit_expression: rule.none,
    "scoped_identifier scoped_type_identifier": rule.member("path", "name"),
    generic_function: rule.generic("function", "type_arguments"),
    "generic_type generic_type_with_turbofish": rule.generic("type", "type_arguments"),
    "reference_type mut_pattern tuple_struct_pattern": rule.inner(-1),
    index_expression: rule.index(0, 1),
    call_expression: (node, lower) =>
      /^(?:Some|Ok|(?:Box|Arc|Rc)::(?:pin|new)|ready)$/.test(textAt(node, "function"))
        ? lower.expr(partAt(node, "arguments", 0))
        : rule.call("function", "arguments")(node, lower),
    "macro_invocation attribute": macro,
    tuple_pattern: rule.list,
    struct_expression: rule.call("name", "body"),
    struct_pattern: (node) => [
      "object",
      childrenOf(node, "field_pattern").map((each) => [textAt(each, "name"), ["id", textAt(each, -1), lineOf(each)]]),
    ],
    let_chain: (node, lower) =>
      childrenOf(node)
        .map((each) => lower.expr(each))
        .reduce(both),
    try_expression: (node, lower) => ["apply", "?", [lower.expr(partOf(node, 0))]],
  },
  arguments: { field_initializer: rule.keyword("field", "value") },
  statements: {
    "block async_block unsafe_block expression_statement else_clause": rule.statements,
    "attribute_item use_declaration struct_item enum_item macro_definition": rule.ignored,
    let_declaration: (node, lower) =>
      (partOf(node, "alternative") ? letElse : rule.declaration("pattern", "value"))(node, lower),
    let_condition: matching((subject, node, lower) => [["do", fits(subject, partOf(node, "pattern"), lower)]]),
    if_expression: rule.branch(),
    match_expression: arms,
    return_expression: rule.returning,
    break_expression: rule.breaking,
    continue_expression: rule.continuing,
    for_expression: rule.loop("pattern", "value"),
    "loop_expression while_expression": rule.repeating,
  },
};
