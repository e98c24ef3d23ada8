// Reduces Python expressions to the linker's small language.

import type { Argument, Entry, Expr, Operator, Stmt } from "../../../model/program.ts";
import { ADD, COMBINE } from "../code.ts";
import { envReadOf } from "../env.ts";
import { argumentsOf, isString, lastNameOf, operatorOf, piecesOf, stringOf } from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { lowerLambda } from "./function.ts";
import type { Lowering } from "./relevance.ts";
import { bindTarget } from "./statement.ts";

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": "+",
  or: "||",
  and: "&&",
  "==": "==",
  is: "==",
  "!=": "!=",
  "is not": "!=",
  in: "in",
};

/** The arguments of a call, or the items of a list or tuple. */
export function lowerArguments(source: Lowering, nodes: readonly PyNode[]): Argument[] {
  return nodes.map((node): Argument => {
    const [first, second] = node.children;
    if (node.type === "list_splat") return ["spread", lower(source, first)];
    if (node.type === "dictionary_splat") return ["keyword", "**", lower(source, first)];
    if (node.type !== "keyword_argument") return lower(source, node);
    return ["keyword", source.textOf(first), lower(source, second)];
  });
}

function lowerString(source: Lowering, node: PyNode): Expr {
  const whole = stringOf(source, node);
  if (whole !== undefined) return whole;
  const pieces = piecesOf(source, node);
  return ["text", pieces.map((piece) => (typeof piece === "string" ? piece : lower(source, piece)))];
}

function lowerCall(source: Lowering, node: PyNode): Expr {
  const [callee, list = node] = node.children;
  return ["call", lower(source, callee), lowerArguments(source, argumentsOf(node)), source.lineOf(list)];
}

function lowerBinary(source: Lowering, node: PyNode): Expr {
  const { children } = node;
  if (children.length !== 2) return null;
  const spelt = operatorOf(source, node);
  const [left, right] = [lower(source, children[0]), lower(source, children[1])];
  if (spelt === "%" || spelt === "/") return ["call", ["get", left, spelt], [right], 0];
  if (spelt === "not in") return ["not", ["op", "in", left, right]];
  if (spelt === "|" || spelt === "&") return ["call", ["id", COMBINE], [left, right], 0];
  if (spelt === "+" && !children.some(isString)) return ["call", ["id", ADD], [left, right], 0];
  const operator = OPERATORS[spelt];
  return operator ? ["op", operator, left, right] : null;
}

function lowerClauses(source: Lowering, [clause, ...rest]: PyNode[], innermost: Stmt): Stmt[] {
  if (!clause) return [innermost];
  const [first, second] = clause.children;
  const inner = lowerClauses(source, rest, innermost);
  if (clause.type === "if_clause") return [["if", lower(source, first), inner, []]];
  return [["for", "%item", lower(source, second), [...bindTarget(source, first, ["id", "%item"]), ...inner]]];
}

/** `[f(x) for x in xs if g(x)]` is a function that appends to a list in a loop, called at once. */
function lowerComprehension(source: Lowering, { children: [item, ...clauses] }: PyNode): Expr {
  const result: Expr = ["id", "%result"];
  const [key, value] = item?.type === "pair" ? item.children.map((each) => lower(source, each)) : [];
  const add: Expr =
    key === undefined
      ? ["call", ["get", result, "append"], [lower(source, item)], 0]
      : ["assign", ["get", result, ["text", [key]]], value ?? null];
  const empty: Expr = key === undefined ? ["list", []] : ["object", []];
  return [
    "call",
    ["fn", { body: [["let", "%result", empty], ...lowerClauses(source, clauses, ["do", add]), ["return", result]] }],
    [],
    0,
  ];
}

/** `text[a:b]` is `text.slice(a, b)`. With a step it is unknown. */
function lowerSlice(source: Lowering, whole: Expr, slice: PyNode): Expr {
  const written = source.textOf(slice);
  if (written.split(":").length !== 2) return null;
  const bounds = slice.children.map((each) => lower(source, each));
  return ["call", ["get", whole, "slice"], written.startsWith(":") ? [0, ...bounds] : bounds, 0];
}

function lowerSubscript(source: Lowering, { children: [object, ...keys] }: PyNode): Expr {
  // `Annotated[User, Depends(f)]` is the list of what it says of the type.
  if (lastNameOf(source, object) === "Annotated") return ["list", lowerArguments(source, keys.slice(1))];
  const [key] = keys;
  if (key?.type === "slice") return lowerSlice(source, lower(source, object), key);
  return ["get", lower(source, object), ["text", [keys.length === 1 ? lower(source, key) : null]]];
}

function lowerEntry(source: Lowering, { type, children: [first, second] }: PyNode): Entry {
  const key = lower(source, first);
  return type === "pair" ? [key, lower(source, second)] : [key];
}

/** Lowers an expression. What the linker has no use for becomes `null`, the unknown. */
export function lower(source: Lowering, node: PyNode | undefined): Expr {
  if (!node) return null;
  const read = envReadOf(source, node);
  if (read) {
    // `os.environ["A"]` fails unless it is set, so it has no default to be shown at.
    if (read.name === undefined || node.type === "subscript") return null;
    const variable: Expr = ["env", read.name];
    return read.fallback ? ["op", "??", variable, lower(source, read.fallback)] : variable;
  }
  const [first, second, third] = node.children;
  switch (node.type) {
    case "string":
    case "concatenated_string":
      return lowerString(source, node);
    case "integer":
    case "float":
    case "unary_operator":
      return Number.isFinite(Number(source.textOf(node))) ? Number(source.textOf(node)) || 0 : null;
    case "true":
    case "false":
      return node.type === "true";
    case "none":
      return ["none"];
    case "identifier":
      return ["id", source.textOf(node)];
    case "attribute":
      return ["get", lower(source, first), source.textOf(second)];
    case "subscript":
      return lowerSubscript(source, node);
    case "call":
      return lowerCall(source, node);
    case "binary_operator":
    case "boolean_operator":
    case "comparison_operator":
      return lowerBinary(source, node);
    case "not_operator":
      return ["not", lower(source, first)];
    case "conditional_expression":
      return ["cond", lower(source, second), lower(source, first), lower(source, third)];
    case "named_expression":
      return ["assign", lower(source, first), lower(source, second)];
    case "await":
      return lower(source, first);
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
    case "expression_statement":
      return ["list", lowerArguments(source, node.children)];
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return lowerComprehension(source, node);
    case "dictionary":
      return ["object", node.children.map((item) => lowerEntry(source, item))];
    case "lambda":
      return lowerLambda(source, node);
    default:
      return null;
  }
}
