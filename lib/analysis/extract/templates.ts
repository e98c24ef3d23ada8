// The uses of names in a template. Its code is either given to its host language's parser, or read for dotted names.
import { type FileSymbols, FOREIGN, type Reference, type Term, UNKNOWN } from "../../model/symbols.ts";
import type { SymbolExtractor } from "../language.ts";
import { blank, lineFinder } from "./lines.ts";

/** Some of a template's code, and the offset at which it starts. */
export type Piece = [code: string, offset: number];

/** What the first group that has matched holds, in each match. `pattern` has the flags `d` and `g`. */
export function piecesIn(text: string, pattern: RegExp): Piece[] {
  return [...text.matchAll(pattern)].flatMap((match): Piece[] => {
    const group = match.findIndex((each, at) => at > 0 && each !== undefined);
    const start = match.indices?.[group]?.[0];
    return start === undefined ? [] : [[match[group] ?? "", start]];
  });
}

/** The symbols of statements in the host language, each on the line of its offset in the template. */
export async function hostedSymbols(
  text: string,
  statements: readonly Piece[],
  path: string,
  extract: SymbolExtractor,
): Promise<FileSymbols> {
  const lineAt = lineFinder(text);
  let line = 1;
  const parts = statements.map(([code, offset]) => {
    const skipped = Math.max(0, lineAt(offset) - line);
    line += skipped + code.split("\n").length - 1;
    return "\n".repeat(skipped) + code;
  });
  // What does not parse may be the fault of how the pieces were joined.
  const { gap: _gap, ...symbols } = await extract(parts.join(""), path);
  return symbols;
}

/** How the dotted names of a template language are read. */
export interface NameRules {
  /** The term of a name that starts a chain, and whether writing the name is a use of that. Undefined skips the chain. */
  start(name: string, isCall: boolean, endsInCall: boolean): [term: Term, isUse: boolean] | undefined;
  /** The members that a name after a dot may mean, the first of which the chain goes on with. */
  members?(name: string): string[];
}

const QUOTED = /'[^'\n]*'|"[^"\n]*"/g;
const DOTTED_NAME = /(?<![\w$])((?<!\.)\.|)([A-Za-z_$][\w$]*)((?:[?!]?\.[\w$]+)*)(\s*\()?/g;
const LONGEST_CHAIN = 12;

/** The references of the dotted names in some code. What follows a call or an index is a member of something unknown. */
export function dottedReferences(text: string, pieces: readonly Piece[], rules: NameRules): Reference[] {
  const lineAt = lineFinder(text);
  const references: Reference[] = [];
  for (const [code, offset] of pieces) {
    for (const { 1: dot, 2: name = "", 3: rest = "", 4: call, index } of code
      .replace(QUOTED, blank)
      .matchAll(DOTTED_NAME)) {
      const members = `${dot && `.${name}`}${rest}`.split(/[?!]?\./).slice(1, LONGEST_CHAIN);
      const [first, isUse]: [Term, boolean?] = dot
        ? [UNKNOWN]
        : (rules.start(name, members.length === 0 && call !== undefined, call !== undefined) ?? [FOREIGN]);
      if (first === FOREIGN) continue;
      const line = lineAt(offset + index);
      const add = (term: Term, isLast: boolean): unknown =>
        references.push({
          term,
          use: isLast && call ? "call" : "reference",
          line,
          ...(!isLast && { qualifier: true }),
        });
      if (isUse) add(first, members.length === 0);
      members.reduce((of: Term, member, at): Term => {
        const terms = (rules.members?.(member) ?? [member]).map((each): Term => ["get", of, each]);
        for (const term of terms) add(term, at === members.length - 1);
        return terms[0] ?? UNKNOWN;
      }, first);
    }
  }
  return references;
}

/** A property as templates spell it, and its getters. */
export function withGetters(name: string): string[] {
  const capitalised = name.replace(/^./, (first) => first.toUpperCase());
  return /^(?:get|is|has)[A-Z]/.test(name) ? [name] : [name, `get${capitalised}`, `is${capitalised}`];
}

/** The code of Jinja, Django and Twig. A piece never runs past the next opening, so unclosed ones cost nothing. */
const BRACED = /\{#(?:(?!\{#).)*?#\}|\{[{%]((?:(?!\{[{%]).)*?)[%}]\}/dgs;

/** The pieces of a template with `{{ }}` and `{% %}`. */
export function bracedPieces(text: string): Piece[] {
  return piecesIn(text, BRACED);
}

/** Matches the tags and the function by which such a template names another. */
export const NAMES_BRACED_TEMPLATE =
  /\{[{%][-~+]?\s*(?:extends|include|import|from|embed|use)[\s(]+["']([^"'\n]+)["'](\s*[~+])?/g;
