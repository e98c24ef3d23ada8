// Lowers Rust's blocks, branches and patterns. Each of the first two may give a value.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Rule } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, lineOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { intrinsic } from "../../../analysis/tree-sitter/rules.ts";
import type { Expr, Stmt } from "../../../model/program.ts";
import { itemsOf, marksTest } from "../syntax.ts";

/** Binds the names of a pattern. `Some(x)` holds its value as it is. */
export function bind(pattern: Part, value: Expr, depth = 0): Stmt[] {
  if (!pattern || depth > 8) return [];
  if (/^(?:shorthand_field_)?identifier$/.test(pattern.type)) return [["let", pattern.text, value]];
  const parts = childrenOf(pattern).filter(({ id }) => id !== partOf(pattern, "type")?.id);
  if (pattern.type === "tuple_pattern") {
    const items = pattern.children.filter(({ type }) => !"(,)".includes(type));
    const whole = `%${depth}`;
    return [["let", whole, value], ...items.flatMap((each, at) => bind(each, ["get", ["id", whole], at], depth + 1))];
  }
  const isWhole =
    /^(?:mut|ref|reference|match)_pattern$/.test(pattern.type) || /^(?:Some|Ok)$/.test(textAt(pattern, "type"));
  return parts.flatMap((each) => bind(each, isWhole ? value : null, depth + 1));
}

/** The statements of a block. With `gives`, its last expression is returned, whichever branch that lies in. */
export function statementsOf(block: Part, lower: Lowerer, gives: boolean): Stmt[] {
  if (!block) return [];
  if (block.type === "else_clause") return statementsOf(partOf(block, 0), lower, gives);
  if (block.type === "expression_statement" && !block.text.endsWith(";"))
    return statementsOf(partOf(block, 0), lower, gives);
  if (block.type === "if_expression") return branches(block, lower, gives);
  if (block.type === "match_expression") return arms(block, lower, gives);
  if (block.type !== "block") {
    const lowered = lower.block(block);
    if (!gives || /_(?:statement|declaration|item)$|^(?:for|return)_/.test(block.type)) return lowered;
    const [only] = lowered;
    // A failure gives no router, and so is no alternative to one.
    return /^(?:Err\(|panic!|unreachable!)/.test(block.text)
      ? []
      : [["return", only?.[0] === "do" ? only[1] : lower.expr(block)]];
  }
  const items = itemsOf(block).filter(([, attributes]) => !attributes.some(marksTest));
  const functions = items.filter(([item]) => item.type === "function_item");
  const others = items.filter(([item]) => item.type !== "function_item");
  return [
    ...functions.map(([item]): Stmt => ["let", textAt(item, "name"), lower.expr(item)]),
    ...others.flatMap(([item], at) => statementsOf(item, lower, gives && at === others.length - 1)),
  ];
}

function branches(node: Node, lower: Lowerer, gives: boolean): Stmt[] {
  const condition = partOf(node, "condition");
  const bound = bind(
    partOf(condition, "pattern"),
    condition?.type === "let_condition" ? lower.expr(partOf(condition, "value")) : null,
  );
  const then = [...bound, ...statementsOf(partOf(node, "consequence"), lower, gives)];
  return [["if", lower.expr(condition), then, statementsOf(partOf(node, "alternative"), lower, gives)]];
}

function arms(node: Node, lower: Lowerer, gives: boolean): Stmt[] {
  const each = childrenOf(partOf(node, "body")).map((arm): Stmt => {
    const bound = bind(partOf(arm, "pattern"), ["id", "%matched"]);
    const variant = /^[\w:]+::([A-Z]\w*)$/.exec(textAt(arm, "pattern"))?.[1];
    const test = variant ? intrinsic("%isVariant", [["id", "%matched"], variant], arm) : null;
    return ["if", test, [...bound, ...statementsOf(partOf(arm, "value"), lower, gives)], []];
  });
  return [["let", "%matched", lower.expr(partOf(node, "value"))], ...each];
}

/** A block, an `if` or a `match` that gives a value: a function that is called at once. */
export const immediate: Rule<Expr> = (node, lower) => {
  const body = statementsOf(node.type.endsWith("_block") ? childOf(node, "block") : node, lower, true);
  return ["call", ["fn", { body }], [], lineOf(node)];
};
