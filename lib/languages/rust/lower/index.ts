// Lowers Rust. A path is one name, and a method is the function `.name`, which is given its receiver first.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { FunctionParts, Lowerer, Lowering, Rule } from "../../../analysis/tree-sitter/lower.ts";
import type { Part } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, enclosing, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import type { Entry, Expr } from "../../../model/program.ts";
import { addsRoutes } from "../routing.ts";
import { attributesOf, fromFile, pathOf } from "../syntax.ts";
import { bind, immediate, statementsOf } from "./blocks.ts";
import { lowerItems, unreadMacro } from "./items.ts";
import { macroValue, stringLiteral, TRANSPARENT } from "./tokens.ts";
import { whole } from "./whole.ts";

/** A longer chain of methods is cut into pieces, so that it is not nested too deeply to follow. */
const MAX_LINKS = 24;
const WRAPS = /^(?:Ok|Some|(?:Box|Arc|Rc)::(?:new|pin)|String::from)$/;

/** A path. `Self` is the type of the `impl` around it. */
const path: Rule<Expr> = (node) => {
  const written = pathOf(node);
  if (written === "None") return ["none"];
  const owner = written.startsWith("Self") && pathOf(partOf(enclosing(node, ["impl_item"]), "type"));
  return ["id", fromFile(owner ? written.replace(/^Self\b/, owner) : written, node)];
};

function partsOf(node: Node): FunctionParts {
  const params = childrenOf(partOf(node, "parameters"))
    .filter(({ type }) => type !== "attribute_item")
    .map((each): FunctionParts["params"][0] => {
      if (each.type === "self_parameter") return ["self", pathOf(partOf(enclosing(node, ["impl_item"]), "type"))];
      const name = (partOf(each, "pattern") ?? each).text.replace(/^mut\s+/, "");
      return [/^\w+$/.test(name) ? name : "_", pathOf(partOf(each, "type")), undefined, each];
    });
  return { params, hasReceiver: params[0]?.[0] === "self", body: partOf(node, "body") };
}

/** The method that a node calls, if it does. */
function methodIn(node: Part): Node | undefined {
  const callee = node?.type === "call_expression" ? partOf(node, "function") : undefined;
  const bare = callee?.type === "generic_function" ? partOf(callee, "function") : callee;
  return bare?.type === "field_expression" ? bare : undefined;
}

/** A call's arguments, without the attributes on them. */
function argumentsOf(node: Node): Node[] {
  return childrenOf(partOf(node, "arguments")).filter(({ type }) => type !== "attribute_item");
}

function plainCall(node: Node, lower: Lowerer): Expr {
  const [callee, args] = [pathOf(partOf(node, "function")), argumentsOf(node)];
  if (WRAPS.test(callee)) return lower.expr(args[0]);
  if (!/(?:^|::)env::var$/.test(callee)) return rule.call("function", "arguments")(node, lower);
  const name = lower.expr(args[0]);
  return typeof name === "string" ? ["env", name] : null;
}

/** One link of a chain. A fallback is what `unwrap_or` is given, or what its closure gives. */
function methodCall(receiver: Expr, node: Node, name: Node, lower: Lowerer): Expr {
  const args = argumentsOf(node);
  if (TRANSPARENT.test(name.text)) return receiver;
  if (name.text.startsWith("unwrap_or") && Array.isArray(receiver) && receiver[0] === "env")
    return ["op", "??", receiver, args[0] ? lower.expr(partOf(args[0], "body") ?? args[0]) : ""];
  const made = lower.call(["id", `.${name.text}`], args, name);
  if (Array.isArray(made) && made[0] === "call") made[2].unshift(receiver);
  return made;
}

const call: Rule<Expr> = (node, lower) => {
  const links: [call: Node, name: Node][] = [];
  let start: Part = node;
  for (let method = methodIn(start); start && method; method = methodIn(start)) {
    links.unshift([start, partOf(method, "field") ?? method]);
    start = partOf(method, "value");
  }
  if (links.length === 0) return plainCall(node, lower);
  const pieces: Expr[] = [];
  const held: Expr = ["id", `%chain${lineOf(node)}`];
  let value = lower.expr(start);
  for (const [at, [each, name]] of links.entries()) {
    value = methodCall(value, each, name, lower);
    if (at % MAX_LINKS < MAX_LINKS - 1) continue;
    pieces.push(["assign", held, value]);
    value = held;
  }
  return pieces.length > 0 ? rule.intrinsic("%last", [...pieces, value], node) : value;
};

const struct: Rule<Expr> = (node, lower) => [
  "object",
  childrenOf(partOf(node, "body")).map((field): Entry => {
    if (field.type === "base_field_initializer") return [lower.expr(partOf(field, 0))];
    return [textAt(field, "field") || field.text, lower.expr(partOf(field, -1))];
  }),
];

const macro: Rule<Expr> = (node) => {
  const tree = childOf(node, "token_tree");
  return (tree && macroValue(pathOf(partOf(node, "macro")), tree)) ?? unreadMacro(node);
};

/** The tables. */
export const lowering: Lowering = {
  whole,
  annotations: attributesOf,
  expressions: {
    "identifier self scoped_identifier generic_function": path,
    "string_literal raw_string_literal": stringLiteral,
    integer_literal: rule.number,
    boolean_literal: rule.boolean,
    "parenthesized_expression try_expression await_expression": rule.inner(),
    "reference_expression type_cast_expression": rule.inner("value"),
    field_expression: rule.member("value", "field"),
    call_expression: call,
    macro_invocation: macro,
    "array_expression tuple_expression": rule.list,
    struct_expression: struct,
    binary_expression: rule.binary(),
    unary_expression: rule.unary,
    assignment_expression: rule.assignment,
    "function_item closure_expression": rule.closure(partsOf),
    "block async_block unsafe_block if_expression match_expression": immediate,
  },
  statements: {
    source_file: (node, lower) => lowerItems(node, lower),
    // Only a function's body is lowered by this rule.
    block: (node, lower) => statementsOf(node, lower, true),
    expression_statement: (node, lower) => statementsOf(partOf(node, 0), lower, false),
    let_declaration: (node, lower) => {
      const [pattern, value] = [partOf(node, "pattern"), lower.expr(partOf(node, "value"))];
      return pattern?.type === "_" ? [["do", value]] : bind(pattern, value);
    },
    "const_item static_item": rule.declaration("name", "value"),
    return_expression: (node, lower) => statementsOf(partOf(node, 0), lower, true),
    for_expression: (node, lower) => {
      const body = [
        ...bind(partOf(node, "pattern"), ["id", "%item"]),
        ...statementsOf(partOf(node, "body"), lower, false),
      ];
      return [["for", "%item", lower.expr(partOf(node, "value")), body]];
    },
    "loop_expression while_expression": rule.perhaps((node, lower) => statementsOf(partOf(node, "body"), lower, false)),
  },
  addsRoutes,
};
