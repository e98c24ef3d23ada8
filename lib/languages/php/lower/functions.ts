// Lowers PHP's functions, and decides which of them keep their bodies.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Expr, Stmt } from "../../../model/program.ts";

const VERBS = "get|post|put|patch|delete|options|any|match|group|(?:api)?(?:[rR]esources?|[sS]ingleton)";
const BUILDERS = "prefix|middleware|name|as|namespace|controller|domain|view|(?:permanentR|r)edirect|fallback|macro";

/** The names under which the facade is imported. */
export const FACADE = "(?:Route|RouteFacade|Facade)";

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
const TAKES_CALLBACK = /^(?:group|routes|withRouting|macro|booted|each|create|table|array_map|tap)$/;
const GIVES_SETTING = /^\{\s*return config\([^;]*;\s*\}$/;
const MAX_SHORT_BODY = 400;

/** Whether a method returns one of Eloquent's relations. */
export function isRelation({ text }: Node): boolean {
  return RELATION.test(text);
}

/** The name of what a closure is passed to. */
function passedTo(closure: Node): string {
  const call = closure.parent?.type === "argument" ? closure.parent.parent?.parent : undefined;
  return textAt(call, "name") || textAt(call, "function");
}

/** Why a function's body is kept. */
export function keeps(node: Node, lower: Lowerer): "routes" | "value" | undefined {
  const { text } = node;
  const isClosure = node.type === "anonymous_function" || node.type === "arrow_function";
  if (ROUTING.test(text)) return passedTo(node) === "macro" ? "value" : "routes";
  if (isClosure) return TAKES_CALLBACK.test(passedTo(node)) ? "value" : undefined;
  const name = textAt(node, "name");
  if (name === "casts" || name === "middleware") return "value";
  if (name === "__construct") return text.includes("$this->middleware(") ? "value" : undefined;
  if (
    /^(?:include|require|load)\w*(?:Route|_route|Files|_files)/.test(name) &&
    /\b(?:include|require)/.test(textAt(node, "body"))
  )
    return "value";
  if (/path|prefix|version/i.test(name) && GIVES_SETTING.test(textAt(node, "body"))) return "value";
  // Beside code that adds routes, it may call that code or give it a prefix.
  const helps = /^(?:boot|map|register)|Routes?\b|[pP]refix|Config|Path/.test(name) || text.length < MAX_SHORT_BODY;
  return helps && PROVIDER_FILE.test(lower.path) && ROUTING.test(node.parent?.text ?? "") ? "value" : undefined;
}

/** A function, a method or a closure. */
export function lowerFunction(node: Node, lower: Lowerer): Expr {
  const parameters = childrenOf(partOf(node, "parameters"));
  const code = lower.fn(node, () => ({
    params: parameters.map((each) => [
      `${each.type === "variadic_parameter" ? "*" : ""}${textAt(each, "name")}`,
      textAt(each, "type"),
    ]),
    body: partOf(node, "body"),
  }));
  if (!code.body) return ["fn", node.type === "method_declaration" ? {} : code];
  const prologue = parameters.flatMap((each): Stmt[] => {
    const [name, value] = [textAt(each, "name"), partOf(each, "default_value")];
    return value ? [["let", name, ["op", "default", ["id", name], lower.expr(value)]]] : [];
  });
  return ["fn", { ...code, body: [...prologue, ...code.body] }];
}
