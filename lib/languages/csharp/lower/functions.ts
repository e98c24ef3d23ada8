// Lowers C#'s methods, constructors and lambdas.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, childrenOf, enclosing, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { type Expr, type FunctionCode, type Stmt, typeKeyword } from "../../../model/program.ts";
import { receiverOf, TYPES } from "../syntax.ts";

/** Code that adds an endpoint or a conventional route, or that makes the application. */
export const ROUTING =
  /\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group|Hub|HealthChecks|Fallback|Carter|Controllers|\w*Route)\s*[(<]|\.Map\(\s*[$@]*"|\.Use(?:Endpoints|Mvc)|\bWebApplication\.Create/;

/** The expression that follows `=` in a parameter or a declarator. */
export function initializerOf(node: Node): Node | undefined {
  return node.children.some(({ type }) => type === "=") ? partOf(node, -1) : undefined;
}

function parametersOf(node: Node): Node[] {
  const list = node.type === "parameter_list" ? node : partOf(node, "parameters");
  if (list?.type === "implicit_parameter") return [list];
  // The grammar gives a `params` parameter no node of its own, only a name.
  const own = childrenOf(list).filter((each) => each.type === "parameter" || each.id === partOf(list, "name")?.id);
  const receiver = receiverOf(node);
  return receiver && receiver.id !== own[0]?.id ? [receiver, ...own] : own;
}

function nameOf(parameter: Node): string {
  return parameter.type === "identifier" ? `*${parameter.text}` : textAt(parameter, "name") || parameter.text;
}

/** The arguments that a constructor gives to that of its base class. */
function baseArguments(node: Node): Node | undefined {
  if (node.type === "parameter_list") return childOf(node.parent, "base_list")?.descendantsOfType("argument_list")[0];
  const initializer = childOf(node, "constructor_initializer");
  return /^:\s*base/.test(initializer?.text ?? "") ? childOf(initializer, "argument_list") : undefined;
}

/** What runs before a body: a primary constructor keeps its parameters, and the base class's constructor runs. */
function prologue(node: Node, parameters: readonly Node[], lower: Lowerer): Stmt[] {
  const captured = (node.type === "parameter_list" ? parameters.map(nameOf) : []).map(
    (name): Stmt => ["do", ["assign", ["get", ["id", "this"], name], ["id", name]]],
  );
  const given = baseArguments(node);
  const base: Stmt[] = given ? [["do", ["call", ["id", "super"], lower.args(childrenOf(given)), lineOf(given)]]] : [];
  return [...captured, ...base];
}

/** A method, a constructor, a primary constructor's parameters, a local function or a lambda. */
export function lowerFunction(node: Node, lower: Lowerer): Expr {
  const parameters = parametersOf(node);
  const typeOf = (parameter: Node): string => textAt(parameter, "type").replace(/\?$/, "");
  const written = partOf(node, "body") ?? childOf(node, "block");
  const code = lower.fn(node, {
    params: parameters.map((each) => [nameOf(each), typeOf(each), initializerOf(each), each]),
    ...((written || node.type === "parameter_list") && { prologue: prologue(node, parameters, lower) }),
    body: written?.type === "arrow_expression_clause" ? partOf(written, 0) : written,
  });
  if (!code.body || lower.whole) return ["fn", code];
  const generics = childrenOf(childOf(node, "type_parameter_list")).map((each) => textAt(each, "name"));
  const bound = generics.map((name, at): Stmt => ["let", name, ["id", typeKeyword(at)]]);
  const generic: FunctionCode = {
    ...code,
    params: [...(code.params ?? []), ...generics.map((_, at) => typeKeyword(at))],
    body: [...bound, ...code.body],
  };
  return ["fn", generic];
}

/** The names that are local somewhere in the member around a node. */
export function localsAround(node: Node): string[] {
  const type = enclosing(node, TYPES);
  const member = childrenOf(partOf(type, "body")).find(({ endIndex }) => endIndex >= node.endIndex);
  if (!member || member.startIndex > node.startIndex || !/method|constructor/.test(member.type)) return [];
  return member.descendantsOfType(["parameter", "variable_declarator"]).map((each) => textAt(each, "name"));
}
