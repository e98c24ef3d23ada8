// The uses of names in a file.
//
// `@use.call`, `@use.type` or `@use.reference` captures what is used. Its name is its last token, or else `@use.name`.
// A query may capture freely: of the captures of one name the widest counts, and then a call before a type before a
// reference. A name that is declared there, or that lies in a node captured as `@ignore`, is no use. A call may give
// its `@arguments`, and a reference be marked `@field`. If the captured node is the call itself, what it calls is used.
// A reference is a use as a type if the innermost of `@types` and `@values` around it is the former.
// `@implies` captures a node that uses something without naming it in the usual way.

import { type Arguments, FOREIGN, type Reference, type Term, UNKNOWN, type Use } from "../../../model/symbols.ts";
import { argumentsOf } from "../../extract/calls.ts";
import { isTerm } from "../../extract/terms.ts";
import { ruleFor } from "../lower.ts";
import { childrenOf, lineOf, type Node } from "../nodes.ts";
import type { ParsedFile } from "../parse.ts";
import { bySource, innermostOf, type Range, rangeOf } from "../ranges.ts";
import type { Terms } from "./terms.ts";

const USES: readonly Use[] = ["call", "type", "reference"];
const USABLE = ["get", "symbol", "super", "import", "class"];

/** A use that a node implies. It is placed `at` that node unless it names another, and may be the file's own code. */
export type Implied = Omit<Reference, "line" | "in"> & { at?: Node | undefined; isTopLevel?: true };

/** Gives the uses that one type of node implies. */
export type ImpliedRule = (node: Node, terms: Terms) => Implied[];

/** How a language's code uses things, where its query cannot say. */
export interface UseSyntax {
  /** The keyword of an argument, or `SPREAD`. Without one, it is given by position. */
  keywordOf?(argument: Node): string | undefined;
  /** The arguments of a call, where they are not just the children of its `@arguments`. Undefined if they are not known. */
  argumentsIn?(captured: Node, terms: Terms): Node[] | undefined;
  /** Whether a captured use is `implicit`. */
  isImplicit?(used: Node, terms: Terms): boolean;
  implied?: Record<string, ImpliedRule>;
}

interface Candidate extends Range {
  node: Node;
  name: Node;
  use: Use;
  args: Node | undefined;
  field: Node | undefined;
}

/** A use of a member that the receiver may not have, as with an operator. There is none if nothing tells its class. */
export function implicitUse(member: Term, use: Use = "call", at?: Node): Implied[] {
  if (!isTerm("get", member)) return [];
  const [, of, , variable] = member;
  const isUntold = of === FOREIGN || isTerm("list", of) || (of === UNKNOWN && !variable);
  return isUntold ? [] : [{ term: member, use, implicit: true, at }];
}

/** The best capture of each name, by where the name ends. */
function candidatesIn({ matches, captured }: ParsedFile): Candidate[] {
  const best = new Map<number, Candidate>();
  for (const match of matches) {
    const use = USES.find((each) => match[`use.${each}`]);
    const node = use && match[`use.${use}`];
    if (!use || !node) continue;
    const name = match["use.name"] ?? node;
    const [start, end, args] = [node.startIndex, name.endIndex, match.arguments];
    const rival = best.get(end);
    const order = rival
      ? start - rival.start ||
        USES.indexOf(use) - USES.indexOf(rival.use) ||
        (rival.args?.endIndex ?? 0) - (args?.endIndex ?? 0)
      : -1;
    if (order < 0) best.set(end, { start, end, node, name, use, args, field: match.field });
  }
  for (const { endIndex } of captured("local")) best.delete(endIndex);
  // An assignment to a field uses it, even the one that defines it.
  for (const { name, member } of matches) if (name && !member) best.delete(name.endIndex);
  return [...best.values()].sort((a, b) => a.end - b.end);
}

/** Gives the innermost of some captures that is around a node, or is that node. */
function captureAround({ captured }: ParsedFile, ...captures: string[]): (node: Node) => string | undefined {
  const ranges = captures.flatMap((capture) => captured(capture).map((node) => ({ ...rangeOf(node), capture })));
  const around = innermostOf(ranges.sort(bySource));
  return ({ startIndex }) => ranges[around({ start: startIndex, end: startIndex + 1 }, true) ?? -1]?.capture;
}

function argumentsAt(captured: Node | undefined, terms: Terms, syntax: UseSyntax): Arguments | undefined {
  const given = captured && (syntax.argumentsIn ? syntax.argumentsIn(captured, terms) : childrenOf(captured));
  return given && argumentsOf(given.map((each) => syntax.keywordOf?.(each)));
}

function usedTerm({ node, use }: Candidate, terms: Terms): Term {
  const local = node.childCount === 0 ? terms.localAt(node) : undefined;
  const term = terms.of(node);
  // A key in a literal may name a field, even where a local has that name.
  if (local && !local.isAlias && !(isTerm("get", term) && term[2] === node.text && term !== local.value()))
    return FOREIGN;
  const written = isTerm("convention", term) ? (term[2] ?? UNKNOWN) : term;
  return use === "call" && (isTerm("call", written) || isTerm("query", written)) ? written[1] : written;
}

function isUsable({ term }: Implied): boolean {
  return typeof term === "string" || (typeof term === "object" && USABLE.includes(term[0]));
}

/** The references, in source order. */
export function referencesOf(terms: Terms, syntax: UseSyntax): Reference[] {
  const { file, outline } = terms;
  const [ignored, context] = [captureAround(file, "ignore"), captureAround(file, "types", "values")];
  const placed = ({ at, isTopLevel, ...reference }: Implied, node: Node, line: number): Reference => {
    const holder = isTopLevel ? undefined : outline.around(rangeOf(at ?? node));
    return { ...reference, line, ...(holder && { in: holder.index }) };
  };
  const named = candidatesIn(file).flatMap((candidate): Reference[] => {
    const { name, use, args, field, end } = candidate;
    if (ignored(name)) return [];
    const given = argumentsAt(args, terms, syntax);
    const reference: Implied = {
      term: usedTerm(candidate, terms),
      use: use === "reference" && context(name) === "types" ? "type" : use,
      ...(/^(?:\.\w|::|->)/.test(file.text.slice(end, end + 2)) && { qualifier: true }),
      ...(syntax.isImplicit?.(candidate.node, terms) && { implicit: true }),
      ...(field && { field: true }),
      ...(given && { arguments: given }),
    };
    return isUsable(reference) ? [placed(reference, name, name.endPosition.row + 1)] : [];
  });
  const implied = [...new Map(file.captured("implies").map((node) => [node.id, node])).values()].flatMap((node) =>
    (ruleFor(syntax.implied, node.type)?.(node, terms) ?? [])
      .filter(isUsable)
      .map((each) => placed(each, node, lineOf(each.at ?? node))),
  );
  return [...named, ...implied].sort((a, b) => a.line - b.line);
}
