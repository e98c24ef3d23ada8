// Reduces expressions and types to terms, by a language's tables. A local is replaced by its type or its first value.
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { memberOf } from "../../extract/terms.ts";
import type { Node } from "../grammar.ts";
import { ruleFor } from "../lower.ts";
import { type Part, type Pick, partOf, textAt } from "../nodes.ts";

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
}

/** A variable or a parameter, and the part of the text in which it is seen. */
export interface Local {
  start: number;
  end: number;
  /** Where an assignment declares it: the end of the branch in which it surely has this value. */
  sureUntil?: number | undefined;
  value(): Term;
}

const LITERAL =
  /literal$|^(?:true|false|nil|null|string|integer|float)$|^(?:integral|floating_point|boolean|void|primitive|predefined)_type$/;
const MAX_DEPTH = 24;
const MAX_ASSIGNMENTS = 4;

function depthOf(term: Term): number {
  let depth = 0;
  for (let inner: unknown = term; Array.isArray(inner); inner = inner[1]) depth++;
  return depth;
}

/** The terms of one file. */
export class Terms {
  /** The locals of each name, in source order. */
  readonly locals = new Map<string, Local[]>();
  /** The index of the innermost type that is defined around a node. */
  typeAround: (node: Node) => number | undefined = () => undefined;
  private readonly tables: TermTables;
  private readonly known = new Map<number, Term>();
  private depth = 0;

  constructor(tables: TermTables) {
    this.tables = tables;
  }

  /** What an expression stands for. */
  of(node: Part): Term {
    if (!node || this.depth > 4 * MAX_DEPTH) return UNKNOWN;
    const known = this.known.get(node.id);
    if (known !== undefined) return known;
    const rule = ruleFor(this.tables.terms, node.type);
    if (!rule) return LITERAL.test(node.type) ? FOREIGN : UNKNOWN;
    this.depth++;
    const term = rule(node, this);
    this.depth--;
    this.known.set(node.id, term);
    return term;
  }

  /** A value of a type. */
  value(type: Part): Term {
    const rule = type && ruleFor(this.tables.values, type.type);
    return rule ? rule(type, this) : step(this.of(type), (term) => ["instance", term]);
  }

  /** The local that a name means where it stands. */
  localAt({ text, startIndex }: Node): Local | undefined {
    const all = this.locals.get(text) ?? [];
    const isSeen = ({ start, end }: Local): boolean => start <= startIndex && startIndex < end;
    const last = all.findLast(isSeen);
    if (last?.sureUntil === undefined) return last;
    const value = (): Term => {
      const before = all.filter(isSeen);
      const sure = before.findLastIndex(({ sureUntil = Infinity }) => startIndex < sureUntil);
      const options = before.slice(Math.max(sure, 0));
      const held = options.length > MAX_ASSIGNMENTS ? UNKNOWN : anyOf(options.map((each) => each.value()));
      // It may start as null, and be given its value later, in a loop or a block.
      return held === FOREIGN && all.some(({ start }) => last.start < start && start < last.end) ? UNKNOWN : held;
    };
    return { ...last, value };
  }

  /** What a bare name stands for. */
  named(node: Node): Term {
    return this.localAt(node)?.value() ?? (this.tables.isBuiltIn(node.text) ? FOREIGN : node.text);
  }
}

/** A term made from another. What is unknown or foreign stays so, and a very long chain becomes unknown. */
export function step(from: Term, make: (from: Term) => Term): Term {
  if (from === UNKNOWN || from === FOREIGN) return from;
  return depthOf(from) > MAX_DEPTH ? UNKNOWN : make(from);
}

/** Any of some terms. A foreign one, such as null, says nothing beside another. Nested options are left unknown. */
export function anyOf(terms: readonly Term[]): Term {
  const options = [...new Set(terms)].filter((each) => each !== FOREIGN);
  if (options.length <= 1) return options[0] ?? FOREIGN;
  return ["either", options.map((each) => (JSON.stringify(each).includes('["either"') ? UNKNOWN : each))];
}

/** One value of a collection. A library's may hold the project's values. */
export function itemOf(list: Term): Term {
  return list === FOREIGN ? UNKNOWN : step(list, (each) => ["item", each]);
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
    return receiver ? memberOf(terms.of(receiver), textAt(node, key)) : textAt(node, key);
  };
}

/** The result of calling what a rule gives. */
export function call(callee: TermRule): TermRule {
  return (node, terms) => step(callee(node, terms), (term) => ["call", term]);
}

/** One item of the collection in a part. */
export function item(pick: Pick): TermRule {
  return (node, terms) => itemOf(terms.of(partOf(node, pick)));
}

/** A node that stands for any of some parts, as a conditional does. */
export function either(...picks: Pick[]): TermRule {
  return (node, terms) => anyOf(picks.map((pick) => terms.of(partOf(node, pick))));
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
