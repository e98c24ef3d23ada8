// Lowers the arguments of a macro or an attribute, which the grammar leaves as tokens: literals, paths, calls and lists.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { lineOf, type Part } from "../../../analysis/tree-sitter/nodes.ts";
import { marked } from "../../../analysis/tree-sitter/sub-paths.ts";
import type { Argument, Expr } from "../../../model/program.ts";
import { fromFile } from "../syntax.ts";

const MAX_DEPTH = 12;
const WORD = /^(?:[A-Za-z_]\w*|::)$/;

/** The methods that give their receiver again, as far as routes go. */
export const TRANSPARENT =
  /^(?:clone|cloned|copied|into|to_string|to_owned|to_vec|as_str|as_ref|as_deref|unwrap|expect|ok|iter|into_iter|map_err|context|with_context|boxed)$/;

/** The text between a literal's quotes. Unless it is raw, a backslash escapes a quote, itself or the end of a line. */
function contentOf(literal: string): string {
  const content = literal.replace(/^[bc]?r?#*"|"#*$/g, "");
  return /^[bc]?r/.test(literal) ? content : content.replace(/\\(?:([\\"'])|\n\s*)/g, "$1");
}

/** A string literal of any kind. */
export function stringLiteral({ text }: Node): Expr {
  return contentOf(text);
}

/** The tokens between the commas of a tree. */
export function splitTokens(tree: Part): Node[][] {
  const groups: Node[][] = [[]];
  for (const token of tree?.children.slice(1, -1) ?? []) {
    if (token.type === ",") groups.push([]);
    else if (!token.type.endsWith("comment")) groups.at(-1)?.push(token);
  }
  return groups.filter((group) => group.length > 0);
}

/** The path that some tokens start with, and the tokens after it. */
export function leadingPath(tokens: readonly Node[]): [path: string, rest: Node[]] {
  const end = tokens.findIndex(({ text, childCount }) => childCount > 0 || !WORD.test(text));
  const words = end < 0 ? tokens : tokens.slice(0, end);
  return [
    words
      .map(({ text }) => text)
      .join("")
      .replace(/^::/, ""),
    tokens.slice(words.length),
  ];
}

/** `format!`: its template, with each `{}` and `{name}` filled. */
function formatted([template, ...args]: Argument[], at: Node): Expr {
  if (typeof template !== "string") return null;
  let next = 0;
  const parts = template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((part, index): Expr => {
    if (index % 2 === 0 || part === "{{" || part === "}}") return index % 2 === 0 ? part : part.charAt(0);
    const name = part.slice(1, -1).replace(/:.*/, "");
    const keyword = args.find((arg) => Array.isArray(arg) && arg[0] === "keyword" && arg[1] === name);
    if (Array.isArray(keyword)) return keyword[2] as Expr;
    return /^\d*$/.test(name) ? ((args[name ? Number(name) : next++] as Expr) ?? null) : ["id", fromFile(name, at)];
  });
  return ["text", parts.map((part) => marked(part, at))];
}

/** A macro's value. One that is not the language's own is a call of its name with `!`. */
export function macroValue(path: string, tree: Node, depth = 0): Expr {
  const name = path.replace(/.*::/, "");
  if (!/^(?:format|formatcp|concat|concatcp|vec|services|routes)$/.test(name)) return null;
  const args = tokenArguments(tree, depth + 1);
  if (name.startsWith("format")) return formatted(args, tree);
  if (name.startsWith("concat")) return ["text", args as Expr[]];
  return name === "routes" ? ["call", ["id", fromFile(path, tree)], args, lineOf(tree)] : ["list", args];
}

/** The expression that some tokens make; unknown if it has an operator. */
export function tokenValue(tokens: readonly Node[], depth = 0): Expr {
  const [first, ...others] = tokens[0]?.type === "&" ? tokens.slice(1) : tokens;
  if (!first || depth > MAX_DEPTH) return null;
  let [path, rest] = leadingPath([first, ...others]);
  let value: Expr = ["id", fromFile(path, first)];
  if (path === "") {
    if (first.type === "token_tree") value = ["list", tokenArguments(first, depth + 1)];
    else value = first.type.endsWith("string_literal") ? stringLiteral(first) : null;
    rest = others;
  } else if (rest[0]?.type === "!" && rest[1]) [value, rest] = [macroValue(path, rest[1], depth), rest.slice(2)];
  for (let links = 0; rest.length > 0; links++) {
    const [mark, name, tree] = rest;
    const call = (callee: Expr, list: Node, ...before: Expr[]): Expr => [
      "call",
      callee,
      [...before, ...tokenArguments(list, depth + 1)],
      lineOf(list),
    ];
    if (links > MAX_DEPTH || !mark) return null;
    if (mark.type === "token_tree") [value, rest] = [call(value, mark), rest.slice(1)];
    else if (mark.text !== "." || !name) return null;
    else if (tree?.type !== "token_tree") [value, rest] = [["get", value, name.text], rest.slice(2)];
    else
      [value, rest] = [TRANSPARENT.test(name.text) ? value : call(["id", `.${name.text}`], tree, value), rest.slice(3)];
  }
  return value;
}

/** The arguments in a tree. `name = value` is a keyword. */
function tokenArguments(tree: Part, depth = 0): Argument[] {
  return splitTokens(tree).map((tokens) =>
    tokens[1]?.type === "="
      ? ["keyword", tokens[0]?.text ?? "", tokenValue(tokens.slice(2), depth)]
      : tokenValue(tokens, depth),
  );
}
