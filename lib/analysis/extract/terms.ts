// Builds terms, and simplifies those that one file already settles.
import { FOREIGN, type Term, UNKNOWN } from "../../model/symbols.ts";

/** A local's term is copied to each of its uses, so without a bound a chain of locals could double at every step. */
const MAX_SIZE = 160;
const MAX_OPTIONS = 8;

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
export function optionsOf(terms: readonly Term[]): Term[] {
  const flat = terms.flatMap((term) => (typeof term === "object" && term[0] === "either" ? term[1] : [term]));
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
export function memberOf(term: Term, name: string): Term {
  if (term === FOREIGN) return FOREIGN;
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
