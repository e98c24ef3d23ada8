// Python's scopes, and what a name means at a place in one.

import { optionsOf } from "../../../analysis/extract/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import type { PyNode, PySource } from "../syntax.ts";

/** One place where a name gets a value. */
export interface Assignment {
  /** The offset from which it holds, and the block that it is in. */
  from: number;
  block: PyNode;
  /** It gives a type, which holds for the other assignments too. */
  declared?: boolean;
  /** It is a definition or an import, and so naming it is a use of a symbol. */
  names?: boolean;
  term(): Term;
}

/** A module, a class body, a function or a comprehension. */
export interface Scope {
  source: PySource;
  /** Reads an annotation that is written as a string. */
  parse(text: string): PySource;
  kind: "module" | "class" | "function";
  outer?: Scope;
  names: Map<string, Assignment[]>;
  /** The names that `global` or `nonlocal` leave to a scope around it. */
  lifted?: Set<string>;
  /** The type variables that it declares, and their bounds. */
  generics: Map<string, PyNode | undefined>;
  /** The index of the innermost definition, and of the class whose body or method this is. */
  definition?: number | undefined;
  owner?: number | undefined;
  /** The name of the instance, in a method. */
  self?: string | undefined;
}

const BUILTINS = new Set(
  `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr dict
  dir divmod enumerate eval exec filter float format frozenset getattr globals hasattr hash hex id input int isinstance
  issubclass iter len list locals map max memoryview min next object oct open ord pow print property range repr reversed
  round set setattr slice sorted staticmethod str sum super tuple type vars zip NotImplemented Ellipsis`.split(/\s+/),
);
const BUILTIN_PATTERN = /^__\w+__$|(?:Error|Exception|Warning|Interrupt|Exit|Iteration)$/;
const MAX_TERM_LENGTH = 1200;

/** A scope inside another. */
export function innerScope(outer: Scope, kind: Scope["kind"], more: Partial<Scope> = {}): Scope {
  const { source, parse, definition, owner, self } = outer;
  return { source, parse, definition, owner, self, kind, outer, names: new Map(), generics: new Map(), ...more };
}

/** Any of these terms. What is foreign, as `None` is, counts only if all are. */
export function eitherOf(terms: readonly Term[]): Term {
  const options = optionsOf(terms);
  return options.length > 1 ? ["either", options] : (options[0] ?? FOREIGN);
}

/** A term that is worked out once. One that needs itself, or grows too large to store, is unknown. */
export function once(work: () => Term): () => Term {
  let term: Term | undefined;
  return () => {
    if (term !== undefined) return term;
    term = UNKNOWN;
    const result = work();
    if (JSON.stringify(result).length <= MAX_TERM_LENGTH) term = result;
    return term;
  };
}

/** Adds an assignment to a name. */
export function assign(scope: Scope, name: string, assignment: Assignment): void {
  const all = scope.names.get(name) ?? [];
  all.push({ ...assignment, term: once(assignment.term) });
  scope.names.set(name, all);
}

/** The assignments that can reach an offset: back to the nearest one that always comes before it. */
function reaching(all: readonly Assignment[], at: number): readonly Assignment[] {
  const earlier = all.filter(({ from }) => from <= at);
  const nearest = earlier.findLastIndex(({ block }) => block.from <= at && at <= block.to);
  return earlier.slice(Math.max(nearest, 0));
}

/** What a name means at an offset. `names` is whether it stands for a symbol, rather than for a local value. */
export function lookUp(start: Scope, name: string, at: number): { term: Term; names: boolean } {
  let opens = false;
  for (let scope: Scope | undefined = start; scope; scope = scope.outer) {
    opens ||= scope.names.has("*");
    // Methods do not see the names of their class.
    const all = scope.kind === "class" && scope !== start ? undefined : scope.names.get(name);
    const reached = all && scope === start ? reaching(all, at) : all;
    if (!all || !reached || (reached.length === 0 && scope.kind === "class")) continue;
    const candidates = reached.length > 0 ? reached : all;
    const declared = all.find((each) => each.declared);
    const chosen = declared && declared.term() !== UNKNOWN ? [declared] : candidates;
    return { term: eitherOf(chosen.map(({ term }) => term())), names: chosen.some(({ names }) => names) };
  }
  const isBuiltIn = BUILTINS.has(name) || (!opens && BUILTIN_PATTERN.test(name));
  return { term: isBuiltIn ? FOREIGN : name, names: !isBuiltIn };
}
