// The tables by which PHP is lowered. A variable keeps its `$`, and `Name::class` stands for the class itself.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowering, Rule, Rules } from "../../../analysis/tree-sitter/lower.ts";
import {
  childOf,
  childrenOf,
  enclosing,
  lineOf,
  partOf,
  stringOf,
  textAt,
} from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import type { Argument, Entry, Expr, Stmt } from "../../../model/program.ts";
import { INCLUDES, TYPES } from "../syntax.ts";
import { attributesOf, lowerMethod } from "./classes.ts";
import { lowerFile, variableOf } from "./file.ts";
import { addsRoutes, lowerFunction } from "./functions.ts";

/** As in `Admin\UserController@show`. */
const ACTION = /^((?:[\w\\]+\\\w+)|(?:[A-Z]\w*Controller\w*)|)@([a-zA-Z_]\w*)$/;

const ROUTER =
  /^(?:(?:\$(?:this->)?app|app\(\))(?:->router|\[.router.\])|(?:(?:\$(?:this->)?app|app\(\))->(?:get|make)|app|resolve|App::make)\((?:.router.|[\w\\]*(?:Router|Registrar)::class)\))$/;

const string: Rule<Expr> = (node, lower) => {
  const [, controller, method] = ACTION.exec(stringOf(node) ?? "") ?? [];
  return controller && method ? rule.intrinsic("%action", [controller, method], node) : rule.string(node, lower);
};

/** `a . b`. A class that is joined to `"@method"` names an action. */
const binary: Rule<Expr> = (node, lower) => {
  const [, controller, method] = ACTION.exec(stringOf(partOf(node, "right")) ?? "") ?? [];
  if (controller !== "" || !method) return rule.binary(".")(node, lower);
  return rule.intrinsic("%action", [lower.expr(partOf(node, "left")), method], node);
};

/** An array is a list, unless it has a key. Then its other items are under their positions. */
const array: Rule<Expr> = (node, lower) => {
  const elements = childrenOf(node).map((element) => childrenOf(element));
  if (elements.every(({ length }) => length === 1)) return ["list", lower.args(elements.flat())];
  let position = 0;
  const entries = elements.map(([first, second]): Entry => {
    if (first?.type === "variadic_unpacking") return [lower.expr(partOf(first, 0))];
    return second ? [lower.expr(first), lower.expr(second)] : [position++, lower.expr(first)];
  });
  return ["object", entries];
};

const relativeScope: Rule<Expr> = (node) => {
  if (node.text === "parent") return ["id", "super"];
  return ["id", node.text === "static" ? "this" : textAt(enclosing(node, TYPES), "name")];
};

const constant: Rule<Expr> = (node, lower) => {
  const [scope, name] = [lower.expr(partOf(node, 0)), textAt(node, 1).replace("$", "")];
  return name === "class" ? scope : ["get", scope, name];
};

const argument: Rule<Argument> = (node, lower) =>
  partOf(node, "name") ? rule.keyword("name", -1)(node, lower) : (lower.args(childrenOf(node))[0] ?? null);

const attribute: Rule<Expr> = (node, lower) =>
  lower.call(lower.expr(partOf(node, 0)), childrenOf(partOf(node, "parameters")), node);

/** The router that a container gives is the one that route files call `$router`. */
function orRouter(otherwise: Rule<Expr>): Rule<Expr> {
  return (node, lower) => (!lower.whole && ROUTER.test(node.text) ? ["id", "$router"] : otherwise(node, lower));
}

const functionCall: Rule<Expr> = (node, lower) =>
  textAt(node, "function") === "env" ? variableOf(node, lower) : rule.call("function", "arguments")(node, lower);

/** `foreach ($items as $key => $value)` goes over pairs. */
const loop: Rule<Stmt[]> = (node, lower) => {
  const target = partOf(node, 1);
  const [key, value] = target?.type === "pair" ? childrenOf(target) : [undefined, target];
  if (lower.whole) return rule.loop(() => value, 0, -1)(node, lower);
  const bind = (variable: Node | undefined, at: number): Stmt[] =>
    variable ? [["let", variable.text, ["get", ["id", "%pair"], at]]] : [];
  const pairs = rule.intrinsic("%pairs", [lower.expr(partOf(node, 0))], node);
  return [
    [
      "for",
      "%pair",
      pairs,
      [...bind(key, 0), ...bind(value, 1), ...lower.block(partOf(node, "body") ?? partOf(node, 2))],
    ],
  ];
};

const whole: Rules = {
  expressions: {
    relative_scope: ({ text }) => ["id", text === "parent" ? "super" : "this"],
    qualified_name: rule.inner(-1),
    "heredoc nowdoc": rule.inner("value"),
    "string encapsed_string heredoc_body nowdoc_body": rule.string,
    method_declaration: lowerFunction,
    list_literal: rule.list,
  },
  statements: {
    "throw_expression exit_statement": rule.throwing,
    break_statement: rule.breaking,
    do_statement: rule.repeating,
    try_statement: rule.attempt("catch_clause", (each) => [
      partOf(each, "type"),
      partOf(each, "name"),
      partOf(each, "body"),
    ]),
    "switch_statement match_expression": rule.cases("condition", (node) =>
      childrenOf(partOf(node, "body")).map((arm) => {
        const code = childrenOf(arm);
        const first = code.splice(0, arm.type.includes("default") ? 0 : 1);
        return [first.flatMap((each) => (each.type === "match_condition_list" ? childrenOf(each) : each)), code];
      }),
    ),
    namespace_use_declaration: rule.ignored,
  },
};

/** The tables. */
export const lowering: Lowering = {
  whole,
  annotations: attributesOf,
  addsRoutes,
  expressions: {
    "name qualified_name": rule.identifier,
    variable_name: ({ text }) => ["id", text === "$this" ? "this" : text],
    relative_scope: relativeScope,
    "string encapsed_string": string,
    integer: rule.number,
    boolean: rule.boolean,
    null: rule.none,
    parenthesized_expression: rule.inner(),
    cast_expression: rule.inner("value"),
    array_creation_expression: array,
    subscript_expression: orRouter(rule.index(0, 1)),
    "member_access_expression nullsafe_member_access_expression": orRouter(rule.member("object", "name")),
    "class_constant_access_expression scoped_property_access_expression": constant,
    "member_call_expression nullsafe_member_call_expression scoped_call_expression": orRouter(
      rule.methodCall(0, "name", "arguments"),
    ),
    function_call_expression: orRouter(functionCall),
    object_creation_expression: rule.call(0, (node) => childOf(node, "arguments")),
    [INCLUDES.join(" ")]: (node, lower) => rule.intrinsic("%include", [lower.expr(partOf(node, 0))], node),
    binary_expression: binary,
    unary_op_expression: rule.unary,
    conditional_expression: (node, lower) =>
      partOf(node, "body")
        ? rule.conditional("body")(node, lower)
        : ["op", "||", lower.expr(partOf(node, "condition")), lower.expr(partOf(node, "alternative"))],
    "assignment_expression augmented_assignment_expression": rule.assignment,
    attribute,
    comment: (node) => (node.text.includes("@Route(") ? ["call", ["id", "Route"], [null], lineOf(node)] : null),
    "anonymous_function arrow_function": lowerFunction,
    method_declaration: lowerMethod,
  },
  arguments: { argument, variadic_unpacking: rule.spread },
  statements: {
    program: lowerFile,
    "compound_statement colon_block expression_statement try_statement switch_block": rule.statements,
    const_declaration: (node, lower) =>
      childrenOf(node, "const_element").flatMap((each) => rule.declaration(0, 1)(each, lower)),
    return_statement: rule.returning,
    continue_statement: rule.continuing,
    if_statement: rule.branches("body"),
    foreach_statement: loop,
    "case_statement default_statement": rule.perhaps(rule.statements),
    "switch_statement for_statement while_statement": rule.repeating,
  },
};
