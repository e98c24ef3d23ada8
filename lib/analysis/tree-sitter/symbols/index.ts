// A file's definitions and references for the index, in any language that tree-sitter parses.

import type { Binding, FileSymbols, Reference, Term, UrlLiteral } from "../../../model/symbols.ts";
import { once } from "../../extract/terms.ts";
import type { SymbolExtractor } from "../../language.ts";
import { type ImportClause, loadReader, mergedBy, type SourceFile } from "../declarations.ts";
import { lineOf, type Node } from "../nodes.ts";
import type { Captures } from "../parse.ts";
import { rangeOf } from "../ranges.ts";
import { boundValue, type DefinitionSyntax, definitionsOf } from "./definitions.ts";
import type { Local } from "./locals.ts";
import { referencesOf, type UseSyntax } from "./references.ts";
import { Terms, type TermTables } from "./terms.ts";
import { urlsIn } from "./urls.ts";

/** How the symbols of one language's files are read. */
export interface SymbolSyntax extends TermTables, DefinitionSyntax, UseSyntax {
  /**
   * Its captures are:
   * - `@definition.KIND`, as definitions.ts describes it;
   * - `@local`, a variable or a parameter, with its `@type`, its `@value`, or the collection that it is an `@item` of.
   *   It is seen to the end of the `@scope` around it. Matches of one name are merged. Within an `@assignment`, it
   *   may still have its earlier value after the branch that holds that;
   * - `@use.call`, `@use.type` and `@use.reference`, as references.ts describes them;
   * - `@callback`, a function with no name, `@url`, a string that may be a request's path, and `@route`, a route's name.
   */
  query: string;
  /** How a local is seen, where the captures do not say. */
  describeLocal?(match: Captures, terms: Terms): Partial<Local>;
  /** The locals that no query can capture, each with the node that binds it. */
  moreLocals?(terms: Terms): [Local, Node][];
  /** The file's imports, and how else its names are found. */
  surface(file: SourceFile, terms: Terms): Surface;
  /** The URLs that the file may request, where they are not just what `@url` and `@route` capture. */
  urls?(file: SourceFile): UrlLiteral[];
}

/** A file's imports, and its language's rules for names and calls. */
export type Surface = Omit<FileSymbols, "definitions" | "references" | "callbacks" | "urls">;

function declareLocals(terms: Terms, syntax: SymbolSyntax): void {
  const found = mergedBy(terms.file.matches, "local").flatMap((match): [Local, Node][] => {
    const { local: name, type, value, item, assignment } = match;
    if (!name || terms.outline.assigned.has(name.id)) return [];
    const branch = assignment?.parent?.type === "expression_statement" ? assignment.parent.parent : assignment?.parent;
    const local: Local = {
      name: name.text,
      // In `user := user.Find(id)`, the value does not see the new name.
      from: Math.max(...[name, value, item, type].map((each) => each?.endIndex ?? 0)),
      sureUntil: branch?.endIndex,
      isNull: /^(?:nil|null|none)$/.test(value?.type ?? ""),
      value: once(() => boundValue(name, match, terms, syntax)),
      ...syntax.describeLocal?.(match, terms),
    };
    return [[local, name]];
  });
  found.push(...(syntax.moreLocals?.(terms) ?? []));
  for (const [local, name] of found.sort(([a], [b]) => a.from - b.from)) terms.locals.declare(local, rangeOf(name));
}

/** The names that some imports bind, and what they open. */
export function importedBy(
  clauses: readonly ImportClause[],
  termOf: (clause: ImportClause) => Term,
): { imports: Binding[]; opens: Term[] } {
  const all = clauses.map((clause) => ({ name: clause.local, line: lineOf(clause.at), term: termOf(clause) }));
  return {
    imports: all.filter(({ name }) => name !== "*"),
    opens: all.filter(({ name }) => name === "*").map(({ term }) => term),
  };
}

function symbolsOf(file: SourceFile, syntax: SymbolSyntax): FileSymbols {
  const terms = new Terms(file, syntax);
  declareLocals(terms, syntax);
  const definitions = definitionsOf(terms, syntax);
  const aliases = definitions.flatMap(({ alias, line, kind }, index): Reference[] =>
    alias ? [{ term: alias, use: kind === "method" ? "call" : "reference", line, in: index }] : [],
  );
  return {
    definitions,
    references: [...referencesOf(terms, syntax), ...aliases.filter(({ term }) => typeof term !== "number")],
    callbacks: file.captured("callback").map((node) => [lineOf(node), node.endPosition.row + 1]),
    urls: (syntax.urls ?? urlsIn)(file),
    ...(file.root.hasError &&
      file.root.descendantsOfType("ERROR").length > 0 && {
        gap: "syntax error, or syntax that the parser does not know",
      }),
    ...syntax.surface(file, terms),
  };
}

/** Loads a language's grammar, and gives the extractor of its files' symbols. */
export async function loadSymbols(syntax: SymbolSyntax): Promise<SymbolExtractor> {
  const read = await loadReader<FileSymbols>(syntax, syntax.query);
  return (text, path) => read(text, path, (file) => symbolsOf(file, syntax));
}
