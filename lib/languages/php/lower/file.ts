// Lowers a whole PHP file. Its statements become a function, since they run each time that the file is included.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Rule } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, type Part, partOf, stringOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../../analysis/tree-sitter/parse.ts";
import type { Entry, Expr, Stmt } from "../../../model/program.ts";
import { TYPES } from "../syntax.ts";
import { classesOf } from "./classes.ts";
import { lowerFunction, ROUTING } from "./functions.ts";

/** The name of the function that runs a file's statements. */
export const MAIN = "%main";

/** The name of what a file of settings returns. */
export const SETTINGS = "%settings";

/** `env("NAME", default)`. */
export function variableOf(call: Node, lower: Lowerer): Expr {
  const [name, fallback] = childrenOf(partOf(call, "arguments")).map((each) => partOf(each, -1));
  const variable = stringOf(name);
  if (variable === undefined) return null;
  return fallback ? ["op", "??", ["env", variable], lower.expr(fallback)] : ["env", variable];
}

/** The strings and variables in a nested array of settings. A switch is often turned elsewhere, so it is unknown. */
function settingsIn(node: Part, lower: Lowerer): Expr {
  if (node?.type === "array_creation_expression") {
    const entries = childrenOf(node).flatMap((element): Entry[] => {
      const key = element.namedChildCount > 1 ? stringOf(partOf(element, 0)) : undefined;
      const value = key === undefined ? null : settingsIn(partOf(element, -1), lower);
      return value === null ? [] : [[key ?? "", value]];
    });
    return entries.length > 0 ? ["object", entries] : null;
  }
  return stringOf(node) ?? (node && textAt(node, "function") === "env" ? variableOf(node, lower) : null);
}

/** The calls by which a migration changes the schema, when it is applied. */
function schemaChanges(root: Node, lower: Lowerer): Stmt[] {
  const up = root.descendantsOfType("method_declaration").filter((each) => textAt(each, "name") === "up");
  const calls = up.flatMap((method) => method.descendantsOfType(["scoped_call_expression", "member_call_expression"]));
  return calls
    .filter((call) => /^\\?Schema::/.test(call.text) && /^(?:create|table|rename|drop\w*)$/.test(textAt(call, "name")))
    .flatMap((call) => lower.block(call));
}

/** The statements of a file, with those in the braces of its namespaces. */
function statementsOf(root: Node): Node[] {
  return childrenOf(root).flatMap((each) =>
    each.type === "namespace_definition" ? childrenOf(partOf(each, "body")) : each,
  );
}

function isDeclaration({ type }: Node): boolean {
  return TYPES.includes(type) || type === "function_definition";
}

/** Whether a file's own statements add routes. One among the routes may only include others. */
function runsRoutes(statements: readonly Node[], path: string): boolean {
  const isRouteFile = /(?:^|\/)routes\/(?!console|channels)/i.test(path);
  const adds = ({ text }: Node): boolean => ROUTING.test(text) || (isRouteFile && /\b(?:require|include)/i.test(text));
  return !path.endsWith(".blade.php") && statements.some(adds);
}

/** Whether a file has code that could add a route. */
export function isRouting({ root, path }: ParsedFile): boolean {
  return runsRoutes(
    statementsOf(root).filter((node) => !isDeclaration(node) || ROUTING.test(node.text)),
    path,
  );
}

/** The rule for the root. */
export const lowerFile: Rule<Stmt[]> = (root, lower) => {
  const all = statementsOf(root);
  const rest = all.filter((node) => !isDeclaration(node));
  const program = classesOf(
    all.filter(({ type }) => TYPES.includes(type)),
    lower,
  );
  // Helpers are often declared under `if (!function_exists(…))`.
  const functions = all.flatMap((node) => (node.type === "if_statement" ? childrenOf(partOf(node, "body")) : node));
  for (const node of functions.filter((each) => each.type === "function_definition"))
    program.push(["let", textAt(node, "name"), lowerFunction(node, lower)]);

  if (lower.whole) return [...program, ...rest.flatMap((node) => lower.block(node))];
  if (runsRoutes(rest, lower.path)) {
    program.push(["let", MAIN, ["fn", { line: 1, routing: 1, body: rest.flatMap((node) => lower.block(node)) }]]);
  } else if (/(?:^|\/)config\//i.test(lower.path)) {
    const settings = settingsIn(
      partOf(
        rest.find(({ type }) => type === "return_statement"),
        0,
      ),
      lower,
    );
    if (settings) program.push(["let", SETTINGS, settings]);
  }
  return /(?:^|\/)migrations\//i.test(lower.path) ? [...program, ...schemaChanges(root, lower)] : program;
};
