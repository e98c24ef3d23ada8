// Vue, Svelte and Astro files: each is a component by its name, and its script gives imports, types and variables.

import { compact, type Facts, gapFacts } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import { fileTitle } from "./components.ts";
import { sourceFacts } from "./script.ts";
import { parseSource } from "./syntax.ts";

const SCRIPT_TAG = /^[ \t]*<script\b((?:"[^"]*"|'[^']*'|[^"'>])*)(?<!\/)>(.*?)<\/script>/dgms;
const FRONTMATTER = /^\s*---()(\n.*?)^---/dgms;

/** The file's scripts, each on its original lines, and the extension that says how to parse them. */
function scriptsOf(text: string, isAstro: boolean): { code: string; extension: string } {
  let code = "";
  let extension = ".ts";
  let end = 0;
  for (const match of text.matchAll(isAstro ? FRONTMATTER : SCRIPT_TAG)) {
    const [, attributes = "", body = ""] = match;
    if (isAstro ? match.index > 0 : /\btype=["'](?!module|text\/(?:java|type)script)/.test(attributes)) continue;
    if (/\blang=["'][jt]sx/.test(attributes)) extension = ".tsx";
    const start = match.indices?.[2]?.[0] ?? 0;
    code += `;${text.slice(end, start).replace(/[^\n]/g, "")}${body}`;
    end = start + body.length;
  }
  return { code, extension };
}

/** The facts of a single-file component. */
export function markupFacts(text: string, path: string, frameworks: KnownFrameworks): Facts {
  const isAstro = path.endsWith(".astro");
  const { code, extension } = scriptsOf(text, isAstro);
  let source = parseSource(code, path, frameworks, extension);
  // Frontmatter may `return` at its top level, which only a function's body can.
  if ("reason" in source && isAstro)
    source = parseSource(
      code.replace(/\breturn\b/g, "void 0,").replace(/void 0,\s*;/g, ";"),
      path,
      frameworks,
      extension,
    );
  const { outline, wiring } = "reason" in source ? gapFacts(source.reason, source.line) : sourceFacts(source);
  const { types, env, envHelpers, namingCalls, gaps } = outline;
  return {
    outline: compact({ types, env, envHelpers, namingCalls, gaps, components: [[fileTitle(path), 1]] }),
    wiring: compact({ imports: wiring.imports }),
  };
}
