// The names that a single-file component's markup uses. Its expressions are not parsed, only their dotted names read.

import { blank } from "../../../analysis/extract/lines.ts";
import { dottedReferences, type NameRules, type Piece, piecesIn } from "../../../analysis/extract/templates.ts";
import type { Reference, Term } from "../../../model/symbols.ts";
import { pascalCase, SPECIFIER } from "../specifiers.ts";

const NOT_MARKUP = /<(script|style)\b.*?<\/\1>|<!--.*?-->|^\s*---\n.*?\n---/gs;
const COMPONENT_TAG = /<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)/dg;
const VUE_CODE = /\{\{(.*?)\}\}|\s(?:[:@#]|v-)[\w:.[\]-]*="([^"]*)"/dgs;
const BRACED_CODE = /\{([^{}]*(?:\{[^{}]*\}[^{}]*)*)\}|\s(?:use|transition|in|out|animate):(\w+)/dgs;

/** The references of a component's markup. `lookUp` gives the term of a name that its script binds. */
export function templateReferences(
  text: string,
  isVue: boolean,
  lookUp: (name: string) => Term | undefined,
): Reference[] {
  const markup = text.replace(NOT_MARKUP, blank);
  const tags = piecesIn(markup, COMPONENT_TAG).map(
    ([tag, at]): Piece => [`${tag.includes("-") ? pascalCase(tag) : tag}(`, at],
  );
  // A build tool may import a component for the tag, and name it after its folders.
  const imported: NameRules["start"] = (name) =>
    isVue && lookUp(name) === undefined ? [["get", ["import", SPECIFIER.tag + name], "default"], true] : undefined;
  // Svelte reads a store as `$store`. A name that the script does not bind may be imported by the framework.
  const named: NameRules["start"] = (name, _, endsInCall) => {
    const term = lookUp(name) ?? lookUp(name.replace(/^\$/, "")) ?? (endsInCall ? name : undefined);
    return term === undefined ? undefined : [term, true];
  };
  return [
    ...dottedReferences(markup, tags, { start: (name) => [lookUp(name) ?? name, true] }),
    ...dottedReferences(markup, tags, { start: imported }),
    ...dottedReferences(markup, piecesIn(markup, isVue ? VUE_CODE : BRACED_CODE), { start: named }),
  ];
}
