// Builds terms, and simplifies those that one file already settles.
import { FOREIGN, type Gives, type Term, UNKNOWN } from "../../model/symbols.ts";

/** A local's term is copied to each of its uses, so without a bound a chain of locals could double at every step. */
const MAX_SIZE = 160;
const MAX_OPTIONS = 8;

/** A term that is worked out when it is needed. */
export type Later = () => Term;

/** Whether a term is of a kind. */
export function isTerm<Kind extends Extract<Term, unknown[]>[0]>(
  kind: Kind,
  term: Term | undefined,
): term is Extract<Term, [Kind, ...unknown[]]> {
  return typeof term === "object" && term[0] === kind;
}

/** Works a term out once. A term that depends on itself is unknown there. */
export function once(later: Later): Later {
  let term: Term | undefined;
  return () => {
    if (term === undefined) {
      term = UNKNOWN;
      term = later();
    }
    return term;
  };
}

/** What is left of a budget after a term's parts are counted. */
function remaining(part: unknown, budget: number): number {
  let left = budget - 1;
  if (Array.isArray(part)) for (let at = 0; at < part.length && left > 0; at++) left = remaining(part[at], left);
  return left;
}

/** The term, or `UNKNOWN` if it is too large to copy. */
export function bounded(term: Term, size = MAX_SIZE): Term {
  return remaining(term, size) > 0 ? term : UNKNOWN;
}

/** The distinct options among some terms, without `FOREIGN`. */
function optionsOf(terms: readonly Term[]): Term[] {
  const flat = terms.flatMap((term) => (isTerm("either", term) ? term[1] : [term]));
  return [...new Map(flat.filter((term) => term !== FOREIGN).map((term) => [JSON.stringify(term), term])).values()];
}

/** Any of these terms. `FOREIGN` counts only if there is nothing else, since it is usually a null. */
export function eitherOf(terms: readonly Term[]): Term {
  if (terms.length <= 1) return terms[0] ?? UNKNOWN;
  const options = optionsOf(terms);
  if (options.length > MAX_OPTIONS) return ["either", [...options.slice(0, MAX_OPTIONS), UNKNOWN]];
  return options.length > 1 ? ["either", options] : (options[0] ?? FOREIGN);
}

/** A member of a term. That of an unknown value is kept, as a possible use. */
export function memberOf(term: Term, name: string, variable?: string): Term {
  if (term === FOREIGN) return FOREIGN;
  if (variable && !isTerm("instance", term) && !isTerm("object", term)) return ["get", term, name, variable];
  if (typeof term !== "object" || term[0] !== "object") return ["get", term, name];
  const member = term[1].findLast(([key]) => key === name);
  // The other members of a literal need not be copied.
  return member ? ["get", ["object", [member]], name] : ["get", term[2] ? ["object", [], term[2]] : UNKNOWN, name];
}

/** One value of a collection. */
export function itemOf(term: Term): Term {
  if (typeof term === "number") return UNKNOWN;
  return typeof term === "object" && term[0] === "list" ? term[1] : ["item", term];
}

/** A term made from another. What is unknown or foreign stays so. */
export function step(from: Term, make: (from: Term) => Term): Term {
  return typeof from === "number" ? from : make(from);
}

/** A value of a type. */
export function instanceOf(type: Term, typeArguments: readonly Term[] = []): Term {
  return step(type, () => (typeArguments.length > 0 ? ["instance", type, [...typeArguments]] : ["instance", type]));
}

/** The member at the end of some names. */
export function memberAt(start: Term, names: readonly string[]): Term {
  return names.reduce((holder, name) => memberOf(holder, name), start);
}

/** The result of a library's method for collections and models, which is called as `method`. */
export function queryOf(method: Term, gives: Gives): Term {
  return step(method, () => ["query", method, gives]);
}

/** What a variable holds, by all that is assigned to it. One that is only given null gets its value elsewhere. */
export function heldOf(assigned: readonly Term[]): Term {
  const held = bounded(eitherOf(assigned), 4 * MAX_SIZE);
  return held === FOREIGN ? UNKNOWN : held;
}

/** A term that is too large to copy keeps only the name of the member that it takes or calls. */
export function trimmed(term: Term): Term {
  if (bounded(term) !== UNKNOWN) return term;
  if (isTerm("get", term)) return memberOf(UNKNOWN, term[2], term[3]);
  if (isTerm("convention", term)) return trimmed(term[2] ?? UNKNOWN);
  return isTerm("call", term) || isTerm("query", term) ? step(trimmed(term[1]), (callee) => ["call", callee]) : UNKNOWN;
}

/** What calling a term gives. */
export function callOf(callee: Term): Term {
  return step(callee, () => ["call", callee]);
}

/** The class of a value. */
export function classOf(value: Term): Term {
  return step(value, () => ["class", value]);
}

/** The definition that a whole name means, by its namespace and the names within that. */
export function declaredAt(namespace: string, names: readonly string[]): Term {
  return memberAt(["namespace", namespace], names);
}
