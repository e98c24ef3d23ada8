// The rules that a language's lowering tables are made of. Each is told where in its node the parts are.

import { type Argument, type Expr, type Operator, type Stmt, typeKeyword } from "../../model/program.ts";
import type { Node } from "./grammar.ts";
import type { FunctionParts, Lowerer, Rule } from "./lower.ts";
import { childrenOf, lineOf, type Part, type Pick, partOf, partsOf, stringOf, textAt } from "./nodes.ts";

/** The operators that the evaluator knows, by their usual spellings. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ...(["+", "||", "??", "&&", "==", "!="] as const).map((operator) => [operator, operator] as const),
  ["===", "=="],
  ["!==", "!="],
  ["and", "&&"],
  ["or", "||"],
]);

/**
 * A call of a function that the language's `Semantics` gives, for syntax that the reduced program lacks. In a whole program
 * it stands for its first argument.
 */
export function intrinsic(name: `%${string}`, args: Argument[], at: Node): Expr {
  return ["call", ["id", name], args, lineOf(at)];
}

/** A name, which may be qualified. */
export const identifier: Rule<Expr> = (node) => ["id", node.text];

/** A number. */
export const number: Rule<Expr> = ({ text }, { whole }) =>
  (whole ? /^\d[\d_]*$/ : /^\d{1,4}$/).test(text) ? Number(text.replaceAll("_", "")) : null;

/** `true` or `false`. */
export const boolean: Rule<Expr> = ({ text }) => text.toLowerCase() === "true";

/** `null` or `nil`. */
export const none: Rule<Expr> = () => ["none"];

/** A string. Each child that is not plain content is interpolated, and needs a rule of its own. */
export const string: Rule<Expr> = (node, lower) => {
  const whole = stringOf(node);
  if (whole !== undefined) return whole;
  const parts = childrenOf(node).filter(({ type }) => !/_(?:start|end|quote)$/.test(type));
  const isText = lower.whole ? /content|fragment|escape|nowdoc/ : /content|fragment/;
  return ["text", parts.map((part) => (isText.test(part.type) ? part.text : lower.expr(part)))];
};

/** A node that has the value of one of its parts: parentheses, a cast, `await`, `&x`. */
export function inner(pick: Pick = 0): Rule<Expr> {
  return (node, lower) => lower.expr(partOf(node, pick));
}

/** `object.name`. */
export function member(object: Pick, name: Pick): Rule<Expr> {
  return (node, lower) => lower.member(lower.expr(partOf(node, object)), node, partOf(node, name));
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
    const [receiver, key] = [partOf(node, object), partOf(node, name)];
    const callee: Expr = receiver ? lower.member(lower.expr(receiver), node, key) : ["id", key?.text ?? ""];
    return lower.call(callee, childrenOf(partOf(node, args)), key ?? node);
  };
}

/** A type or a function with type arguments: a call that is given only those. */
export function generic(base: Pick, args: Pick): Rule<Expr> {
  return (node, lower) => {
    const types = childrenOf(partOf(node, args)).map(
      (each, at): Argument => ["keyword", typeKeyword(at), lower.expr(each)],
    );
    return ["call", lower.expr(partOf(node, base)), types, lineOf(node)];
  };
}

/** `left operator right`. `joins` is the language's operator for joining strings, if that is not `+`. */
export function binary(joins?: string): Rule<Expr> {
  return (node, lower) => {
    const written = textAt(node, "operator");
    const operator = OPERATORS.get(written);
    if (!operator && written !== joins && !lower.whole) return null;
    const [left, right] = [lower.expr(partOf(node, "left")), lower.expr(partOf(node, "right"))];
    if (operator) return ["op", operator, left, right];
    return written === joins ? ["text", [left, right]] : ["apply", written, [left, right]];
  };
}

/** `!x`. Taking an address or following a pointer gives the value itself, as any other operator does in a whole program. */
export const unary: Rule<Expr> = (node, lower) => {
  const operator = node.firstChild?.type ?? "";
  if (!["!", "not", "&", "*"].includes(operator) && !lower.whole) return null;
  const operand = lower.expr(partOf(node, -1));
  return operator === "!" || operator === "not" ? ["not", operand] : operand;
};

/** `condition ? consequence : alternative`. */
export function conditional(then: Pick = "consequence"): Rule<Expr> {
  return (node, lower) => {
    const part = (pick: Pick): Expr => lower.expr(partOf(node, pick));
    return ["cond", part("condition"), part(then), part("alternative")];
  };
}

/** Whether a value is of the type that a node names. The node's `name`, if it has one, is given the value. */
export function isInstance(value: Expr, node: Part, type: Pick, lower: Lowerer): Expr {
  const name = lower.expr(partOf(node, "name"));
  return ["apply", "instanceof", [name ? ["assign", name, value] : value, lower.expr(partOf(node, type))]];
}

/** A list of the node's children. */
export const list: Rule<Expr> = (node, lower) => ["list", lower.args(childrenOf(node))];

/** `left = right`, or `left += right`. */
export const assignment: Rule<Expr> = (node, lower) => {
  const target = lower.expr(partOf(node, "left"));
  const value = lower.expr(partOf(node, "right"));
  const operator = textAt(node, "operator") || "=";
  if (/^[+.]?=$/.test(operator)) return ["assign", target, operator === "=" ? value : ["op", "+", target, value]];
  return ["assign", target, lower.whole ? ["apply", operator.slice(0, -1), [target, value]] : null];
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
    const given = lower.expr(partOf(node, value));
    if (!lower.whole) return [["let", textAt(node, name), given]];
    return [
      ["bind", lower.expr(partOf(node, name)), given, lower.expr(partOf(node, "type") ?? partOf(node.parent, "type"))],
    ];
  };
}

/** What is left out. */
export const ignored: Rule<Stmt[]> = () => [];

/** `break`. */
export const breaking: Rule<Stmt[]> = () => [["stop"]];

/** `continue`. */
export const continuing: Rule<Stmt[]> = () => [["skip"]];

/** `throw`. */
export const throwing: Rule<Stmt[]> = (node, lower) => [["throw", lower.expr(partOf(node, 0)), lineOf(node)]];

/** A `catch`: the node that lists its types, its variable and its body. */
export type Clause = [types: Part, target: Part, body: Part];

/** Statements, with the clauses that catch what they throw. */
export function catching(body: Stmt[], clauses: readonly Clause[], lower: Lowerer): Stmt[] {
  const catches = clauses.map(([types, target, code]) => ({
    types: types?.text.match(/\w+(?![\w.:\\])/g) ?? [],
    target: lower.expr(target),
    body: lower.block(code),
  }));
  return catches.length > 0 ? [["try", body, catches]] : body;
}

/** `try`, by the type of its clauses and their parts. */
export function attempt(type: string, clauseOf: (clause: Node) => Clause): Rule<Stmt[]> {
  return (node, lower) => {
    const body = [partOf(node, "resources"), partOf(node, "body"), ...childrenOf(node, "else_clause")];
    return catching(
      body.flatMap((each) => lower.block(each)),
      childrenOf(node, type).map(clauseOf),
      lower,
    );
  };
}

/** A case of a `switch`: the values that it is for, which the default has none of, and its statements. */
export type Arm = [values: Node[], body: Node[]];

/** A `switch`, as a chain of conditions. A case with no statements shares those of the next. */
export function cases(
  subject: Pick,
  armsOf: (node: Node) => Arm[],
  fits = (value: Expr, given: Node, lower: Lowerer): Expr => ["op", "==", value, lower.expr(given)],
): Rule<Stmt[]> {
  return (node, lower) => {
    const [arms, switched] = [armsOf(node), partOf(node, subject)];
    const bodyAt = (at: number): Stmt[] => {
      const [, body = []] = (at >= 0 && arms.slice(at).find(([, each]) => each.length > 0)) || [];
      return body.flatMap((each) => lower.block(each)).filter(([kind]) => kind !== "stop");
    };
    const holds = (given: Node): Expr => (switched ? fits(lower.expr(switched), given, lower) : lower.expr(given));
    return arms.reduceRight(
      (otherwise, [values], at): Stmt[] =>
        values.length > 0
          ? [["if", values.map(holds).reduce((any, each): Expr => ["op", "||", any, each]), bodyAt(at), otherwise]]
          : otherwise,
      bodyAt(arms.findIndex(([values]) => values.length === 0)),
    );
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

/** A block that may or may not run: a case of a `switch`. */
export function perhaps(body: Rule<Stmt[]>): Rule<Stmt[]> {
  return (node, lower) => [["if", null, body(node, lower), []]];
}

/** A loop over the items of a collection. */
export function loop(name: Pick, items: Pick, body: Pick = "body"): Rule<Stmt[]> {
  return (node, lower) => {
    const [all, code] = [lower.expr(partOf(node, items)), lower.block(partOf(node, body))];
    return [
      lower.whole ? ["for", "", all, code, lower.expr(partOf(node, name))] : ["for", textAt(node, name), all, code],
    ];
  };
}

/** A loop with a condition. To the evaluator its body may run, or not. */
export const repeating: Rule<Stmt[]> = (node, lower) => {
  const body = lower.block(partOf(node, "body"));
  return [lower.whole ? ["for", "", null, body] : ["if", null, body, []]];
};

/** The arguments of an expression that `intrinsic` made with this name. */
export function intrinsicArguments(name: string, expr: Expr): Expr[] | undefined {
  if (!Array.isArray(expr) || expr[0] !== "call") return undefined;
  const [, callee, args] = expr;
  return Array.isArray(callee) && callee[0] === "id" && callee[1] === name ? (args as Expr[]) : undefined;
}
