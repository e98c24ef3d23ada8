// The settings under which an application can be deployed, such as `config.BasePath`. Each read of one is marked.

import type { Expr } from "../../model/program.ts";
import { assumed, HOLE, plain, textOf } from "../evaluate/text.ts";
import { type Call, is, optionsOf, type Value } from "../evaluate/values.ts";
import type { Node } from "./grammar.ts";
import type { Rule } from "./lower.ts";
import { intrinsic, intrinsicArguments } from "./rules.ts";

/** Their usual names. */
export const SUB_PATH =
  /(?:(?:base|root|sub|context|web)_?(?:path|url|uri)|url_?base|web_?root|(?:url|path|router?|http|base)_?prefix)$/i;

/** The last name of a variable, a field, or a getter that is called. */
function nameIn(expr: Expr): string {
  if (!Array.isArray(expr)) return "";
  if (expr[0] === "call") return nameIn(unmarked(expr[1]));
  return expr[0] === "id" || expr[0] === "get" ? String(expr.at(-1)) : "";
}

/** The expression, marked if it is named like such a setting. */
export function marked(expr: Expr, at: Node): Expr {
  const name = nameIn(expr);
  const takesPath = Array.isArray(expr) && expr[0] === "call" && expr[2].length > 0;
  return SUB_PATH.test(name) ? intrinsic("%setting", [expr, name, takesPath], at) : expr;
}

/** The rule, with its result marked. */
export function marking(rule: Rule<Expr>): Rule<Expr> {
  return (node, lower) => marked(rule(node, lower), node);
}

/** The expression without that mark, as the target of an assignment must be. */
export function unmarked(expr: Expr): Expr {
  return intrinsicArguments("%setting", expr)?.[0] ?? expr;
}

/** A setting that nobody gives is the empty string, unless the code has a text for that case or adds a path to it. */
export function settingAtDefault({ args: [value, name, takesPath] }: Call): Value {
  const options = (is("either", value) && value.usual?.options) || optionsOf(value);
  if (options.some((each) => typeof each !== "string" && !is("unknown", each) && !is("external", each))) return value;
  const texts = options.map((each) => plain(textOf(each)));
  const start = texts.find((text) => !text.includes(HOLE)) ?? (texts[0] === HOLE && !takesPath ? "" : undefined);
  if (start === undefined || !texts.some((text) => text.includes(HOLE))) return value;
  return assumed(start, (is("unknown", value) && value.env) || String(name));
}
