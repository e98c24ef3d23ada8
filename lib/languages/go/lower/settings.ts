// Marks the reads of settings under which an application can be deployed, such as `config.BasePath`.
import type { Expr } from "../../../model/program.ts";
import type { Rule } from "../../shared/tree-sitter/lower.ts";
import { intrinsic } from "../../shared/tree-sitter/rules.ts";

/** Their usual names. */
export const SUB_PATH =
  /(?:(?:base|root|sub|context|web)_?(?:path|url|uri)|url_?base|web_?root|(?:url|path|router?|http)_?prefix)$/i;

/** The last name of a variable, a field, or a getter that is called. */
function nameIn(expr: Expr): string {
  if (!Array.isArray(expr)) return "";
  if (expr[0] === "call") return nameIn(unmarked(expr[1]));
  return expr[0] === "id" || expr[0] === "get" ? String(expr.at(-1)) : "";
}

/** The rule, with its result marked if it is named like such a setting. */
export function marking(rule: Rule<Expr>): Rule<Expr> {
  return (node, lower) => {
    const expr = rule(node, lower);
    const name = nameIn(expr);
    const takesPath = Array.isArray(expr) && expr[0] === "call" && expr[2].length > 0;
    return SUB_PATH.test(name) ? intrinsic("%setting", [expr, name, takesPath], node) : expr;
  };
}

/** The expression without that mark, as the target of an assignment must be. */
export function unmarked(expr: Expr): Expr {
  const isMarked = Array.isArray(expr) && expr[0] === "call" && String(expr[1]) === "id,%setting";
  return isMarked ? (expr[2][0] as Expr) : expr;
}
