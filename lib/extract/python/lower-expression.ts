// Reduces Python expressions to the linker's small language.
import {
  type Argument,
  type Entry,
  type Expr,
  type Operator,
  storedDefault,
  storedText,
  unlessSecret,
} from "../program.ts";
import { envReadOf } from "./env.ts";
import { bindTargets } from "./lower-statement.ts";
import { itemsOf, type PyNode, type PySource, splitAt, stringOf } from "./syntax.ts";

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": "+",
  or: "||",
  and: "&&",
  "==": "==",
  is: "==",
  "!=": "!=",
  "is not": "!=",
};

/** The arguments in an `ArgList`, or the items of a list or tuple. */
export function lowerArguments(source: PySource, items: readonly PyNode[][]): Argument[] {
  return items.map((item): Argument => {
    const [first, second] = item;
    const value = lower(source, item.at(-1));
    const head = item.length > 1 ? source.textOf(first) : "";
    if (second?.type === "AssignOp") return ["keyword", head, unlessSecret(head, value)];
    if (head === "*") return ["spread", value];
    return head === "**" ? ["keyword", "**", value] : item.length === 1 ? value : null;
  });
}

/** One expression, or a tuple written without brackets. */
export function lowerSequence(source: PySource, nodes: readonly PyNode[]): Expr {
  if (nodes.length === 0) return ["none"];
  return nodes.length === 1 ? lower(source, nodes[0]) : ["list", lowerArguments(source, splitAt(nodes, ","))];
}

function lowerFormat(source: PySource, node: PyNode): Expr {
  const quote = /^[a-z]*("""|'''|"|')/i.exec(source.textOf(node));
  const literal = (from: number, to: number): Expr =>
    storedText(source.textOf({ from, to }).replace(/([{}])\1/g, "$1"));
  const parts: Expr[] = [];
  let at = node.from + (quote?.[0].length ?? 0);
  for (const replacement of node.children.filter(({ type }) => type === "FormatReplacement")) {
    const inside = replacement.children.filter(({ type }) => type !== "{" && type !== "}");
    parts.push(literal(at, replacement.from), inside.length === 1 ? lower(source, inside[0]) : null);
    at = replacement.to;
  }
  return ["text", [...parts, literal(at, node.to - (quote?.[1]?.length ?? 0))]];
}

function lowerBinary(source: PySource, { children }: PyNode): Expr {
  const spelt = children.slice(1, -1).map(source.textOf).join(" ");
  const [left, right] = [lower(source, children[0]), lower(source, children.at(-1))];
  if (spelt === "%") return ["call", ["get", left, "%"], [right], 0];
  const operator = OPERATORS[spelt];
  if (!operator) return null;
  return [
    "op",
    operator,
    left,
    operator === "||" && Array.isArray(left) && left[0] === "env" ? storedDefault(left[1], right) : right,
  ];
}

/** `[f(x) for x in xs]` is `xs.map((x) => f(x))`. With a filter or a second loop it is unknown. */
function lowerComprehension(source: PySource, node: PyNode): Expr {
  const inner = node.children.slice(1, -1);
  const [[item] = [], clause = []] = splitAt(inner, "for");
  const [targets = [], items = []] = splitAt(clause, "in");
  if (items.length !== 1 || inner.filter(({ type }) => type === "for").length > 1) return null;
  const body = [...bindTargets(source, targets, ["id", "%item"]), ["return", lower(source, item)] as ["return", Expr]];
  return ["call", ["get", lower(source, items[0]), "map"], [["fn", { params: ["%item"], body }]], 0];
}

function lowerEntry(source: PySource, item: PyNode[]): Entry {
  const value = lower(source, item.at(-1));
  if (item.length === 2) return [value];
  const key = lower(source, item[0]);
  return [key, unlessSecret(typeof key === "string" ? key : "", value)];
}

/** Lowers an expression. What the linker has no use for becomes `null`, the unknown. */
export function lower(source: PySource, node: PyNode | undefined): Expr {
  if (!node) return null;
  const read = envReadOf(source, node);
  if (read) {
    if (read.name === undefined) return null;
    const variable: Expr = ["env", read.name];
    return read.fallback ? ["op", "??", variable, storedDefault(read.name, lower(source, read.fallback))] : variable;
  }
  const [first, second, third] = node.children;
  switch (node.type) {
    case "String":
      return storedText(stringOf(source, node) ?? " ");
    case "FormatString":
      return lowerFormat(source, node);
    case "ContinuedString":
      return ["text", node.children.map((child) => lower(source, child))];
    case "Number":
      return Number.isFinite(Number(source.textOf(node))) ? Number(source.textOf(node)) : null;
    case "Boolean":
      return source.textOf(node) === "True";
    case "None":
      return ["none"];
    case "VariableName":
      return ["id", source.textOf(node)];
    case "MemberExpression":
      return [
        "get",
        lower(source, first),
        second?.type === "Subscript"
          ? ["text", [lowerSequence(source, second.children.slice(1, -1))]]
          : source.textOf(third),
      ];
    case "CallExpression":
      return ["call", lower(source, first), lowerArguments(source, itemsOf(second)), source.lineOf(second ?? node)];
    case "BinaryExpression":
      return lowerBinary(source, node);
    case "UnaryExpression":
      return first?.type === "not" ? ["not", lower(source, second)] : null;
    case "ConditionalExpression":
      return ["cond", lower(source, third), lower(source, first), lower(source, node.children.at(-1))];
    case "ParenthesizedExpression":
    case "AwaitExpression":
      return lower(source, second);
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return ["list", lowerArguments(source, itemsOf(node))];
    case "ArrayComprehensionExpression":
    case "ComprehensionExpression":
      return lowerComprehension(source, node);
    case "DictionaryExpression":
      return ["object", itemsOf(node).map((item) => lowerEntry(source, item))];
    case "LambdaExpression":
      return ["fn", {}];
    default:
      return null;
  }
}
