import type { Lowerer, Lowering, Rule } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import type { Expr, Stmt } from "../../../model/program.ts";
import { EXTEND, YIELDED } from "../code.ts";
import { envReadOf } from "../env.ts";
import { importsOf, lowerImport } from "../imports.ts";
import { assignmentOf } from "../nodes.ts";
import { addsRoutes } from "../routing.ts";
import { lowerDefinition } from "./definition.ts";

/** Binds the left side of an assignment or a loop, which may unpack. */
export function bindTarget(target: Part, value: Expr, lower: Lowerer): Stmt[] {
  if (!target || envReadOf(target)) return [];
  if (lower.whole) return [["bind", lower.expr(target), value, lower.expr(partOf(target.parent, "type"))]];
  if (target.type === "identifier") return [["let", target.text, value]];
  if (!/^(?:pattern_list|(?:tuple|list)_pattern)$/.test(target.type))
    return [["do", ["assign", lower.expr(target), value]]];
  const parts = childrenOf(target);
  const whole: Expr = ["id", `%unpacked${target.descendantCount}`];
  const rest = parts.findIndex(({ type }) => type === "list_splat_pattern");
  const bound = parts.flatMap((each, index) => {
    if (index === rest) return bindTarget(partOf(each, 0), null, lower);
    return bindTarget(each, ["get", whole, rest >= 0 && index > rest ? index - parts.length : index], lower);
  });
  return [["let", whole[1], value], ...bound];
}

/** An `except` counts only if it could add a route: its other values are not the usual ones. */
const attempt: Rule<Stmt[]> = (node, lower) => {
  const usual = lower.children(node);
  const handlers = childrenOf(node, "except_clause").filter((each) => lower.known && addsRoutes(each, lower.known));
  const blocks = handlers.map((each) => lower.block(partOf(each, -1)));
  const caught = blocks.map((block): Stmt => ["if", null, block, []]);
  // A stand-in for what could not be imported runs first, so that the import keeps the name.
  const imported = new Set(usual.flatMap((each) => (each[0] === "lazy" ? each[1] : [])));
  const standsIn = blocks.flat().some((each) => (each[0] === "let" || each[0] === "lazy") && imported.has(each[1]));
  return standsIn ? [...caught, ...usual] : [...usual, ...caught];
};

const assignment: Rule<Stmt[]> = (node, lower) => {
  const { targets, value } = assignmentOf(node);
  return value
    ? targets.flatMap((target, at) => bindTarget(target, lower.expr(at === 0 ? value : targets[0]), lower))
    : [];
};

/** The rules for statements. */
export const statements: Lowering["statements"] = {
  "module block with_statement else_clause finally_clause expression_statement ERROR": rule.statements,
  "function_definition class_definition decorated_definition": lowerDefinition,
  "import_statement import_from_statement": (node) => importsOf(node).flatMap(lowerImport),
  assignment,
  augmented_assignment(node, lower) {
    const sum: Expr = ["call", ["id", EXTEND], lower.args(childrenOf(node)), 0];
    return bindTarget(partOf(node, "left"), textAt(node, "operator") === "+=" ? sum : null, lower);
  },
  type_alias_statement: (node, lower) => [["lazy", textAt(node, "left"), lower.expr(partOf(node, "right"))]],
  yield(node, lower) {
    const method = /^yield\s+from\b/.test(node.text) ? "extend" : "append";
    return [["do", ["call", ["get", ["id", YIELDED], method], [lower.expr(partOf(node, 0))], 0]]];
  },
  return_statement: rule.returning,
  continue_statement: rule.continuing,
  break_statement: rule.breaking,
  "global_statement nonlocal_statement": (node) => childrenOf(node).map(({ text }) => ["outer", text]),
  if_statement: rule.branches("consequence"),
  for_statement(node, lower) {
    const body = [...bindTarget(partOf(node, "left"), ["id", "%item"], lower), ...lower.block(partOf(node, "body"))];
    return [["for", "%item", lower.expr(partOf(node, "right")), body]];
  },
  while_statement: (node, lower) => [["for", "%item", null, lower.block(partOf(node, "body"))]],
  match_statement: (node, lower) => lower.block(partOf(node, "body")),
  case_clause: rule.perhaps((node, lower) => lower.block(partOf(node, "consequence"))),
  try_statement: attempt,
};
