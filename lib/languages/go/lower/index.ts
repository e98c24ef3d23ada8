// The tables by which Go is lowered.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Lowering, Rule } from "../../../analysis/tree-sitter/lower.ts";
import type { Part } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, enclosing, partOf, partsOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import * as rule from "../../../analysis/tree-sitter/rules.ts";
import { marking, unmarked } from "../../../analysis/tree-sitter/sub-paths.ts";
import type { Expr, Stmt } from "../../../model/program.ts";
import { addsRoutes, isLeftOut } from "../routing.ts";
import { declaredName, isNamed, lowerFunction, namedResults } from "./function.ts";
import { typeRules } from "./types.ts";
import { whole } from "./whole.ts";

/** The node types of functions. */
export const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const MAX_CASES = 30;

/** Gives each target its value. A call may give them all, as a list. */
function bind(targets: Node[], values: Part, lower: Lowerer, set: (target: Node, value: Expr) => Stmt): Stmt[] {
  const given = childrenOf(values);
  if (targets.length === 1 || given.length > 1 || given[0]?.type !== "call_expression")
    return targets.map((target, at) => set(target, lower.expr(given[at])));
  const nth = (at: number): Expr => ["get", ["id", "%results"], at];
  return [["let", "%results", lower.expr(given[0])], ...targets.map((target, at) => set(target, nth(at)))];
}

const declare = (target: Node, value: Expr): Stmt => ["let", target.text, value];

const variables: Rule<Stmt[]> = (node, lower) => {
  const [names, type, values] = [partsOf(node, "name"), partOf(node, "type"), partOf(node, "value")];
  // A flag or a file of settings may turn on what a package variable turns off.
  const isSwitch =
    node.type === "var_spec" && /^(?:true|false)$/.test(values?.text ?? "") && !enclosing(node, FUNCTIONS);
  if (values) return bind(names, isSwitch ? undefined : values, lower, declare);
  const zero = (): Expr => {
    if (type?.type === "slice_type") return ["list", []];
    // At the top level, code that is not followed may have set it.
    if (type && isNamed(type)) return rule.intrinsic("%zero", [lower.expr(type)], type);
    return type?.text === "string" && enclosing(node, FUNCTIONS) ? "" : null;
  };
  return names.map((name) => declare(name, zero()));
};

const assignment: Rule<Stmt[]> = (node, lower) => {
  const isPlain = textAt(node, "operator") === "=";
  return bind(childrenOf(partOf(node, "left")), partOf(node, "right"), lower, (left, value) => {
    const target = unmarked(lower.expr(left));
    const added: Expr = textAt(node, "operator") === "+=" ? ["op", "+", target, value] : null;
    return ["do", left.text === "_" ? value : ["assign", target, isPlain ? value : added]];
  });
};

const returning: Rule<Stmt[]> = (node, lower) => {
  const written = childrenOf(partOf(node, 0)).map((each) => lower.expr(each));
  const values = written.length > 0 ? written : namedResults(enclosing(node, FUNCTIONS));
  return [["return", values.length > 1 ? ["list", values] : values.length > 0 ? (values[0] ?? null) : ["none"]]];
};

const loop: Rule<Stmt[]> = (node, lower) => {
  const clause = childOf(node, "for_clause");
  const [left, all] = rangeOf(childOf(node, "range_clause") ?? clause);
  const body = lower.block(partOf(node, "body"));
  if (!all) return [["for", "_", null, [...lower.block(partOf(clause, "initializer")).map(unsettled), ...body]]];
  if (lower.whole) return [["for", "", lower.expr(all), body, lower.expr(partOf(left, 1))]];
  const names = childrenOf(left).map((name, at) => declare(name, ["get", ["id", "%pair"], at]));
  return [["for", "%pair", rule.intrinsic("%pairs", [lower.expr(all)], all), [...names, ...body]]];
};

/** The variables of a loop, and what they range over. `i := 0; i < len(all); i++` ranges over `all`. */
function rangeOf(clause: Part): [variables?: Part, all?: Part] {
  if (clause?.type === "range_clause") return [partOf(clause, "left"), partOf(clause, "right")];
  if (!/^(\w+) := 0; \1 < len\([\w.]+\); \1\+\+$/.test(clause?.text ?? "")) return [];
  const length = partOf(partOf(clause, "condition"), "right");
  return [partOf(partOf(clause, "initializer"), "left"), partOf(partOf(length, "arguments"), 0)];
}

/** A counter has no one value. */
function unsettled(statement: Stmt): Stmt {
  return statement[0] === "let" ? ["let", statement[1], null] : statement;
}

/** Runs statements in a scope of their own. */
function scoped(body: Stmt[]): Stmt[] {
  return [["if", true, body, []]];
}

/** The statements of a case. A `break` among them leaves only that. */
function caseBody(node: Part, lower: Lowerer): Stmt[] {
  return lower.block(childOf(node, "statement_list")).filter(([kind]) => kind !== "stop");
}

/** Any one of the cases may run. */
const perhapsEach: Rule<Stmt[]> = (node, lower) =>
  childrenOf(node)
    .filter(({ type }) => type.endsWith("_case"))
    .map((each) => ["if", null, caseBody(each, lower), []]);

/** A `switch` is a chain of conditions, with its `default` last. */
const switching: Rule<Stmt[]> = (node, lower) => {
  const value = partOf(node, "value");
  const holds = (option: Node): Expr =>
    value ? ["op", "==", ["id", "%switched"], lower.expr(option)] : lower.expr(option);
  const cases = childrenOf(node, "expression_case");
  // A longer chain would be nested too deeply to follow.
  if (cases.length > MAX_CASES) return perhapsEach(node, lower);
  const chain = cases.reduceRight(
    (otherwise, each): Stmt[] => {
      const test = childrenOf(partOf(each, "value"))
        .map(holds)
        .reduce((all, one): Expr => ["op", "||", all, one], false);
      return [["if", test, caseBody(each, lower), otherwise]];
    },
    caseBody(childOf(node, "default_case"), lower),
  );
  return scoped([...lower.block(partOf(node, "initializer")), ["let", "%switched", lower.expr(value)], ...chain]);
};

/** Constants and named types are worked out when used, structs and functions come next, and `init` runs last. */
const sourceFile: Rule<Stmt[]> = (node, lower) => {
  if (isLeftOut(node, lower.path)) return [];
  const of = (...types: string[]): Stmt[] => childrenOf(node, ...types).flatMap((each) => lower.block(each));
  const constants = of("const_declaration").map(
    (each): Stmt => (each[0] === "let" ? ["lazy", each[1], each[2]] : each),
  );
  const functions = of("function_declaration", "method_declaration");
  const inits = functions.flatMap((each): Stmt[] =>
    each[0] === "let" && each[1] === "init" ? [["do", ["call", each[2], [], 1]]] : [],
  );
  const others = functions.filter(([, name]) => name !== "init");
  return [...constants, ...of("type_declaration"), ...others, ...of("var_declaration"), ...inits];
};

/** A method that is named for adding routes may be called through an interface. */
const selector: Rule<Expr> = (node, lower) => {
  const [operand, name] = [lower.expr(partOf(node, "operand")), textAt(node, "field")];
  // Whatever has this method is GORM's handle, which is seldom followed from where it is opened.
  if (name === "AutoMigrate") return ["get", ["import", "gorm.io/gorm"], name];
  if (name === "HandleFunc") return rule.intrinsic("%adding", [operand, name], node);
  const addsRoutes =
    /Route|^(?:Register|Mount|Setup|Init|Bind|Attach|Install)/.test(name) && node.nextSibling?.type === "argument_list";
  return addsRoutes && name !== "Route" && name !== "Mount"
    ? rule.intrinsic("%method", [operand, name], node)
    : ["get", operand, name];
};

/** A variable of the environment that is not set equals `""`, and a field that is not set `nil`. */
const binary: Rule<Expr> = (node, lower) => {
  const [left, operator, right] = [partOf(node, "left"), textAt(node, "operator"), textAt(node, "right")];
  const testsZero = right === '""' || (right === "nil" && left?.type === "selector_expression");
  if (!testsZero || (operator !== "==" && operator !== "!=")) return rule.binary()(node, lower);
  const isZero: Expr = right === "nil" ? rule.intrinsic("%isNil", [lower.expr(left)], node) : ["not", lower.expr(left)];
  return operator === "==" ? isZero : ["not", isZero];
};

/** The tables. */
export const lowering: Lowering = {
  whole,
  addsRoutes,
  expressions: {
    ...typeRules,
    identifier: marking(rule.identifier),
    "interpreted_string_literal raw_string_literal": rule.string,
    int_literal: rule.number,
    "true false": rule.boolean,
    nil: rule.none,
    parenthesized_expression: rule.inner(),
    type_conversion_expression: rule.inner("operand"),
    type_assertion_expression: (node, lower) =>
      rule.intrinsic("%typed", [lower.expr(partOf(node, "operand")), lower.expr(partOf(node, "type"))], node),
    type_instantiation_expression: rule.inner("type"),
    selector_expression: marking(selector),
    "index_expression slice_expression": (node, lower) => {
      const parts = (node.type === "index_expression" ? ["index"] : ["start", "end"]).map((each) => partOf(node, each));
      const bounds = parts.map((part): Expr => (part ? lower.expr(part) : ["none"]));
      return rule.intrinsic(
        parts.length > 1 ? "%slice" : "%index",
        [lower.expr(partOf(node, "operand")), ...bounds],
        node,
      );
    },
    call_expression: marking(rule.call("function", "arguments")),
    binary_expression: binary,
    unary_expression: rule.unary,
    func_literal: lowerFunction,
  },
  arguments: { variadic_argument: rule.spread },
  statements: {
    source_file: sourceFile,
    "statement_list expression_statement go_statement defer_statement labeled_statement": rule.statements,
    "const_declaration var_declaration var_spec_list type_declaration": rule.statements,
    block: (node, lower) =>
      node.parent?.type === "statement_list" ? scoped(lower.children(node)) : lower.children(node),
    "function_declaration method_declaration": (node, lower) => [
      ["let", declaredName(node), lowerFunction(node, lower)],
    ],
    "type_spec type_alias": (node, lower) => {
      const type = lower.expr(partOf(node, "type"));
      return [[Array.isArray(type) && type[0] === "class" ? "let" : "lazy", textAt(node, "name"), type]];
    },
    "const_spec var_spec": variables,
    short_var_declaration: (node, lower) =>
      bind(childrenOf(partOf(node, "left")), partOf(node, "right"), lower, declare),
    assignment_statement: assignment,
    return_statement: returning,
    if_statement: (node, lower) => {
      const first = lower.block(partOf(node, "initializer"));
      return first.length > 0 ? scoped([...first, ...rule.branch()(node, lower)]) : rule.branch()(node, lower);
    },
    for_statement: loop,
    continue_statement: rule.continuing,
    expression_switch_statement: switching,
    "type_switch_statement select_statement": perhapsEach,
  },
};
