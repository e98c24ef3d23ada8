// What the grammar of Go does not know.

import { blank } from "../../analysis/extract/lines.ts";
import type { TokenSyntax } from "../../analysis/tree-sitter/tokens.ts";

/** `new(` before anything but a type. */
const NEW_OF_VALUE =
  /(?<![\w.]|func |\) )new\((?!\**(?:\[|map\[|(?:chan|func|struct|interface)\b|[A-Za-z_]\w*(?:\.\w+)?(?:\[[^()\n]*\])?\)))/g;

const GENERIC_METHOD = /^(func \([^()\n]*\) \w+)(\[[^\n]*?\])(?=\()/gm;

/** The text with `new(value)` as the call of a function that nothing declares, and without methods' type parameters. */
function prepared(text: string): string {
  return text.replace(NEW_OF_VALUE, "n_w(").replace(GENERIC_METHOD, (_, head, types) => head + blank(types));
}

/** How a file is parsed. */
export const parsing: TokenSyntax = {
  grammar: "go",
  prepared,
  directive: /^\/\/(?:go:|export | \+build )/,
  commentedCode: /(?:\/\/ ?(?:Unordered o|O)utput:|#(?:include|cgo|define) ).*/s,
};
