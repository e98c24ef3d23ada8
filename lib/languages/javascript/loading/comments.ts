// The imports that the compiler reads in comments: triple-slash references, Deno's `@ts-types`, and types in JSDoc.

import { lineFinder } from "../../../analysis/extract/lines.ts";
import type { Import } from "../../../model/facts.ts";

const REFERENCE = /^[ \t]*\/\/\/\s*<reference\s+(path|types)\s*=\s*["']([^"'\n]+)["']/gm;
const DENO_TYPES = /^\/\/ *@(?:ts|deno)-types="(\.[^"\n]+)"/gm;
/** One that follows a quote is a string's text. */
const DOC_COMMENT = /\/\*\*(?=[\s@])(?<!["'`][ \t]*\/\*\*).*?(?:\*\/|$)/gs;

/** A tag, up to the next one that starts a line. */
const TAG = /@(\w+)(?:(?!\n[ \t*]*@).)*/gs;
const IMPORT_TAG = /^@import\s([^"']*)\bfrom[\s*]*["']([^"'\n]+)["']/;
const IMPORT_TYPE = /\bimport\(\s*["']([^"'\n]+)["']\s*\)(?:\.([\w$]+))?/g;

/** The names in `A, { B as C }` or `* as all`, as the other module spells them. */
function namesIn(clause: string): string[] {
  const [, before = "", inside = ""] = /^([^{]*)\{?([^}]*)/.exec(clause) ?? [];
  const named = inside.split(",").flatMap((item) => /[\w$]+/.exec(item)?.[0] ?? []);
  if (/\*\s*as\s/.test(before)) return ["*"];
  return /\w/.test(before) ? ["default", ...named] : named;
}

/** The imports in a file's comments. They bind no name in its code. */
export function commentImports(text: string): Import[] {
  const found: [specifier: string, offset: number, names: string[]][] = [];
  for (const { 1: kind, 2: target = "", index } of text.includes("<reference") ? text.matchAll(REFERENCE) : []) {
    if (kind === "path") found.push([target.startsWith(".") ? target : `./${target}`, index, []]);
    else if (target.startsWith(".")) found.push([target, index, []]);
  }
  for (const { 1: target = "", index } of text.includes("-types=") ? text.matchAll(DENO_TYPES) : [])
    found.push([target, index, []]);
  for (const comment of text.includes("/**") && /import\(|@import\s/.test(text) ? text.matchAll(DOC_COMMENT) : []) {
    for (const { 0: tag, 1: name, index } of comment[0].matchAll(TAG)) {
      const start = comment.index + index;
      const [, clause = "", from] = IMPORT_TAG.exec(tag) ?? [];
      if (from) found.push([from, start, namesIn(clause)]);
      if (name === "example" || !/^@\w+\s*\{/.test(tag)) continue;
      for (const type of tag.matchAll(IMPORT_TYPE)) found.push([type[1] ?? "", start + type.index, [type[2] ?? "*"]]);
    }
  }
  if (found.length === 0) return [];
  const lineAt = lineFinder(text);
  return found.map(([specifier, offset, names]) => [specifier, lineAt(offset), names, "inline"]);
}
