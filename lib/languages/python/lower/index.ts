// The tables by which Python is lowered. An annotation is read as the expression that it is.
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Lowering, Rule, Rules } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, lineOf, partOf, partsOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import type { Argument, Entry, Expr, Stmt } from "../../../model/program.ts";
import { ADD, COMBINE } from "../code.ts";
import { envReadOf } from "../env.ts";
import { givenTo, lastNameOf, literalOf, nameIn, piecesOf } from "../nodes.ts";
import { addsRoutes } from "../routing.ts";
import { decoratorsOn, lowerFunction } from "./definition.ts";
import { bindTarget, statements } from "./statement.ts";

const string: Rule<Expr> = (node, lower) =>
  literalOf(node) ?? ["text", piecesOf(node).map((piece) => (typeof piece === "string" ? piece : lower.expr(piece)))];

const number: Rule<Expr> = ({ text }) => (Number.isFinite(Number(text)) ? Number(text) || 0 : null);

const call: Rule<Expr> = (node, lower) => {
  if (lower.whole && textAt(node, "function") === "super") return ["id", "super"];
  const read = !lower.whole && envReadOf(node);
  if (!read) return lower.call(lower.expr(partOf(node, "function")), givenTo(node), partOf(node, "arguments") ?? node);
  const name = nameIn(read.key);
  if (name === undefined) return null;
  return read.fallback ? ["op", "??", ["env", name], lower.expr(read.fallback)] : ["env", name];
};

const binary: Rule<Expr> = (node, lower) => {
  const operands = childrenOf(node);
  if (operands.length !== 2) return null;
  const spelt = node.children.flatMap((each) => (each.isNamed ? [] : each.type)).join(" ");
  const [left = null, right = null] = operands.map((each) => lower.expr(each));
  const operator = spelt === "in" ? spelt : rule.OPERATORS.get({ is: "==", "is not": "!=" }[spelt] ?? spelt);
  if (spelt === "not in") return ["not", ["op", "in", left, right]];
  if (lower.whole) return ["apply", operator ?? spelt, [left, right]];
  if (spelt === "%" || spelt === "/") return ["call", ["get", left, spelt], [right], 0];
  if (spelt === "|" || spelt === "&") return ["call", ["id", COMBINE], [left, right], 0];
  if (spelt === "+" && !operands.some(({ type }) => type.endsWith("string")))
    return ["call", ["id", ADD], [left, right], 0];
  return operator ? ["op", operator, left, right] : null;
};

function lowerClauses([clause, ...rest]: Node[], innermost: Stmt, lower: Lowerer): Stmt[] {
  if (!clause) return [innermost];
  const inner = lowerClauses(rest, innermost, lower);
  if (clause.type === "if_clause") return [["if", lower.expr(partOf(clause, 0)), inner, []]];
  const bound = bindTarget(partOf(clause, "left"), ["id", "%item"], lower);
  return [["for", "%item", lower.expr(partOf(clause, "right")), [...bound, ...inner]]];
}

/** `[f(x) for x in xs if g(x)]` is a function that appends to a list in a loop, called at once. */
const comprehension: Rule<Expr> = (node, lower) => {
  const [item, ...clauses] = childrenOf(node);
  const result: Expr = ["id", "%result"];
  const isPair = item?.type === "pair";
  const add: Expr = isPair
    ? ["assign", ["get", result, ["text", [lower.expr(partOf(item, "key"))]]], lower.expr(partOf(item, "value"))]
    : ["call", ["get", result, "append"], [lower.expr(item)], 0];
  const start: Stmt = ["let", "%result", isPair ? ["object", []] : ["list", []]];
  return ["call", ["fn", { body: [start, ...lowerClauses(clauses, ["do", add], lower), ["return", result]] }], [], 0];
};

const subscript: Rule<Expr> = (node, lower) => {
  // `os.environ["A"]` fails unless it is set, so it has no default to be shown at.
  if (envReadOf(node)) return null;
  const [object, ...given] = childrenOf(node);
  const keys = node.type === "generic_type" ? childrenOf(given[0]) : given;
  // `Annotated[User, Depends(f)]` is the list of what it says of the type.
  if (lastNameOf(object) === "Annotated") return ["list", lower.args(keys.slice(1))];
  const [key] = keys;
  if (key?.type !== "slice") return ["get", lower.expr(object), ["text", [keys.length === 1 ? lower.expr(key) : null]]];
  // `text[a:b]` is `text.slice(a, b)`. With a step it is unknown.
  const bounds = [...(key.text.startsWith(":") ? [0] : []), ...lower.args(childrenOf(key))];
  return key.text.split(":").length === 2 ? ["call", ["get", lower.expr(object), "slice"], bounds, 0] : null;
};

const dictionary: Rule<Expr> = (node, lower) => [
  "object",
  childrenOf(node).map((item): Entry => {
    const key = lower.expr(partOf(item, 0));
    return item.type === "pair" ? [key, lower.expr(partOf(item, 1))] : [key];
  }),
];

const whole: Rules = {
  expressions: {
    subscript(node, lower) {
      const keys = partsOf(node, "subscript").map((each) => lower.expr(each));
      return ["get", lower.expr(partOf(node, "value")), keys.length > 1 ? ["list", keys] : (keys[0] ?? null)];
    },
    generic_type: rule.generic(0, 1),
    "pattern_list tuple_pattern list_pattern": rule.list,
    unary_operator: (node, lower) => number(node, lower) ?? rule.unary(node, lower),
    augmented_assignment: rule.assignment,
    as_pattern: (node, lower) => ["assign", lower.expr(partOf(node, "alias")), lower.expr(partOf(node, 0))],
    // `any(… for item in items)` is read as `any(items.map(item => …))`.
    "generator_expression list_comprehension"(node, lower) {
      const [clause, line] = [childOf(node, "for_in_clause"), lineOf(node)];
      const signature = { line, parameters: [{ target: lower.expr(partOf(clause, "left")) }], decorators: [] };
      const each: Expr = ["fn", { signature, body: [["return", lower.expr(partOf(node, "body"))]] }];
      return ["call", ["get", lower.expr(partOf(clause, "right")), "map"], [each], line];
    },
  },
  statements: {
    "import_statement import_from_statement": rule.ignored,
    // A dependency yields its value, and what follows runs after the answer.
    yield: rule.returning,
    raise_statement: rule.throwing,
    assert_statement: (node, lower) => [
      ["if", ["not", lower.expr(partOf(node, 0))], [["throw", null, lineOf(node)]], []],
    ],
    for_statement: rule.loop("left", "right"),
    try_statement: rule.attempt("except_clause", (clause) => {
      const first = childrenOf(clause).length > 1 ? partOf(clause, 0) : undefined;
      const types = first?.type === "as_pattern" ? partOf(first, 0) : first;
      return [types, partOf(first, "alias") ?? partOf(clause, "alias"), partOf(clause, -1)];
    }),
    match_statement: rule.cases("subject", (node) =>
      childrenOf(partOf(node, "body")).map((arm) => [
        childrenOf(arm, "case_pattern").filter(({ text }) => text !== "_"),
        partsOf(arm, "consequence"),
      ]),
    ),
  },
};

/** The tables. */
export const lowering: Lowering = {
  whole,
  annotations: ({ parent }) => (parent?.type === "decorated_definition" ? decoratorsOn(parent) : []),
  addsRoutes: (node, _, known) => node.type !== "lambda" && addsRoutes(partOf(node, "body"), known),
  expressions: {
    "string concatenated_string": string,
    "integer float unary_operator": number,
    "true false": rule.boolean,
    none: rule.none,
    identifier: rule.identifier,
    "attribute member_type": rule.member(0, -1),
    "subscript generic_type": subscript,
    call,
    "binary_operator boolean_operator comparison_operator union_type": binary,
    not_operator: rule.unary,
    conditional_expression: (node, lower) => {
      const [then = null, test = null, otherwise = null] = childrenOf(node).map((each) => lower.expr(each));
      return ["cond", test, then, otherwise];
    },
    named_expression: (node, lower) => ["assign", ["id", textAt(node, "name")], lower.expr(partOf(node, "value"))],
    "await parenthesized_expression type list_splat": rule.inner(),
    "list tuple set expression_list": rule.list,
    "list_comprehension set_comprehension dictionary_comprehension generator_expression": comprehension,
    dictionary,
    lambda: (node, lower) => ["fn", lowerFunction(node, [], lower)],
  },
  arguments: {
    // The grammar takes `[*router.urls]` for `[(*router).urls]`.
    "list_splat attribute call subscript": (node, lower): Argument =>
      node.text.startsWith("*") ? ["spread", lower.expr(node)] : lower.expr(node),
    dictionary_splat: (node, lower) => ["keyword", "**", lower.expr(partOf(node, 0))],
    keyword_argument: rule.keyword("name", "value"),
  },
  statements,
};
