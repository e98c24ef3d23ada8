// A file's definitions: its declarations, with what only the index needs of them.
//
// Beside the captures of declarations.ts, one may have the `@type` that it has or returns, or its first `@value`.
// `@case` marks an enum's constant, and `@default` a parameter's default value.
// A name in an `@assignment` holds what all its assignments give it.

import { type Definition, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { signatureOf } from "../../extract/symbols.ts";
import { heldOf, itemOf } from "../../extract/terms.ts";
import type { Declaration, DeclarationSyntax, SourceFile } from "../declarations.ts";
import { lineOf, type Node, partOf } from "../nodes.ts";
import type { Captures } from "../parse.ts";
import type { Terms } from "./terms.ts";

/** A definition that a framework or the language makes. It lies beside the one that it is made from, unless it has a `parent`. */
export type Generated = Pick<Definition, "name" | "kind"> & Partial<Definition> & { members?: Generated[] };

const FLAGS = [
  "static",
  "accessor",
  "reader",
  "implicit",
  "abstract",
  "optional",
  "open",
  "uncertainParameters",
  "takesReceiver",
] as const;
const LISTS = ["bases", "variables", "typeParameters"] as const;

/** What a language says of a definition. A flag that is false says nothing, and neither does an empty list of `LISTS`. */
export type Described = Partial<
  Omit<Definition, (typeof FLAGS)[number]> & Record<(typeof FLAGS)[number], boolean | undefined>
>;

/** What only a language knows of its definitions. */
export interface DefinitionSyntax extends DeclarationSyntax {
  /** `owner`, `bases`, `parameters` and so on. */
  describe(node: Node, definition: Definition, terms: Terms, declaration: Declaration): Described;
  /** The definitions that come with one, such as a field's accessors. */
  generate?(declaration: Declaration, definition: Definition, terms: Terms): Generated[];
  /** The value of a local or a definition, where the language knows better than the captures. */
  boundValue?(name: Node, match: Captures, terms: Terms): Term | undefined;
  /** Where a definition's head starts, if annotations come before that. */
  headStart?(node: Node): number;
}

/** A default value that may hold a string in other than double quotes. */
const ODDLY_QUOTED = /'|%|<<|\/|\?\S/;

/** The value that a match gives to a name. */
export function boundValue(name: Node, match: Captures, terms: Terms, syntax: DefinitionSyntax): Term {
  const given = syntax.boundValue?.(name, match, terms) ?? terms.value(match.type);
  if (given !== UNKNOWN) return given;
  return match.item ? itemOf(terms.of(match.item)) : terms.of(match.value);
}

function definedValue({ name, match, assignments }: Declaration, terms: Terms, syntax: DefinitionSyntax): Term {
  const given = (each: Captures): Term => boundValue(each.name ?? name, each, terms, syntax);
  if (!match.assignment) return given(match);
  const typed = assignments.find(({ type }) => type);
  return typed ? given(typed) : heldOf(assignments.map(given));
}

/** A definition's text up to its body or its value, with no string's content. */
function signatureIn(declaration: Declaration, { text, outline }: SourceFile, syntax: DefinitionSyntax): string {
  const { node, name, match } = declaration;
  const start = syntax.headStart?.(node) ?? node.startIndex;
  const end = Math.max((partOf(node, "body") ?? match.value)?.startIndex ?? node.endIndex, name.endIndex);
  let head = text.slice(start, end);
  for (const each of outline.capturedIn(declaration, "default").toReversed()) {
    if (each.endIndex <= end && ODDLY_QUOTED.test(each.text))
      head = `${head.slice(0, each.startIndex - start)}"…"${head.slice(each.endIndex - start)}`;
  }
  // A name may have an equals sign.
  const named = Math.max(0, name.endIndex - start);
  const rest = head.slice(named).replace(/\s*(?:\{\s*\n|=(?!>)(?![^(]*\))).*/s, "");
  const written = signatureOf((head.slice(0, named) + rest).replace(/(["`]).*?(?<!\\)\1/gs, "$1…$1"));
  return rest.trim() === "" && name.text.endsWith("=") ? head.trim() : written;
}

function said(described: Described): Partial<Definition> {
  for (const flag of FLAGS) if (!described[flag]) delete described[flag];
  for (const list of LISTS) if (described[list]?.length === 0) delete described[list];
  return described as Partial<Definition>;
}

function definitionOf(declaration: Declaration, terms: Terms, syntax: DefinitionSyntax): Definition {
  const { node, name, kind, match, parent } = declaration;
  const [line, startLine] = [lineOf(name), lineOf(match.whole ?? node)];
  const plain: Definition = {
    name: name.text,
    kind,
    line,
    ...(startLine < line && { startLine }),
    endLine: node.endPosition.row + 1,
    signature: signatureIn(declaration, terms.file, syntax),
    ...(parent !== undefined && { parent }),
    value: definedValue(declaration, terms, syntax),
    ...(match.case && parent !== undefined && { static: true, value: ["instance", ["symbol", parent]] }),
  };
  const { exported, ...head } = syntax.declare(declaration, terms.file);
  const declared: Definition = { ...plain, ...(exported && { exported }), ...head };
  const { value, ...described } = { ...declared, ...said(syntax.describe(node, declared, terms, declaration)) };
  return value ? { ...described, value } : described;
}

/** The definitions in source order, followed by those that are generated. */
export function definitionsOf(terms: Terms, syntax: DefinitionSyntax): Definition[] {
  const definitions = terms.outline.all.map((each) => definitionOf(each, terms, syntax));
  const add = ({ members = [], ...made }: Generated, { line, parent }: Pick<Definition, "line" | "parent">): void => {
    const place = { line, endLine: made.line ?? line, ...(parent !== undefined && { parent }) };
    const index = definitions.push({ signature: made.name, exported: true, generated: true, ...place, ...made }) - 1;
    for (const member of members) add(member, { line: made.line ?? line, parent: index });
  };
  for (const declaration of terms.outline.all) {
    const definition = definitions[declaration.index];
    if (definition) for (const made of syntax.generate?.(declaration, definition, terms) ?? []) add(made, definition);
  }
  return definitions;
}
