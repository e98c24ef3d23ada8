// Lowers PHP's calls. A word that is no path is stored only where it is surely a name, since it could be a password.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Rule } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Expr } from "../../../model/program.ts";
import { FACADE } from "./functions.ts";

/** How a chain of calls on a router starts. Its methods may be macros, whose names are not known. */
const ON_ROUTER = new RegExp(String.raw`^\\?(?:${FACADE}|Volt)::|^\$(?:router|routes)\b`);
const TAKES_NAMES =
  /^(?:get|post|put|patch|delete|group|prefix|middleware|Middleware|only|except|withRouting|methods|controller|config|collect|implode|str_replace|sprintf|basename|\w+_path)$|Route|Files$|^(?:include|require|load|map|register)/;

/** Whether a function or a method of this name takes names, whatever it is called on. */
export function takesWords(name: string): boolean {
  return TAKES_NAMES.test(name);
}

/** A call with all its words. */
export function wholeCall(callee: Expr, node: Node, list: Node | undefined, lower: Lowerer): Expr {
  return ["call", callee, lower.args(childrenOf(list)), lineOf(node)];
}

/** `$object->name(…)` or `Scope::name(…)`. All that a migration says is names, apart from defaults and comments. */
export const methodCall: Rule<Expr> = (node, lower) => {
  const [name, list] = [textAt(node, "name"), partOf(node, "arguments")];
  const at = partOf(node, "name") ?? node;
  const callee: Expr = ["get", lower.expr(partOf(node, 0)), name];
  const isPlain = ON_ROUTER.test(node.text) || /(?:^|\/)migrations\//i.test(lower.path);
  const givesValue = /^(?:defaults?|comment)$/.test(name);
  return isPlain && !givesValue ? wholeCall(callee, at, list, lower) : lower.call(callee, childrenOf(list), at);
};
