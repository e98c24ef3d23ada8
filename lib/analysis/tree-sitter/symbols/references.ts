// The uses of names in a file.
//
// `@use.call`, `@use.type` or `@use.reference` captures what is used. Its name is its last token, or else `@use.name`.
// A query may capture freely: of the captures of one name the widest counts, and then a call before a type before a
// reference. A name that is declared there, or that lies in a node captured as `@ignore`, is no use. A call may give
// its `@arguments`, and a reference be marked `@field`. If the captured node is the call itself, what it calls is used.

import { type Arguments, FOREIGN, type Reference, type Term, type Use } from "../../../model/symbols.ts";
import { argumentsOf } from "../../extract/calls.ts";
import type { ParsedFile } from "../facts.ts";
import type { Node } from "../grammar.ts";
import { childrenOf } from "../nodes.ts";
import { bySource, innermostOf, type Range, rangeOf } from "./ranges.ts";
import type { Terms } from "./terms.ts";

const USES: readonly Use[] = ["call", "type", "reference"];

/** How a language's calls give their arguments. */
export interface CallSyntax {
  /** The keyword of an argument, or `SPREAD`. Without one, it is given by position. */
  keywordOf?(argument: Node): string | undefined;
  /** The arguments of a call, where they are not just the children of its `@arguments`. Undefined if they are not known. */
  argumentsIn?(captured: Node): Node[] | undefined;
}

interface Candidate extends Range {
  node: Node;
  name: Node;
  use: Use;
  args: Node | undefined;
  field: Node | undefined;
}

/** The best capture of each name, by where the name ends. */
function candidatesIn({ matches }: ParsedFile): Map<number, Candidate> {
  const best = new Map<number, Candidate>();
  for (const match of matches) {
    const use = USES.find((each) => match[`use.${each}`]);
    const node = use && match[`use.${use}`];
    if (!use || !node) continue;
    const name = match["use.name"] ?? node;
    const candidate = {
      start: node.startIndex,
      end: name.endIndex,
      node,
      name,
      use,
      args: match.arguments,
      field: match.field,
    };
    const rival = best.get(candidate.end);
    const order = rival ? candidate.start - rival.start || USES.indexOf(use) - USES.indexOf(rival.use) : -1;
    if (order < 0 || (order === 0 && (candidate.args?.endIndex ?? 0) > (rival?.args?.endIndex ?? 0)))
      best.set(candidate.end, candidate);
  }
  return best;
}

function argumentsAt(captured: Node | undefined, syntax: CallSyntax): Arguments | undefined {
  const given = captured && (syntax.argumentsIn ?? childrenOf)(captured);
  return given && argumentsOf(given.map((each) => syntax.keywordOf?.(each)));
}

function usedTerm({ node, use }: Candidate, terms: Terms): Term {
  const local = node.childCount === 0 ? terms.localAt(node) : undefined;
  const term = terms.of(node);
  // A key in a literal may name a field, even where a local has that name.
  const isField = Array.isArray(term) && term[0] === "get" && term[2] === node.text && term !== local?.value();
  if (local && !isField) return FOREIGN;
  return use === "call" && Array.isArray(term) && term[0] === "call" ? term[1] : term;
}

/** The references, in source order. `around` gives the definition that holds a range. */
export function referencesOf(
  file: ParsedFile,
  terms: Terms,
  syntax: CallSyntax,
  around: (range: Range) => number | undefined,
): Reference[] {
  const candidates = candidatesIn(file);
  for (const { endIndex } of [...file.captured("name"), ...file.captured("local")]) candidates.delete(endIndex);
  const ignored = innermostOf(
    file
      .captured("ignore")
      .map(({ startIndex, endIndex }) => ({ start: startIndex - 0.5, end: endIndex }))
      .sort(bySource),
  );
  // The root starts at the first token, and its text does too.
  const { text, startIndex } = file.root;
  const isQualifier = ({ endIndex }: Node): boolean =>
    /^(?:\.\w|::|->)/.test(text.slice(endIndex - startIndex, endIndex - startIndex + 2));
  return [...candidates.values()]
    .sort((a, b) => a.end - b.end)
    .flatMap((candidate): Reference[] => {
      const { name, use, args, field } = candidate;
      const term = ignored(rangeOf(name)) === undefined ? usedTerm(candidate, terms) : FOREIGN;
      if (typeof term === "number" || (typeof term !== "string" && !["get", "symbol", "super"].includes(term[0])))
        return [];
      const holder = around(rangeOf(name));
      const given = argumentsAt(args, syntax);
      const line = name.endPosition.row + 1;
      return [
        {
          term,
          use,
          line,
          ...(holder !== undefined && { in: holder }),
          ...(isQualifier(name) && { qualifier: true }),
          ...(field && { field: true }),
          ...(given && { arguments: given }),
        },
      ];
    });
}
