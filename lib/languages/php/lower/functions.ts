// Lowers PHP's functions.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Expr } from "../../../model/program.ts";

const VERBS = "get|post|put|patch|delete|options|any|match|group|(?:api)?(?:[rR]esources?|[sS]ingleton)";
const BUILDERS = "prefix|middleware|name|as|namespace|controller|domain|view|(?:permanentR|r)edirect|fallback|macro";

/** The names under which the facade is imported. */
const FACADE = "(?:Route|RouteFacade|Facade)";

/** A file that may load routes when the application starts. */
export const PROVIDER_FILE = /Provider\.php$|(?:^|\/)Providers\//;

/** Code that adds routes, through a facade, a router or a configurator, or that loads a file of them. */
export const ROUTING = new RegExp(
  [
    String.raw`\b${FACADE}::(?:${VERBS}|${BUILDERS}|inertia|livewire|where\w*|without\w+|scopeBindings)\s*\(`,
    String.raw`(?:\$router|->router|\(['"]router['"]\)|\[['"]router['"]\])\s*->\s*(?:${VERBS}|prefix)\s*\(`,
    String.raw`->(?:withRouting|loadRoutesFrom)\s*\(|\b(?:Volt::route|Auth::routes)\(|\bRoutingConfigurator\s+\$`,
  ].join("|"),
);

const RELATION = /\$this\s*->\s*(?:has(?:One|Many)|belongsTo|morph(?:One|Many|To|ed))\w*\s*\(/;

/** Whether a method returns one of Eloquent's relations. */
export function isRelation({ text }: Node): boolean {
  return RELATION.test(text);
}

/** The name of what a closure is passed to. */
function passedTo(closure: Node): string {
  const call = closure.parent?.type === "argument" ? closure.parent.parent?.parent : undefined;
  return textAt(call, "name") || textAt(call, "function");
}

/** Whether a function adds routes. A macro does so only where it is called. */
export function addsRoutes(node: Node): boolean {
  return ROUTING.test(node.text) && passedTo(node) !== "macro";
}

/** A function, a method or a closure. */
export function lowerFunction(node: Node, lower: Lowerer): Expr {
  const parameters = childrenOf(partOf(node, "parameters"));
  const code = lower.fn(node, {
    params: parameters.map((each) => [
      `${each.type === "variadic_parameter" ? "*" : ""}${textAt(each, "name")}`,
      textAt(each, "type"),
      partOf(each, "default_value"),
      each,
    ]),
    body: partOf(node, "body"),
  });
  return ["fn", code];
}
