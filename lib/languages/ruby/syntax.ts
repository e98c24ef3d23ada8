// Small readers of Ruby's syntax nodes.

import { blank } from "../../analysis/extract/lines.ts";
import type { Node, Part } from "../../analysis/tree-sitter/nodes.ts";
import { childrenOf, enclosing, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { TokenSyntax } from "../../analysis/tree-sitter/tokens.ts";
import { weaklyMemoized } from "../../base/memoized.ts";

/** The node types that open a scope of constants. */
export const NAMESPACES = ["class", "module"];

/** The arguments of a call, without its block. */
export function argumentsOf(call: Part): Node[] {
  return childrenOf(partOf(call, "arguments"));
}

/** The statements of a class, a module, a method or a block. */
export function bodyOf(node: Part): Node[] {
  return childrenOf(partOf(node, "body"));
}

/** The value of a symbol, a key or a plain string. */
export function wordOf(node: Part): string | undefined {
  if (node?.type === "simple_symbol") return node.text.slice(1);
  return node?.type === "hash_key_symbol" ? node.text : stringOf(node);
}

/** The whole name of a constant that is declared under this name where the node stands. */
export function wholeName(name: string, node: Node): string {
  if (name.startsWith("::")) return name.slice(2);
  const around = enclosing(node, NAMESPACES);
  return around ? `${wholeName(textAt(around, "name"), around)}::${name}` : name;
}

/** The whole names of the classes and modules around a node, innermost first, as `Module.nesting` gives them. */
export function nestingOf(node: Node): string[] {
  const around = enclosing(node, NAMESPACES);
  return around ? [wholeName(textAt(around, "name"), around), ...nestingOf(around)] : [];
}

/** Whether a class or a module is only opened to hold others, as a great many files may do with one name. */
export function onlyNests(node: Node): boolean {
  const body = bodyOf(node);
  return body.length > 0 && !partOf(node, "superclass") && body.every(({ type }) => NAMESPACES.includes(type));
}

/** Whether a method is the class's own rather than its instances'. */
export function isStatic(method: Node): boolean {
  const holder = method.parent?.parent;
  if (method.type === "singleton_method" || holder?.type === "singleton_class") return true;
  return holder?.type === "do_block" && textAt(holder.parent, "method") === "class_methods";
}

/** For each tree, where `private`, `protected` and `public` stand alone in each of its bodies. */
const visibilityMarks = weaklyMemoized((_tree: Node["tree"]) => new Map<number, Node[]>());

/** Whether `private` or `protected` stands before a method, on its line or on a line of its own. */
export function isPrivate(method: Node): boolean {
  const { parent } = method;
  if (parent?.type === "argument_list") return /^(?:private|protected)/.test(textAt(parent.parent, "method"));
  if (!parent || method.type !== "method") return false;
  const known = visibilityMarks(method.tree);
  const marks =
    known.get(parent.id) ??
    childrenOf(parent, "identifier").filter(({ text }) => /^(?:private|protected|public)$/.test(text));
  known.set(parent.id, marks);
  return (marks.findLast(({ startIndex }) => startIndex < method.startIndex)?.text ?? "public") !== "public";
}

const ENDLESS_RAISE = /^([ \t]*def [^\n=]+(?:\([^\n)]*\))? = )(raise )([\w:]+)(.*)/gm;

/** `def x = call a, b` on one line. It is given brackets in place of two of its spaces. */
const ENDLESS_COMMAND =
  /^([ \t]*def [^\n=(]+(?:\([^\n)]*\))? =) (?!(?:if|unless|case|not|begin|while)\b)([\w.]+[!?]?) (?!(?:if|unless|and|or|in|rescue)\b|.*(?: #| do\b))([\w:"'@].*[\w)\]}"'?!])$/gm;

const LEADING_OPERATOR = /(?<=[^\s\\])\n[ \t]([ \t]*(?:&&|\|\|) )/g;

const QUOTED_HEREDOC = /<<(?=(["'])(.*?)\1)/g;

/**
 * The text without what the grammar fails on: `def x = call argument`, a last bare `&`, a line's first `&&`, and
 * `buffer <<"text"`, which it takes for a heredoc even if no line ends one.
 */
function prepared(text: string): string {
  const lines = new Set(/<<["']/.test(text) ? text.split("\n") : []);
  return text
    .replace(QUOTED_HEREDOC, (operator, _quote, word) => (lines.has(word) ? operator : "+ "))
    .replace(ENDLESS_RAISE, (_, head, word, error, rest) => head + blank(word) + error + blank(rest))
    .replace(ENDLESS_COMMAND, "$1$2($3)")
    .replace(LEADING_OPERATOR, "\\\n$1")
    .replace(/, &$/gm, blank);
}

/** The value of a call's keyword argument. */
export function optionOf(call: Part, key: string): Node | undefined {
  const pair = argumentsOf(call).find((each) => wordOf(partOf(each, "key")) === key);
  return partOf(pair, "value");
}

/** How a file is parsed. */
export const parsing: TokenSyntax = { grammar: "ruby", prepared, directive: /^#\s*frozen_string_literal:/ };
