// A file's tokens, in any language that tree-sitter parses.

import type { Tokenizer, Tokens } from "../../model/tokens.ts";
import { lineFinder } from "../extract/lines.ts";
import { loadGrammar, type Node } from "./grammar.ts";
import { firstErrorIn, type Parsing } from "./parse.ts";

/** How the tokens of one language's files are read. */
export interface TokenSyntax extends Parsing {
  /** Matches the comments that a compiler or a framework acts on. */
  directive?: RegExp;
  /** Matches the code within a run of comments, such as a doc test. */
  commentedCode?: RegExp;
  /** The grammar fails on some valid code, so only a bracket or a token that is missing is surely an error. */
  lags?: true;
}

/** The nodes in which every character counts. */
const VERBATIM = /^(?!concatenated).*(?:string|heredoc_body|nowdoc|regex|text_block|char(?:acter)?_literal)/;
const SKIPPED = /comment$|^line_continuation$/;
const CLOSER = /^[)\]}>]$/;

/** Each token is spelt with its parent's type and its depth in blocks, which is all that layout can change. */
function tokensOf(root: Node, text: string, { directive, commentedCode, lags }: TokenSyntax): Tokens {
  const lines = text.split("\n").map(() => "");
  const lineAt = lineFinder(text);
  const parents: string[] = [];
  // A comma is written only if no closing bracket follows it, and a directive with the token that it applies to.
  let [comma, directives, end, blocks, brackets] = [-1, "", 0, 0, 0];
  let comments = "";
  // A grammar that goes by indentation takes a body that has lost its own as empty.
  let emptyBlock: number | undefined;
  const add = (token: string, at: number): void => {
    directives += (comments && commentedCode?.exec(comments)?.[0]) || "";
    comments = "";
    // In a subscript, a last comma makes a tuple.
    if (comma >= 0 && (!CLOSER.test(token) || parents.at(-1) === "subscript")) lines[lineAt(comma) - 1] += ",\0";
    comma = token === "," ? at : -1;
    if (comma >= 0) return;
    lines[lineAt(at) - 1] += `${directives}${parents.at(-1)} ${blocks} ${token}\0`;
    directives = "";
  };
  const addLeaf = (type: string, from: number, to: number): void => {
    // What `prepared` has blanked, and what the grammar has no node for.
    for (const { 0: word, index } of text.slice(end, from).matchAll(/\S+/g)) add(word, end + index);
    end = Math.max(end, to);
    if (type === "block" && from === to) emptyBlock ??= from;
    const token = text.slice(from, to);
    if (SKIPPED.test(type)) {
      directives += directive?.test(token) ? token : "";
      comments += token;
    } else if (token.trim() !== "" || VERBATIM.test(type)) add(token, from);
    if (from < to) brackets += /^\W*[([{]$/.test(type) ? 1 : /^[)\]}]\W*$/.test(type) ? -1 : 0;
  };
  const cursor = root.walk();
  for (let more = true; more; ) {
    const type = cursor.nodeType;
    if (!SKIPPED.test(type) && !VERBATIM.test(type) && cursor.gotoFirstChild()) {
      parents.push(type);
      blocks += Number(type === "block");
      continue;
    }
    addLeaf(type, cursor.startIndex, cursor.endIndex);
    while (more && !cursor.gotoNextSibling()) {
      more = cursor.gotoParent();
      blocks -= Number(parents.pop() === "block");
    }
  }
  cursor.delete();
  if (!root.hasError) {
    const reason = "syntax error: an indented block is missing";
    return emptyBlock === undefined ? { lines } : { lines, error: { line: lineAt(emptyBlock), reason, sure: true } };
  }
  const node = firstErrorIn(root) ?? root;
  const line = lineAt(Math.min(node.startIndex, text.trimEnd().length));
  const reason = node.isMissing ? `syntax error: ${JSON.stringify(node.type)} is missing` : "syntax error";
  return { lines, error: { line, reason, sure: !lags || brackets !== 0 || node.isMissing } };
}

/** Loads a language's grammar, and gives its tokenizer. */
export async function loadTokens(syntax: TokenSyntax): Promise<Tokenizer> {
  const grammar = await loadGrammar(syntax.grammar);
  const read = (text: string, spelt: string): Tokens => grammar.parse(spelt, (root) => tokensOf(root, text, syntax));
  const respell = syntax.prepared ?? syntax.respelled;
  return (text) => {
    const plain = read(text, text);
    const prepared = plain.error && respell ? read(text, respell(text, grammar)) : plain;
    // Preparing a file that is really broken may only make it worse.
    return (prepared.error?.line ?? Infinity) > (plain.error?.line ?? 0) ? prepared : plain;
  };
}
