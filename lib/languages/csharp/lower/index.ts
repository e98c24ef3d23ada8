// The tables by which C# is lowered.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Lowering, Rule, Rules } from "../../../analysis/tree-sitter/lower.ts";
import type { Part } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, partAt, partOf, stringOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import { marked, SUB_PATH, unmarked } from "../../../analysis/tree-sitter/sub-paths.ts";
import { type Argument, type Entry, type Expr, type Stmt, typeKeyword } from "../../../model/program.ts";
import { attributeName, EMPTY, plainName, TYPES, typeArgumentsOf } from "../syntax.ts";
import { classesOf, lowerName } from "./classes.ts";
import { initializerOf, lowerFunction, ROUTING } from "./functions.ts";
import { settingsOf } from "./settings.ts";

const ADDS_ENDPOINT = /^Map(?:Get|Post|Put|Patch|Delete|Methods|Group|Hub|HealthChecks|\w*Route)$/;
/** The usual names of an interface's method that is given a builder. */
const MAY_ADD_ENDPOINTS = /^(?:Map|Register|Define|Configure)|Endpoint|Routes/;

/** The evaluator's names for the methods of strings. */
const STRING_METHODS = new Map([
  ["ToLower", "toLowerCase"],
  ["ToLowerInvariant", "toLowerCase"],
  ["Replace", "replace"],
  ["Trim", "strip"],
  ["TrimStart", "lstrip"],
  ["TrimEnd", "rstrip"],
]);

const interpolated: Rule<Expr> = (node, lower) => [
  "text",
  childrenOf(node, "string_content", "interpolation").map((part) =>
    part.type === "interpolation"
      ? marked(unmarked(lower.expr(partOf(part, 1))), part)
      : part.text.replace(/([{}])\1/g, "$1"),
  ),
];

/** An argument, which may have a name: `name: value`, or in an attribute `Name = value`. */
const argument: Rule<Argument> = (node, lower) => {
  // The grammar gives `this` no node with a name.
  const [first = node.lastChild, second] = childrenOf(node);
  if (second) return ["keyword", first?.text ?? "", lower.expr(second)];
  if (first?.type === "range_expression") return rule.spread(first, lower);
  const setsProperty = node.type === "attribute_argument" && first?.type === "assignment_expression";
  return setsProperty ? rule.keyword("left", "right")(first, lower) : marked(unmarked(lower.expr(first)), node);
};

const attribute: Rule<Expr> = (node, lower) => {
  const name = attributeName(partOf(node, "name"));
  return lower.call(["id", name], childrenOf(childOf(node, "attribute_argument_list")), node);
};

/** The types of an assembly, whichever it is. */
function allTypes(at: Node): Expr {
  return rule.intrinsic("%types", [], at);
}

const memberAccess: Rule<Expr> = (node, lower) => {
  const keyword = node.firstChild?.type;
  const own: Expr | undefined = keyword === "this" ? ["id", "this"] : keyword === "base" ? ["id", "super"] : undefined;
  const name = plainName(partOf(childOf(node, "member_binding_expression") ?? node, "name"));
  const object = own ?? lower.expr(partOf(node, 0));
  if (lower.whole) return ["get", object, name, undefined, node.type === "conditional_access_expression"];
  if (name === "DefinedTypes" || name === "ExportedTypes") return allTypes(node);
  const isCalled = node.nextSibling?.type === "argument_list";
  if (isCalled && MAY_ADD_ENDPOINTS.test(name) && !ADDS_ENDPOINT.test(name))
    return rule.intrinsic("%method", [object, name], node);
  if (!isCalled && node.nextSibling?.type !== "=" && SUB_PATH.test(name)) return marked(["get", object, name], node);
  // Whatever has such a method holds endpoints, even if the code that made it is not followed.
  return [
    "get",
    ADDS_ENDPOINT.test(name) ? rule.intrinsic("%endpoints", [object], node) : object,
    STRING_METHODS.get(name) ?? name,
  ];
};

const invocation: Rule<Expr> = (node, lower) => {
  const [callee, list] = [partOf(node, "function"), partOf(node, "arguments")];
  if (callee?.text === "nameof") return /(\w+)\W*$/.exec(list?.text.replace(/<.*>/s, "") ?? "")?.[1] ?? null;
  const method = lower.whole ? "" : textAt(callee, "name");
  if (/^(?:GetTypes|GetExportedTypes)$/.test(method)) return allTypes(node);
  if (method === "GetType") return rule.intrinsic("%typeof", [lower.expr(partOf(callee, 0))], node);
  const call = lower.call(lower.expr(callee), childrenOf(list), list ?? node);
  const types = typeArgumentsOf(callee).map((type, at): Argument => {
    const item = plainName(type) === "IEnumerable" ? typeArgumentsOf(type)[0] : undefined;
    return ["keyword", typeKeyword(at), item ? ["list", [lower.expr(item)]] : lower.expr(type)];
  });
  if (Array.isArray(call) && call[0] === "call") call[2].push(...types);
  return call;
};

/** The type of the variable or the property that a bare `new(…)` initialises. */
function declaredType({ parent }: Node): Part {
  const holder = parent?.type === "property_declaration" ? parent : parent?.parent;
  return /^(?:variable|property)_declaration$/.test(holder?.type ?? "") ? partOf(holder, "type") : undefined;
}

const creation: Rule<Expr> = (node, lower) => {
  const [type, items] = [partOf(node, "type") ?? declaredType(node), childOf(node, "initializer_expression")];
  if (!type && !lower.whole) return null;
  if (items && /^(?:List|HashSet)$/.test(plainName(type))) return rule.list(items, lower);
  const given = [...childrenOf(childOf(node, "argument_list")), ...childrenOf(lower.whole ? items : undefined)];
  return lower.call(lower.expr(type), given, node);
};

/** `new { controller = "Home" }`, whose names and values are all children of one node. */
const anonymousObject: Rule<Expr> = (node, lower) => {
  const names = childrenOf(node, "identifier").filter((name) => name.nextSibling?.type === "=");
  return ["object", names.map((name): Entry => [name.text, lower.expr(name.nextNamedSibling)])];
};

/** Whether a value fits a pattern. `Type name` binds the name, and whether it holds is left open. */
function fits(value: Expr, pattern: Part, lower: Lowerer): Expr {
  const inner = (at: number): Expr => fits(value, partOf(pattern, at), lower);
  const name = textAt(pattern, "name");
  if (pattern?.type === "constant_pattern") return ["op", "==", value, lower.expr(partOf(pattern, 0))];
  if (pattern?.type === "negated_pattern") return ["not", inner(0)];
  if (pattern?.type === "or_pattern") return ["op", "||", inner(0), inner(1)];
  if (lower.whole) return rule.isInstance(value, pattern, "type", lower);
  if (/^\{ *Length: *0 *\}$/.test(pattern?.text ?? "")) return ["op", "==", value, ""];
  return pattern && name ? rule.intrinsic("%matches", [["assign", ["id", name], value]], pattern) : null;
}

/** Local functions can be called before they are declared. */
function hoisted(nodes: readonly Node[], lower: Lowerer): Stmt[] {
  const isFunction = ({ type }: Node): boolean => type === "local_function_statement";
  return [...nodes.filter(isFunction), ...nodes.filter((node) => !isFunction(node))].flatMap((node) =>
    lower.block(node),
  );
}

function typesIn(node: Node | undefined): Node[] {
  return childrenOf(node, "namespace_declaration", ...TYPES).flatMap((each) =>
    each.type === "namespace_declaration" ? typesIn(partOf(each, "body")) : each,
  );
}

const program: Rule<Stmt[]> = (root, lower) => {
  const main = childrenOf(root, "global_statement").flatMap((each) => childrenOf(each));
  return [...classesOf(typesIn(root), lower), ...settingsOf(root, lower), ...hoisted(main, lower)];
};

/** The node types of functions. */
export const FUNCTIONS = "method_declaration constructor_declaration local_function_statement lambda_expression";

const whole: Rules = {
  expressions: {
    integer_literal: rule.number,
    identifier: ({ text }) => (text === EMPTY ? ["list", []] : ["id", text]),
    // A call is given its callee's type arguments already.
    generic_name: (node, lower) =>
      (node.nextSibling?.type === "argument_list" && node.parent?.type === "invocation_expression"
        ? rule.inner()
        : rule.generic(0, 1))(node, lower),
    qualified_name: (node, lower) => ["get", lower.expr(partOf(node, "qualifier")), plainName(partOf(node, "name"))],
    attribute: rule.call("name", (node) => childOf(node, "attribute_argument_list")),
    element_access_expression: rule.index("expression", "subscript"),
    "collection_expression tuple_expression": rule.list,
    is_expression: (node, lower) => rule.isInstance(lower.expr(partOf(node, "left")), node, "right", lower),
    declaration_expression: (node, lower) => ["assign", lower.expr(partOf(node, "name")), null],
    // The body of a property.
    accessor_list: (node, lower) => ["fn", { body: lower.block(partAt(node, 0, "body")) }],
  },
  arguments: { assignment_expression: rule.keyword("left", "right") },
  statements: {
    variable_declaration: (node, lower) => childrenOf(node, "variable_declarator").flatMap((each) => lower.block(each)),
    variable_declarator: rule.declaration(0, initializerOf),
    "throw_statement throw_expression": rule.throwing,
    break_statement: rule.breaking,
    do_statement: rule.repeating,
    try_statement: rule.attempt("catch_clause", (clause) => {
      const declared = childOf(clause, "catch_declaration");
      return [partOf(declared, "type"), partOf(declared, "name"), partOf(clause, "body")];
    }),
    "switch_statement switch_expression": rule.cases(
      0,
      (node) =>
        childrenOf(partOf(node, "body") ?? node, "switch_section", "switch_expression_arm").map((arm) => {
          const code = childrenOf(arm);
          const patterns = code.splice(0, arm.firstChild?.type === "default" ? 0 : 1);
          return [patterns.filter(({ type }) => type !== "discard"), code];
        }),
      fits,
    ),
  },
};

/** The tables. */
export const lowering: Lowering = {
  whole,
  annotations: (node) => childrenOf(node, "attribute_list").flatMap((list) => childrenOf(list, "attribute")),
  addsRoutes: ({ text }) => ROUTING.test(text),
  expressions: {
    "identifier generic_name": (node, lower) => (node.text === EMPTY ? ["list", []] : lowerName(node, lower)),
    "qualified_name alias_qualified_name predefined_type": (node) => ["id", plainName(node)],
    this: () => ["id", "this"],
    "string_literal verbatim_string_literal": (node) => stringOf(node) ?? null,
    raw_string_literal: (node) => textAt(node, 1),
    character_literal: ({ text }) => text.slice(1, -1),
    interpolated_string_expression: interpolated,
    "integer_literal real_literal": ({ text }) => (/^\d{1,4}(?:\.\d)?$/.test(text) ? Number(text) : null),
    boolean_literal: rule.boolean,
    null_literal: rule.none,
    "parenthesized_expression await_expression as_expression postfix_unary_expression": rule.inner(),
    cast_expression: rule.inner("value"),
    typeof_expression: (node, lower) => rule.intrinsic("%typeof", [lower.expr(partOf(node, 0))], node),
    "member_access_expression conditional_access_expression": memberAccess,
    invocation_expression: invocation,
    "object_creation_expression implicit_object_creation_expression": creation,
    anonymous_object_creation_expression: anonymousObject,
    "array_creation_expression implicit_array_creation_expression": rule.inner(-1),
    "initializer_expression element_binding_expression": rule.list,
    binary_expression: rule.binary(),
    prefix_unary_expression: rule.unary,
    conditional_expression: rule.conditional(),
    assignment_expression: rule.assignment,
    is_pattern_expression: (node, lower) => fits(lower.expr(partOf(node, 0)), partOf(node, "pattern"), lower),
    attribute,
    [`${FUNCTIONS} anonymous_method_expression parameter_list`]: lowerFunction,
    // The body of a property.
    arrow_expression_clause: (node, lower) => ["fn", { body: [["return", lower.expr(partOf(node, 0))]] }],
  },
  arguments: { "argument attribute_argument": argument },
  statements: {
    compilation_unit: program,
    block: (node, lower) => hoisted(childrenOf(node), lower),
    "expression_statement local_declaration_statement variable_declaration using_statement try_statement switch_body":
      rule.statements,
    variable_declarator: rule.declaration("name", initializerOf),
    local_function_statement: (node, lower) => [["let", textAt(node, "name"), lowerFunction(node, lower)]],
    return_statement: rule.returning,
    continue_statement: rule.continuing,
    if_statement: rule.branch(),
    foreach_statement: rule.loop("left", "right"),
    switch_section: rule.perhaps(rule.statements),
    "switch_statement for_statement while_statement": rule.repeating,
  },
};
