// Respells Python for its grammar.

import { blank } from "../../analysis/extract/lines.ts";
import type { TokenSyntax } from "../../analysis/tree-sitter/tokens.ts";

const TYPE_PARAMETERS = /\b(?:class|def|type)\s+\w+\s*\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\]/g;
const STRING_OR_MARK = /#.*|("""|'''|"|')(?:\\[\s\S]|(?!\1)[^\\])*\1|[()[\]{}\n]/g;

/** The text with the lines inside brackets indented further than any block, since the grammar takes a line that is indented less for a block's end. */
function indentBracketedLines(text: string): string {
  let depth = 0;
  return text.replace(STRING_OR_MARK, (token) => {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    return depth > 0 && token === "\n" ? `\n${" ".repeat(100)}` : token;
  });
}

/**
 * Respells valid Python that the grammar rejects, keeping every line: type parameters with defaults, `t"…"`, `*`
 * before an item or in an annotation, lazy imports, and dedented lines in brackets.
 */
function respell(text: string): string {
  return indentBracketedLines(text)
    .replace(TYPE_PARAMETERS, (head) => head.replace(/\[.*/s, blank))
    .replace(/^lazy (import|from)(?= )/gm, "$1     ")
    .replace(/\b(?:r?t|tr)(?=["'])/gi, (prefix) => prefix.replace(/t/i, "f"))
    .replace(/(?<=(?:[[,:=]|\b(?:in|return|yield))[ \t]*)\*(?=[\w([])/g, " ");
}

/** How a file is parsed. */
export const parsing: TokenSyntax = { grammar: "python", respelled: respell };
