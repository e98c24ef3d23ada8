// A file's definitions and references for the index, in any language that tree-sitter parses.
import { memoized } from "../../../base/memoized.ts";
import { type Definition, type DefinitionKind, type FileSymbols, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { signatureOf } from "../../extract/symbols.ts";
import type { SymbolExtractor } from "../../language.ts";
import type { Captures } from "../env.ts";
import { type ParsedFile, parsedFile } from "../facts.ts";
import { type GrammarName, loadGrammar, type Node } from "../grammar.ts";
import { lineOf, partOf } from "../nodes.ts";
import { bySource, innermostOf, type Range, rangeOf } from "./ranges.ts";
import { type CallSyntax, referencesOf } from "./references.ts";
import { itemOf, Terms, type TermTables } from "./terms.ts";
import { urlsIn } from "./urls.ts";

/** How the symbols of one language's files are read. */
export interface SymbolSyntax extends TermTables, CallSyntax {
  grammar: GrammarName;
  /** The text without what the grammar fails on, and with everything at its place. */
  prepared?(text: string): string;
  /**
   * Its captures are:
   * - `@definition.KIND` with its `@name`, and perhaps the `@type` that it has or returns, or its first `@value`;
   * - `@local`, a variable or a parameter, with its `@type`, its `@value`, or the collection that it is an `@item` of.
   *   It is seen to the end of the `@scope` around it. Matches of one name are merged. Within an `@assignment`, it
   *   may still have its earlier value after the branch that holds that;
   * - `@use.call`, `@use.type` and `@use.reference`, as references.ts describes them;
   * - `@callback`, a function with no name, `@url`, a string that may be a request's path, and `@route`, a route's name.
   */
  query: string;
  /** What only the language knows of a definition: `exported`, `namespace`, `owner`, `bases`, `parameters` and so on. */
  describe(node: Node, definition: Definition, terms: Terms, file: ParsedFile): Partial<Definition>;
  /** The value of a local that has no type and no first value, where the language can tell. */
  untyped?(local: Node, terms: Terms): Term | undefined;
  /** Where a definition's head starts, if annotations come before that. */
  headStart?(node: Node): number;
  /** The file's imports, and how else its names are found. */
  surface(file: ParsedFile): Surface;
}

/** A file's imports, and its language's rules for names and calls. */
export type Surface = Omit<FileSymbols, "definitions" | "references" | "callbacks" | "urls" | "gap">;

type Declared = Range & { node: Node; name: Node; kind: DefinitionKind; match: Captures };

const TYPE_KINDS: readonly DefinitionKind[] = ["class", "interface", "enum", "module", "extension"];

/** The matches that have a capture, merged where that is the same node. */
function mergedBy(matches: readonly Captures[], capture: string): Captures[] {
  const groups = Map.groupBy(
    matches.filter((match) => match[capture]),
    (match) => match[capture]?.id,
  );
  return [...groups.values()].map((group) => Object.assign({}, ...group));
}

function declaredValue({ type, value, item }: Captures, terms: Terms): Term {
  const typed = terms.value(type);
  if (typed !== UNKNOWN) return typed;
  return item ? itemOf(terms.of(item)) : terms.of(value);
}

function declareLocals({ matches, captured }: ParsedFile, terms: Terms, syntax: SymbolSyntax): void {
  const scopes = captured("scope").map(rangeOf).sort(bySource);
  const scopeAround = innermostOf(scopes);
  for (const match of mergedBy(matches, "local")) {
    const { local, value, item, assignment } = match;
    const scope = local && scopes[scopeAround(rangeOf(local)) ?? -1];
    if (!local || !scope) continue;
    const once = memoized(() => syntax.untyped?.(local, terms) ?? declaredValue(match, terms));
    // In `user := user.Find(id)`, the value does not see the new name.
    const start = (value ?? item ?? local).endIndex;
    const branch = assignment?.parent?.type === "expression_statement" ? assignment.parent.parent : assignment?.parent;
    const seen = { start, end: scope.end, sureUntil: branch?.endIndex, value: () => once(0) };
    if (!terms.locals.get(local.text)?.push(seen)) terms.locals.set(local.text, [seen]);
  }
  for (const locals of terms.locals.values()) locals.sort(bySource);
}

function declarationsIn({ matches }: ParsedFile): Declared[] {
  const found = mergedBy(matches, "name").flatMap((match) => {
    const [capture, node] = Object.entries(match).findLast(([key]) => key.startsWith("definition.")) ?? [];
    const kind = capture?.slice("definition.".length) as DefinitionKind;
    return node && match.name ? [{ ...rangeOf(node), node, name: match.name, kind, match }] : [];
  });
  return found.sort(bySource);
}

/** The node types of strings that need not be written in double quotes. */
const STRINGS = ["string", "string_array", "regex", "heredoc", "nowdoc"];

/** A definition's text up to its body or its value, with no string's content. */
function headOf({ node, name, match, start }: Declared, syntax: SymbolSyntax): string {
  const end = (partOf(node, "body") ?? match.value)?.startIndex ?? node.endIndex;
  const from = syntax.headStart?.(node) ?? start;
  let text = node.text.slice(from - start, Math.max(end, name.endIndex) - start);
  const strings = /['%/]|<</.test(text)
    ? node.descendantsOfType(STRINGS, node.startPosition, partOf(node, "body")?.startPosition)
    : [];
  for (const { startIndex, endIndex } of strings.reverse()) {
    const [first, last] = [startIndex - from, endIndex - from];
    if (first >= 0 && last - first > 2 && last <= text.length)
      text = `${text.slice(0, first)}${'"'.padEnd(last - first - 1, "_")}"${text.slice(last)}`;
  }
  return signatureOf(text.replace(/(["`]).*?(?<!\\)\1/gs, "$1…$1").replace(/\s*(?:\{\s*\n|=(?!>)(?![^(]*\))).*/s, ""));
}

function symbolsOf(file: ParsedFile, syntax: SymbolSyntax): FileSymbols {
  const terms = new Terms(syntax);
  const declared = declarationsIn(file);
  const around = innermostOf(declared);
  terms.typeAround = (node) => {
    let index = around(rangeOf(node));
    for (let each = declared[index ?? -1]; each && !TYPE_KINDS.includes(each.kind); each = declared[index ?? -1])
      index = around(each);
    return index;
  };
  declareLocals(file, terms, syntax);
  const definitions = declared.map((each): Definition => {
    const { node, name, kind, match } = each;
    const [line, parent, value] = [lineOf(name), around(each), declaredValue(match, terms)];
    const definition: Definition = {
      name: name.text,
      kind,
      line,
      ...(lineOf(node) < line && { startLine: lineOf(node) }),
      endLine: node.endPosition.row + 1,
      signature: headOf(each, syntax),
      ...(parent !== undefined && { parent }),
      ...(value !== UNKNOWN && { value }),
    };
    return { ...definition, ...syntax.describe(node, definition, terms, file) };
  });
  return {
    definitions,
    references: referencesOf(file, terms, syntax, around),
    ...syntax.surface(file),
    callbacks: file.captured("callback").map((node) => [lineOf(node), node.endPosition.row + 1]),
    urls: urlsIn(file),
    ...(file.root.hasError &&
      file.root.descendantsOfType("ERROR").length > 0 && {
        gap: "syntax error, or syntax that the parser does not know",
      }),
  };
}

/** Loads a language's grammar, and gives the extractor of its files' symbols. */
export async function loadSymbols(syntax: SymbolSyntax): Promise<SymbolExtractor> {
  const grammar = await loadGrammar(syntax.grammar);
  return (text, path) =>
    grammar.parse(syntax.prepared?.(text) ?? text, (root) =>
      symbolsOf(parsedFile(grammar, syntax.query, root, path), syntax),
    );
}
