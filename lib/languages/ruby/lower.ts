// Lowers Ruby. The evaluator runs a file of routes; of any other, only its classes' declarations and constants.
//
// A symbol is a `text` of one part, so that it can be told from a string. A block is the keyword `&`. A pair whose key
// is no symbol is the keywords `%from` and `%to`. A method that is called on a value is the function `.name`.

import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import type { FunctionParts, Lowerer, Lowering, Rule, Rules } from "../../analysis/tree-sitter/lower.ts";
import { childrenOf, lineOf, type Part, partOf, partsOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../analysis/tree-sitter/rules.ts";
import type { Argument, Entry, Expr, Stmt } from "../../model/program.ts";
import { lowerDeclarations } from "./classes.ts";
import { DRAWS_ROUTES, ROUTES_FILE, SCHEMA_FILE } from "./roles.ts";
import { lowerSchema } from "./schema.ts";
import { argumentsOf, bodyOf, nestingOf, wordOf } from "./syntax.ts";

const constant: Rule<Expr> = (node) => rule.intrinsic("%constant", [node.text, ...nestingOf(node)], node);
const symbol: Rule<Expr> = (node) => ["text", [wordOf(node) ?? node.text]];

/** An item of `%w[]` or `%i[]`. */
const word: Rule<Expr> = (node, lower) => (node.text.includes("#{") ? rule.string(node, lower) : ["text", [node.text]]);

function parameterName(node: Node, isWhole: boolean): string {
  const stars = { splat_parameter: "*", hash_splat_parameter: "**" }[node.type] ?? "";
  return node.type === "block_parameter" && !isWhole ? "&" : stars + (textAt(node, "name") || node.text);
}

function functionParts(node: Node, isWhole = false): FunctionParts {
  const params = childrenOf(partOf(node, "parameters")).map((each): FunctionParts["params"][0] => [
    parameterName(each, isWhole),
    "",
    partOf(each, "value"),
  ]);
  const isBlock = node.type.endsWith("block");
  const implicit: [string][] = isBlock ? (/\b(?:_1|it)\b/.exec(node.text)?.map((name) => [name]) ?? []) : [];
  const holder = node.type === "lambda" ? partOf(node, "body") : node;
  return { params: params.length > 0 ? params : implicit, body: partOf(holder, "body") };
}

const closure = rule.closure(functionParts);

/** In `{ x: }`, the value is the variable of that name. */
function pairValue(pair: Node, lower: Lowerer): Expr {
  const value = partOf(pair, "value");
  return value ? lower.expr(value) : ["id", textAt(pair, "key")];
}

const pair: Rule<Argument> = (node, lower) => {
  const key = partOf(node, "key");
  const isSymbol = key?.type.includes("symbol") || key?.nextSibling?.type === ":";
  if (isSymbol) return ["keyword", wordOf(key) ?? "", pairValue(node, lower)];
  const entries: Entry[] = [
    ["%from", lower.expr(key)],
    ["%to", pairValue(node, lower)],
  ];
  return ["keyword", "**", ["object", entries]];
};

const hash: Rule<Expr> = (node, lower) => [
  "object",
  childrenOf(node).map((each): Entry => {
    if (each.type !== "pair") return [lower.expr(partOf(each, 0))];
    return [wordOf(partOf(each, "key")) ?? lower.expr(partOf(each, "key")), pairValue(each, lower)];
  }),
];

const call: Rule<Expr> = (node, lower) => {
  const [receiver, name, block] = [partOf(node, "receiver"), textAt(node, "method") || "call", partOf(node, "block")];
  const args = argumentsOf(node);
  if (receiver?.text === "ENV" && name === "fetch") {
    const fallback = args[1] ?? bodyOf(block)[0];
    return fallback ? ["op", "??", variable(args[0]), lower.expr(fallback)] : variable(args[0]);
  }
  if (name === "relative_url_root") return ["env", "RAILS_RELATIVE_URL_ROOT"];
  if (block && /^(?:proc|lambda|Proc\.new)\b/.test(node.text) && /^(?:proc|lambda|new)$/.test(name))
    return closure(block, lower);
  const made = lower.call(["id", receiver ? `.${name}` : name], args, partOf(node, "method") ?? node);
  if (Array.isArray(made) && made[0] === "call") {
    if (receiver) made[2].unshift(lower.expr(receiver));
    if (block) made[2].push(["keyword", "&", closure(block, lower)]);
  }
  return made;
};

function variable(name: Part): Expr {
  const known = wordOf(name);
  return known ? ["env", known] : null;
}

function branch(test: Expr, node: Node, lower: Lowerer): Stmt[] {
  const then = partOf(node, "consequence") ?? partOf(node, "body");
  return [["if", test, lower.block(then), lower.block(partOf(node, "alternative"))]];
}

/** Whether all of a file's statements are lowered. */
function isScript(root: Node, { path }: Lowerer): boolean {
  return ROUTES_FILE.test(path) || DRAWS_ROUTES.test(root.text);
}

const program: Rule<Stmt[]> = (root, lower) => {
  if (SCHEMA_FILE.test(lower.path)) return lowerSchema(root);
  if (!isScript(root, lower)) return lowerDeclarations(root, lower);
  return [...lowerDeclarations(root, lower), ...lower.children(root)];
};

/** In a whole program `a.b` is a member, which is called if it turns out to be a method. A block is the last argument. */
const plainCall: Rule<Expr> = (node, lower) => {
  const [receiver, name, block] = [partOf(node, "receiver"), partOf(node, "method"), partOf(node, "block")];
  if (!receiver && /^(?:raise|fail)$/.test(name?.text ?? ""))
    return ["block", [["throw", lower.expr(argumentsOf(node)[0]), lineOf(node)]]];
  if (!receiver && block && /^(?:lambda|proc)$/.test(name?.text ?? "")) return lower.expr(block);
  const callee = receiver ? lower.member(lower.expr(receiver), node, name) : lower.expr(name);
  return block || partOf(node, "arguments")
    ? lower.call(callee, [...argumentsOf(node), block ?? []].flat(), node)
    : callee;
};

/** Statements, which may be followed by `rescue`. */
const rescued: Rule<Stmt[]> = (node, lower) =>
  rule.catching(
    childrenOf(node).flatMap((each) => (each.type === "rescue" || each.type === "ensure" ? [] : lower.block(each))),
    childrenOf(node, "rescue").map((each) => [
      partOf(each, "exceptions"),
      partOf(each, "variable"),
      partOf(each, "body"),
    ]),
    lower,
  );

const whole: Rules = {
  expressions: {
    "identifier constant super": rule.identifier,
    self: () => ["id", "this"],
    instance_variable: ({ text }) => ["get", ["id", "this"], text],
    scope_resolution: (node, lower) =>
      (partOf(node, "scope") ? rule.member("scope", "name") : rule.inner("name"))(node, lower),
    heredoc_body: rule.string,
    regex: (node) => ["pattern", textAt(node, 0), lineOf(node)],
    "left_assignment_list right_assignment_list": rule.list,
    "assignment operator_assignment": rule.assignment,
    call: plainCall,
    "method singleton_method block do_block lambda": (node, lower) => [
      "fn",
      lower.fn(node, { ...functionParts(node, true), prologue: [] }),
    ],
    "class module singleton_class"(node, lower) {
      const [title = node, bases] = [partOf(node, "name"), lower.args(childrenOf(partOf(node, "superclass")))];
      const statements = lower.children(partOf(node, "body"));
      return [
        "class",
        { name: textAt(node, "name"), line: lineOf(title), bases, decorators: [], members: [], statements },
      ];
    },
  },
  arguments: {
    pair: (node, lower) => ["keyword", wordOf(partOf(node, "key")) ?? textAt(node, "key"), pairValue(node, lower)],
    block_argument: rule.inner(),
  },
  statements: {
    "program parenthesized_statements": rule.statements,
    "body_statement begin": rescued,
    rescue_modifier: (node, lower) =>
      rule.catching(lower.block(partOf(node, "body")), [[undefined, undefined, partOf(node, "handler")]], lower),
    case: rule.cases("value", (node) =>
      childrenOf(node, "when", "else").map((arm) => [partsOf(arm, "pattern"), [arm]]),
    ),
    "next return": rule.returning,
    break: rule.breaking,
  },
};

/** The tables. */
export const lowering: Lowering = {
  whole,
  expressions: {
    identifier: rule.identifier,
    self: rule.identifier,
    "constant scope_resolution": constant,
    "string delimited_symbol": rule.string,
    "simple_symbol hash_key_symbol": symbol,
    "bare_string bare_symbol": word,
    "interpolation parenthesized_statements": rule.inner(-1),
    integer: rule.number,
    "true false": rule.boolean,
    nil: rule.none,
    "array string_array symbol_array": rule.list,
    hash,
    call,
    element_reference: (node, lower) =>
      textAt(node, "object") === "ENV" ? variable(partOf(node, 1)) : rule.index("object", 1)(node, lower),
    lambda: closure,
    binary: rule.binary(),
    unary: rule.unary,
    conditional: rule.conditional(),
    "assignment operator_assignment": (node, lower) =>
      partOf(node, "left")?.type === "identifier" ? rule.assignment(node, lower) : null,
  },
  arguments: {
    pair,
    splat_argument: rule.spread,
    hash_splat_argument: (node, lower) => ["keyword", "**", lower.expr(partOf(node, 0))],
    block_argument: (node, lower) => ["keyword", "&", lower.expr(partOf(node, 0))],
  },
  statements: {
    program,
    "body_statement block_body then else begin do": rule.statements,
    "class module": (node, lower) => (DRAWS_ROUTES.test(node.text) ? lower.block(partOf(node, "body")) : []),
    "if elsif if_modifier": (node, lower) => branch(lower.expr(partOf(node, "condition")), node, lower),
    "unless unless_modifier": (node, lower) => branch(["not", lower.expr(partOf(node, "condition"))], node, lower),
    case: (node, lower) => childrenOf(node, "when", "else").map((arm) => ["if", null, lower.block(arm), []]),
    when: (node, lower) => lower.block(partOf(node, "body")),
    for: rule.loop("pattern", (node) => partOf(partOf(node, "value"), 0)),
    "next return": () => [["return", ["none"]]],
    identifier: (node) => [["do", ["call", ["id", node.text], [], lineOf(node)]]],
    method: (node, lower) => [["let", textAt(node, "name"), closure(node, lower)]],
  },
  returnsLast: true,
};
