// Reduces expressions and types to terms, by a language's tables. A local is replaced by its type or its first value.

import { memoized } from "../../../base/memoized.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { callOf, classOf, eitherOf, heldOf, instanceOf, itemOf, memberOf, step, trimmed } from "../../extract/terms.ts";
import { commentAbove } from "../../extract/written-types.ts";
import type { Declarations, SourceFile } from "../declarations.ts";
import { ruleFor } from "../lower.ts";
import { type Node, type Part, type Pick, partOf, textAt } from "../nodes.ts";
import { rangeOf } from "../ranges.ts";
import { Locals, type Reaching } from "./locals.ts";

/** Reduces one type of node. */
export type TermRule = (node: Node, terms: Terms) => Term;

/** A language's tables, keyed like those of lowering. */
export interface TermTables {
  /** What an expression or a type's name stands for. A literal or a primitive type needs no rule: it is foreign. */
  terms: Record<string, TermRule>;
  /** A value of a type, where that is not just an instance of its term: a pointer, an array, a generic type. */
  values: Record<string, TermRule>;
  /** Whether a name is the language's own. */
  isBuiltIn(name: string): boolean;
  /** The name of a variable that a node is, without its sigil. */
  variableName?(node: Node): string | undefined;
}

const LITERAL =
  /literal$|^(?:true|false|nil|null|none|string|integer|float)$|^(?:integral|floating_point|boolean|void|primitive|predefined)_type$/;
const MAX_DEPTH = 96;

/** The terms of one file. */
export class Terms {
  readonly file: SourceFile;
  readonly outline: Declarations;
  readonly locals: Locals;
  readonly #tables: TermTables;
  readonly #known = new Map<number, Term>();
  readonly #ids = memoized((capture: string) => new Set(this.file.captured(capture).map(({ id }) => id)));
  #depth = 0;

  constructor(file: SourceFile, tables: TermTables) {
    this.file = file;
    this.outline = file.outline;
    this.locals = new Locals(file.captured("scope").map(rangeOf));
    this.#tables = tables;
  }

  /** What an expression stands for. */
  of(node: Part): Term {
    if (!node || this.#depth > MAX_DEPTH) return UNKNOWN;
    const known = this.#known.get(node.id);
    if (known !== undefined) return known;
    const rule = ruleFor(this.#tables.terms, node.type);
    if (!rule) return LITERAL.test(node.type) ? FOREIGN : UNKNOWN;
    this.#depth++;
    const term = trimmed(rule(node, this));
    this.#depth--;
    this.#known.set(node.id, term);
    return term;
  }

  /** What a variable holds that is given these expressions. */
  held(nodes: readonly Part[]): Term {
    return heldOf(nodes.map((each) => this.of(each)));
  }

  /** A value of a type. */
  value(type: Part): Term {
    const rule = type && ruleFor(this.#tables.values, type.type);
    return rule ? rule(type, this) : instanceOf(this.of(type));
  }

  /** A member of what an expression stands for. */
  member(receiver: Part, name: string): Term {
    return memberOf(this.of(receiver), name, this.variableName(receiver));
  }

  /** The name of the variable that an expression is, if it is one. */
  variableName(node: Part): string | undefined {
    if (!node) return undefined;
    return this.#tables.variableName?.(node) ?? (node.childCount === 0 && this.localAt(node) ? node.text : undefined);
  }

  /** Whether the query has captured a node under a name. */
  isCaptured(capture: string, node: Node): boolean {
    return this.#ids(capture).has(node.id);
  }

  /** The lines of the comment above a node. */
  commentAbove(node: Node): string[] {
    return commentAbove(this.file.text, node.startIndex);
  }

  /** The index of the innermost type that is defined around a node. */
  typeAround(node: Node): number | undefined {
    return this.outline.typeAround(node)?.index;
  }

  /** The local that a name means where it stands. */
  localAt({ text, startIndex }: Node): Reaching | undefined {
    return this.locals.at(text, startIndex);
  }

  /** What a bare name stands for. */
  named(node: Node): Term {
    return this.localAt(node)?.value() ?? (this.#tables.isBuiltIn(node.text) ? FOREIGN : node.text);
  }
}

/** A bare name. */
export const name: TermRule = (node, terms) => terms.named(node);

/** A node that stands for one of its parts. */
export function inner(pick: Pick = 0): TermRule {
  return (node, terms) => terms.of(partOf(node, pick));
}

/** `object.name`; with no object, the bare name, which is then no local. */
export function member(object: Pick, key: Pick): TermRule {
  return (node, terms) => {
    const receiver = partOf(node, object);
    return receiver ? terms.member(receiver, textAt(node, key)) : textAt(node, key);
  };
}

/** The result of calling what a rule gives. */
export function call(callee: TermRule): TermRule {
  return (node, terms) => callOf(callee(node, terms));
}

/** One item of the collection in a part. */
export function item(pick: Pick): TermRule {
  return (node, terms) => itemOf(terms.of(partOf(node, pick)));
}

/** A node that stands for any of some parts, as a conditional does. */
export function either(...picks: Pick[]): TermRule {
  return (node, terms) => eitherOf(picks.map((pick) => terms.of(partOf(node, pick))));
}

/** A value of the type in a part: a cast, `new`, or a type that only wraps another. */
export function typed(pick: Pick): TermRule {
  return (node, terms) => terms.value(partOf(node, pick));
}

/** A collection of the type in a part. */
export function collection(pick: Pick): TermRule {
  return (node, terms) => ["list", terms.value(partOf(node, pick))];
}

/** `this`. */
export const self: TermRule = (node, terms) => {
  const index = terms.typeAround(node);
  return index === undefined ? UNKNOWN : ["instance", ["symbol", index]];
};

/** `super`. */
export const parent: TermRule = (node, terms) => {
  const index = terms.typeAround(node);
  return index === undefined ? UNKNOWN : ["super", index];
};

/** A value of the class that a method was called on, which may be a subclass of the one around it. */
export const receiver: TermRule = (node, terms) => step(self(node, terms), (own) => ["generic", "this", own]);

/** That class itself. */
export const receiverClass: TermRule = (node, terms) => classOf(receiver(node, terms));
