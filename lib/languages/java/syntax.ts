// What the grammar of Java does not know.

import { blank } from "../../analysis/extract/lines.ts";
import type { TokenSyntax } from "../../analysis/tree-sitter/tokens.ts";

/** The text without Java 25's imports of whole modules, and with everything at its place. */
function prepared(text: string): string {
  return text.replace(/^[ \t]*import\s+module\s+[\w.]+\s*;/gm, blank);
}

/** How a file is parsed. */
export const parsing: TokenSyntax = { grammar: "java", prepared };
