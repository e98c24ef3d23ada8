// The rules that a language's lowering tables are made of. Each is told where in its node the parts are.

import type { Argument, Expr, Operator, Stmt } from "../../model/program.ts";
import type { Node } from "./grammar.ts";
import type { FunctionParts, Lowerer, Rule } from "./lower.ts";
import { childrenOf, lineOf, type Pick, partOf, partsOf, stringOf, textAt } from "./nodes.ts";

/** The operators that the evaluator knows, by their usual spellings. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ...(["+", "||", "??", "&&", "==", "!="] as const).map((operator) => [operator, operator] as const),
  ["===", "=="],
  ["!==", "!="],
  ["and", "&&"],
  ["or", "||"],
]);

/** A call of a function that the language's `Semantics` gives, for syntax that the reduced program lacks. */
export function intrinsic(name: `%${string}`, args: Argument[], at: Node): Expr {
  return ["call", ["id", name], args, lineOf(at)];
}

/** A name, which may be qualified. */
export const identifier: Rule<Expr> = (node) => ["id", node.text];

/** A number. */
export const number: Rule<Expr> = ({ text }) => (/^\d{1,4}$/.test(text) ? Number(text) : null);

/** `true` or `false`. */
export const boolean: Rule<Expr> = ({ text }) => text.toLowerCase() === "true";

/** `null` or `nil`. */
export const none: Rule<Expr> = () => ["none"];

/** A string. Each child that is not plain content is interpolated, and needs a rule of its own. */
export const string: Rule<Expr> = (node, lower) => {
  const whole = stringOf(node);
  if (whole !== undefined) return whole;
  const parts = childrenOf(node).filter(({ type }) => !/_(?:start|end|quote)$/.test(type));
  return ["text", parts.map((part) => (/content|fragment/.test(part.type) ? part.text : lower.expr(part)))];
};

/** A node that has the value of one of its parts: parentheses, a cast, `await`, `&x`. */
export function inner(pick: Pick = 0): Rule<Expr> {
  return (node, lower) => lower.expr(partOf(node, pick));
}

/** `object.name`. */
export function member(object: Pick, name: Pick): Rule<Expr> {
  return (node, lower) => ["get", lower.expr(partOf(node, object)), textAt(node, name)];
}

/** `object[key]`. */
export function index(object: Pick, key: Pick): Rule<Expr> {
  return (node, lower) => ["get", lower.expr(partOf(node, object)), lower.expr(partOf(node, key))];
}

/** `callee(arguments)`, or `new`. In a chain over several lines, each call has the line of its own arguments. */
export function call(callee: Pick, args: Pick): Rule<Expr> {
  return (node, lower) => {
    const list = partOf(node, args);
    return lower.call(lower.expr(partOf(node, callee)), childrenOf(list), list ?? node);
  };
}

/** `object.name(arguments)` as one node, whose object may be missing. */
export function methodCall(object: Pick, name: Pick, args: Pick): Rule<Expr> {
  return (node, lower) => {
    const [receiver, key] = [partOf(node, object), textAt(node, name)];
    const callee: Expr = receiver ? ["get", lower.expr(receiver), key] : ["id", key];
    return lower.call(callee, childrenOf(partOf(node, args)), partOf(node, name) ?? node);
  };
}

/** `left operator right`. `joins` is the language's operator for joining strings, if that is not `+`. */
export function binary(joins?: string): Rule<Expr> {
  return (node, lower) => {
    const written = textAt(node, "operator");
    const operator = OPERATORS.get(written);
    if (!operator && written !== joins) return null;
    const [left, right] = [lower.expr(partOf(node, "left")), lower.expr(partOf(node, "right"))];
    return operator ? ["op", operator, left, right] : ["text", [left, right]];
  };
}

/** `!x`. Taking an address or following a pointer gives the value itself. */
export const unary: Rule<Expr> = (node, lower) => {
  const operator = node.firstChild?.type ?? "";
  if (!["!", "not", "&", "*"].includes(operator)) return null;
  const operand = lower.expr(partOf(node, -1));
  return operator === "&" || operator === "*" ? operand : ["not", operand];
};

/** `condition ? consequence : alternative`. */
export function conditional(then: Pick = "consequence"): Rule<Expr> {
  return (node, lower) => {
    const part = (pick: Pick): Expr => lower.expr(partOf(node, pick));
    return ["cond", part("condition"), part(then), part("alternative")];
  };
}

/** A list of the node's children. */
export const list: Rule<Expr> = (node, lower) => ["list", lower.args(childrenOf(node))];

/** `left = right`, or `left += right`. */
export const assignment: Rule<Expr> = (node, lower) => {
  const target = lower.expr(partOf(node, "left"));
  const value = lower.expr(partOf(node, "right"));
  const operator = textAt(node, "operator") || "=";
  return ["assign", target, operator === "=" ? value : /^[+.]=$/.test(operator) ? ["op", "+", target, value] : null];
};

/** A function as a value. */
export function closure(parts: (node: Node) => FunctionParts): Rule<Expr> {
  return (node, lower) => ["fn", lower.fn(node, parts(node))];
}

/** An argument that is given by name. */
export function keyword(name: Pick, value: Pick): Rule<Argument> {
  return (node, lower) => {
    const key = textAt(node, name);
    return ["keyword", key, lower.expr(partOf(node, value))];
  };
}

/** An argument whose items are passed one by one. */
export const spread: Rule<Argument> = (node, lower) => ["spread", lower.expr(partOf(node, 0))];

/** A node whose children are statements. */
export const statements: Rule<Stmt[]> = (node, lower) => lower.children(node);

/** A name with its first value. */
export function declaration(name: Pick, value: Pick): Rule<Stmt[]> {
  return (node, lower) => {
    const declared = textAt(node, name);
    return [["let", declared, lower.expr(partOf(node, value))]];
  };
}

/** `return`. */
export const returning: Rule<Stmt[]> = (node, lower) => {
  const value = partOf(node, 0);
  return [["return", value ? lower.expr(value) : ["none"]]];
};

/** `if`, with its `else`. */
export function branch(then: Pick = "consequence", otherwise: Pick = "alternative"): Rule<Stmt[]> {
  return (node, lower) => {
    const test = lower.expr(partOf(node, "condition"));
    return [["if", test, lower.block(partOf(node, then)), lower.block(partOf(node, otherwise))]];
  };
}

/** `if` with a list of alternatives, each of which has a condition of its own or else a `body`. */
export function branches(then: Pick): Rule<Stmt[]> {
  const chain = ([first, ...rest]: readonly Node[], lower: Lowerer): Stmt[] => {
    const test = partOf(first, "condition");
    if (!test) return lower.block(partOf(first, "body"));
    return [["if", lower.expr(test), lower.block(partOf(first, then)), chain(rest, lower)]];
  };
  return (node, lower) => chain([node, ...partsOf(node, "alternative")], lower);
}

/** A block that may or may not run: a case of a `switch`, or the body of a `while`. */
export function perhaps(body: Rule<Stmt[]>): Rule<Stmt[]> {
  return (node, lower) => [["if", null, body(node, lower), []]];
}

/** A loop over the items of a collection. */
export function loop(name: Pick, items: Pick, body: Pick = "body"): Rule<Stmt[]> {
  return (node, lower) => [
    ["for", textAt(node, name), lower.expr(partOf(node, items)), lower.block(partOf(node, body))],
  ];
}

/** The arguments of an expression that `intrinsic` made with this name. */
export function intrinsicArguments(name: string, expr: Expr): Expr[] | undefined {
  if (!Array.isArray(expr) || expr[0] !== "call") return undefined;
  const [, callee, args] = expr;
  return Array.isArray(callee) && callee[0] === "id" && callee[1] === name ? (args as Expr[]) : undefined;
}
