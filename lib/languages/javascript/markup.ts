// Vue, Svelte and Astro files: each is a component by its name, and its script gives imports, types and variables.

import { blank, lineFinder } from "../../analysis/extract/lines.ts";
import { compact, type Facts, gapFacts, type Import } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Program } from "../../model/program.ts";
import { fileTitle } from "./components.ts";
import { templateImports } from "./loading/free-names.ts";
import { parseSource, type SyntaxProblem } from "./parse.ts";
import { sourceFacts, sourceProgram } from "./script.ts";
import { rootName, type Script } from "./syntax.ts";

const SCRIPT_TAG = /^[ \t]*<script\b((?:"[^"]*"|'[^']*'|[^"'>])*)(?<!\/)>(.*?)<\/script>/dgms;
const SCRIPT_SOURCE = /^[ \t]*<script\b[^<>]*\ssrc=["']([.@~][^"'\n]*)["']/gm;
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

/** A single-file component's markup and styles, on their original lines. */
export function withoutScripts(text: string, path: string): string {
  const scripts = path.endsWith(".astro") ? FRONTMATTER : SCRIPT_TAG;
  return text
    .replace(scripts, (all, attributes: string, body: string, at: number) =>
      /\btype=/.test(attributes) || (scripts === FRONTMATTER && at > 0) ? all : all.replace(body, blank(body)),
    )
    .replace(/<!--(?:(?!<!--).)*?-->/gs, blank);
}

/** What the markup loads: a script by `src`, what Astro's scripts for the browser import, and a Vue template's names. */
function markupImports(text: string, path: string, frameworks: KnownFrameworks, script: Script | undefined): Import[] {
  const lineAt = lineFinder(text);
  const imports = [...text.matchAll(SCRIPT_SOURCE)].map(
    ({ 1: src = "", index }): Import => [src, lineAt(index), [], "inline"],
  );
  if (path.endsWith(".vue")) return [...imports, ...templateImports(text.replace(SCRIPT_TAG, ""), script)];
  if (!path.endsWith(".astro")) return imports;
  const { code } = scriptsOf(text, false);
  const client = parseSource(code, path, frameworks, ".ts");
  return "reason" in client ? imports : [...imports, ...(sourceFacts(client).wiring.imports ?? [])];
}

/** Parses the scripts of a single-file component. */
export function parseMarkup(text: string, path: string, frameworks: KnownFrameworks): Script | SyntaxProblem {
  const isAstro = path.endsWith(".astro");
  const { code, extension } = scriptsOf(text, isAstro);
  const source = parseSource(code, path, frameworks, extension);
  if (!("reason" in source && isAstro)) return source;
  // Frontmatter may `return` at its top level, which only a function's body can.
  return parseSource(code.replace(/\breturn\b/g, "void 0,").replace(/void 0,\s*;/g, ";"), path, frameworks, extension);
}

/** Of a component's code, only the calls that a framework reads are run, such as Nuxt's `definePageMeta(…)`. */
function frameworkCalls(source: Script | SyntaxProblem): Program {
  if ("reason" in source) return [];
  const items = source.items.filter(
    (item) => item.type === "ExpressionStatement" && source.frameworks.calls.has(rootName(item.expression) ?? ""),
  );
  return items.length > 0 ? sourceProgram({ ...source, items }) : [];
}

/** The facts of a single-file component. */
export function markupFacts(text: string, path: string, frameworks: KnownFrameworks): Facts {
  const source = parseMarkup(text, path, frameworks);
  const { outline, wiring } = "reason" in source ? gapFacts(source.reason, source.line) : sourceFacts(source);
  const { types, env, envHelpers, namingCalls, gaps } = outline;
  return {
    outline: compact({ types, env, envHelpers, namingCalls, gaps, components: [[fileTitle(path), 1]] }),
    wiring: compact({
      imports: [
        ...(wiring.imports ?? []),
        ...markupImports(text, path, frameworks, "reason" in source ? undefined : source),
      ],
    }),
    program: frameworkCalls(source),
  };
}

/** The program of a single-file component. */
export function markupProgram(text: string, path: string, frameworks: KnownFrameworks): Program {
  return frameworkCalls(parseMarkup(text, path, frameworks));
}
