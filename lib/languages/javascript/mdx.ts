// MDX: its `import` and `export` paragraphs are JavaScript, and say which files a page depends on.

import { markdownFacts } from "../../analysis/markdown/facts.ts";
import { compact, type Facts, gapFacts } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { parseSource } from "./parse.ts";
import { sourceFacts } from "./script.ts";

const FENCE = /^\s*(`{3,}|~{3,})/;

/** The import statement or re-export at the start of a text. Other exports may hold markup that spans paragraphs. */
const STATEMENT = /^(?:import|export)\s(?:[^"'`;=()]{0,2000}?\bfrom\s*|\s*)(["'])[^"'\n]+\1/gm;

/** The text with its fenced code blanked out. */
function withoutFences(text: string): string {
  let open: string | undefined;
  const lines = text.split("\n").map((line) => {
    const fence = FENCE.exec(line)?.[1];
    const inside = open !== undefined;
    if (!inside) open = fence;
    else if (open && fence?.startsWith(open) && line.trim() === fence) open = undefined;
    return inside ? "" : line;
  });
  return lines.join("\n");
}

/** The imports of an MDX file, each on its own line. */
function importFacts(text: string, path: string, frameworks: KnownFrameworks): Facts {
  const prose = withoutFences(text);
  let code = "";
  let end = 0;
  for (const { 0: statement, index } of prose.matchAll(STATEMENT)) {
    code += `${prose.slice(end, index).replace(/[^\n]/g, "")}${statement};`;
    end = index + statement.length;
  }
  if (code === "") return { outline: {}, wiring: {} };
  const source = parseSource(code, path, frameworks, ".js");
  if ("reason" in source) return gapFacts(source.reason, source.line);
  const { imports = [], exports, stars } = sourceFacts(source).wiring;
  return { outline: {}, wiring: compact({ imports, exports, stars }) };
}

/** The imports of an MDX file, and its headings and links. */
export function mdxFacts(text: string, path: string, frameworks: KnownFrameworks): Facts {
  const { outline, wiring } = importFacts(text, path, frameworks);
  return { outline: { ...outline, ...markdownFacts(text).outline }, wiring };
}
