// The names that a single-file component's markup uses. Its expressions are not parsed, only their dotted names read.

import { lineFinder } from "../../../analysis/extract/lines.ts";
import type { Reference, Term } from "../../../model/symbols.ts";
import { pascalCase, SPECIFIER } from "../specifiers.ts";

const NOT_MARKUP = /<(script|style)\b.*?<\/\1>|<!--.*?-->|^\s*---\n.*?\n---/gs;
const COMPONENT_TAG = /<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)/g;
const VUE_CODE = /\{\{(.*?)\}\}|\s(?:[:@#]|v-)[\w:.[\]-]*="([^"]*)"/dgs;
const BRACED_CODE = /\{([^{}]*(?:\{[^{}]*\}[^{}]*)*)\}|\s(?:use|transition|in|out|animate):(\w+)/dgs;
const QUOTED = /'[^'\n]*'|"[^"\n]*"/g;
const DOTTED_NAME = /(?<![\w$.])([A-Za-z_$][\w$]*)((?:\??\.[\w$]+)*)(\s*\()?/g;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** The references of a component's markup. `lookUp` gives the term of a name that its script binds. */
export function templateReferences(
  text: string,
  isVue: boolean,
  component: number,
  lookUp: (name: string) => Term | undefined,
): Reference[] {
  const markup = text.replace(NOT_MARKUP, blank);
  const lineAt = lineFinder(markup);
  const references: Reference[] = [];
  const add = (first: Term, members: string[], isCall: boolean, offset: number): void => {
    let term = first;
    const site = { line: lineAt(offset), in: component };
    for (const member of members) {
      references.push({ term, use: "reference", ...site, qualifier: true });
      term = ["get", term, member];
    }
    references.push({ term, use: isCall ? "call" : "reference", ...site });
  };
  for (const { 1: tag = "", index } of markup.matchAll(COMPONENT_TAG)) {
    const [name = "", ...members] = tag.includes("-") ? [pascalCase(tag)] : tag.split(".");
    add(lookUp(name) ?? name, members, true, index);
    // A build tool may import a component for the tag, and name it after its folders.
    if (isVue && lookUp(name) === undefined) add(["get", ["import", SPECIFIER.tag + name], "default"], [], true, index);
  }
  for (const code of markup.matchAll(isVue ? VUE_CODE : BRACED_CODE)) {
    const start = (code.indices?.[1] ?? code.indices?.[2])?.[0] ?? 0;
    const expression = (code[1] ?? code[2] ?? "").replace(QUOTED, blank);
    for (const { 1: name = "", 2: members = "", 3: call, index } of expression.matchAll(DOTTED_NAME)) {
      // Svelte reads a store as `$store`. A name that the script does not bind may be imported by the framework.
      const term = lookUp(name) ?? lookUp(name.replace(/^\$/, "")) ?? (call ? name : undefined);
      if (term !== undefined) add(term, members.split(/\??\./).slice(1), call !== undefined, start + index);
    }
  }
  return references;
}
