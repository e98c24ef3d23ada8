// Reduces Python expressions to the linker's small language.
import type { Argument, Entry, Expr, Operator, Stmt } from "../../../model/program.ts";
import { storedArguments, storedDefault, storedText, unlessSecret } from "../../shared/stored-values.ts";
import { envReadOf } from "../env.ts";
import { childOf, itemsOf, type PyNode, type PySource, splitAt, stringOf } from "../syntax.ts";
import { bindTargets } from "./statement.ts";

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
  if (spelt === "not in") return ["not", ["op", "in", left, right]];
  if (spelt === "|" && children.some(({ type }) => type === "DictionaryExpression"))
    return ["object", [[left], [right]]];
  const operator = OPERATORS[spelt];
  if (!operator) return null;
  return [
    "op",
    operator,
    left,
    operator === "||" && Array.isArray(left) && left[0] === "env" ? storedDefault(left[1], right) : right,
  ];
}

/** `[f(x) for x in xs]` is `xs.map((x) => f(x))`. With a second loop it is unknown. */
function lowerComprehension(source: PySource, node: PyNode): Expr {
  const inner = node.children.slice(1, -1);
  const [[item] = [], clause = []] = splitAt(inner, "for");
  const [loop = [], ...filters] = splitAt(clause, "if");
  const [targets = [], items = []] = splitAt(loop, "in");
  if (items.length !== 1 || inner.filter(({ type }) => type === "for").length > 1) return null;
  const through = (list: Expr, method: string, result: PyNode | undefined): Expr => {
    const body: Stmt[] = [...bindTargets(source, targets, ["id", "%item"]), ["return", lower(source, result)]];
    return ["call", ["get", list, method], [["fn", { params: ["%item"], body }]], 0];
  };
  const kept = filters.reduce((list, [test]) => through(list, "filter", test), lower(source, items[0]));
  return through(kept, "map", item);
}

/** `text[a:b]` is `text.slice(a, b)`. With a step it is unknown. */
function lowerSlice(source: PySource, whole: Expr, { children: inner }: PyNode): Expr {
  const colon = inner.findIndex(({ type }) => type === ":");
  if (inner.findLastIndex(({ type }) => type === ":") !== colon) return null;
  const bounds = [
    colon === 0 ? 0 : lower(source, inner[0]),
    ...inner.slice(colon + 1).map((each) => lower(source, each)),
  ];
  return ["call", ["get", whole, "slice"], bounds, 0];
}

function lowerLambda(source: PySource, node: PyNode): Expr {
  const declared = childOf(node, "ParamList")?.children.filter(({ type }) => type !== ",") ?? [];
  if (declared.some(({ type }) => type !== "VariableName")) return ["fn", {}];
  return ["fn", { params: declared.map(source.textOf), body: [["return", lower(source, node.children.at(-1))]] }];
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
      if (second?.children[1]?.type === "Slice") return lowerSlice(source, lower(source, first), second.children[1]);
      return [
        "get",
        lower(source, first),
        second?.type === "Subscript"
          ? ["text", [lowerSequence(source, second.children.slice(1, -1))]]
          : source.textOf(third),
      ];
    case "CallExpression":
      return [
        "call",
        lower(source, first),
        storedArguments(source.textOf(first?.children.at(-1) ?? first), lowerArguments(source, itemsOf(second))),
        source.lineOf(second ?? node),
      ];
    case "BinaryExpression":
      return lowerBinary(source, node);
    case "UnaryExpression":
      if (second?.type === "Number" && source.textOf(first) === "-") return -Number(source.textOf(second)) || null;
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
      return lowerLambda(source, node);
    default:
      return null;
  }
}
