// Lowers Go's functions. Declared types stand in for an argument or a result that is not known.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, lineOf, type Part, partOf, partsOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { intrinsic } from "../../../analysis/tree-sitter/rules.ts";
import type { Expr, Stmt } from "../../../model/program.ts";
import { BUILT_IN } from "../imports.ts";
import { typeName } from "./types.ts";

/** A parameter or a result. */
export interface Parameter {
  name: string;
  type: Part;
  isVariadic: boolean;
  node?: Node;
}

/** What a parameter list declares. A result may be a bare type instead. */
export function parametersOf(list: Part): Parameter[] {
  if (list && list.type !== "parameter_list") return [{ name: "_", type: list, isVariadic: false }];
  return childrenOf(list).flatMap((each) => {
    const names = partsOf(each, "name").map(({ text }) => text);
    const isVariadic = each.type === "variadic_parameter_declaration";
    return (names.length > 0 ? names : ["_"]).map((name) => ({
      name,
      type: partOf(each, "type"),
      isVariadic,
      node: each,
    }));
  });
}

/** A function's name, or `Type.Name` for a method. */
export function declaredName(node: Node): string {
  const [receiver] = parametersOf(partOf(node, "receiver"));
  return `${receiver ? `${typeName(receiver.type?.text ?? "")}.` : ""}${textAt(node, "name")}`;
}

/** Whether a type is named, and so may be a router or a struct that holds one. */
export function isNamed(type: Part): boolean {
  return (
    /^\*?[\w.]+$/.test(type?.text ?? "") &&
    !BUILT_IN.has(type?.text ?? "") &&
    !/^(?:context|time)\./.test(type?.text ?? "")
  );
}

/** The handler that a function gives, where its types say so. Middleware passes requests on to the one that it wraps. */
function handlerMade(params: Parameter[], results: Parameter[], node: Node): Expr {
  const type = results[0]?.type?.text ?? "";
  const wrapped = type.startsWith("http.Handler") && params.find((each) => each.type?.text === "http.Handler");
  if (wrapped) return intrinsic("%wrap", [["id", wrapped.name]], node);
  return /^\w+\.HandlerFunc$|^fiber\.Handler$/.test(type) && results.length === 1
    ? ["fn", { line: lineOf(node) }]
    : null;
}

/** The values of a bare `return`: the named results of the function around it. */
export function namedResults(around: Part): Expr[] {
  return parametersOf(partOf(around, "result")).map(({ name }) => ["id", name]);
}

/** A function, a method or a function literal. A method takes its receiver first. */
export function lowerFunction(node: Node, lower: Lowerer): Expr {
  const params = [...parametersOf(partOf(node, "receiver")), ...parametersOf(partOf(node, "parameters"))];
  const results = parametersOf(partOf(node, "result"));
  const code = lower.fn(node, {
    params: params.map(({ name, isVariadic, node }) => [isVariadic ? `*${name}` : name, "", undefined, node]),
    hasReceiver: node.type === "method_declaration",
    body: partOf(node, "body"),
  });
  if (!code.body || lower.whole) return ["fn", code];
  const summary = code.routing ? undefined : handlerMade(params, results, node);
  if (summary) return ["fn", { ...code, body: [["return", summary]] }];
  const typed = params.flatMap(({ name, type, isVariadic }): Stmt[] =>
    type && isNamed(type) && !isVariadic
      ? [["let", name, intrinsic("%typed", [["id", name], lower.expr(type)], type)]]
      : [],
  );
  const named = results.flatMap(({ name }): Stmt[] => (name === "_" ? [] : [["let", name, ["none"]]]));
  const token = ({ type }: Parameter): Expr => (isNamed(type) ? lower.expr(type) : null);
  const injection = {
    ...(typed.length > 0 && { tokens: params.map(token) }),
    ...(results[0] && { provides: token(results[0]) }),
  };
  return ["fn", { ...code, ...injection, body: [...typed, ...named, ...code.body] }];
}
