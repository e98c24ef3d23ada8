// Builds the parameters of definitions and the arguments of calls, for every language's extractor.
import type { Arguments, Parameter, Term } from "../../model/symbols.ts";

/** Stands for the keyword of an argument that is spread out of a collection. */
export const SPREAD = "*";

/** A call's arguments, from the keyword of each. One that is given by position has none. */
export function argumentsOf(keywords: readonly (string | undefined)[]): Arguments {
  const named = keywords.flatMap((each) => (each === undefined || each === SPREAD ? [] : each));
  return {
    count: keywords.filter((each) => each === undefined).length,
    ...(named.length > 0 && { keywords: named }),
    ...(keywords.includes(SPREAD) && { spread: true }),
  };
}

/** What an extractor has found out about a parameter. */
interface Traits {
  optional?: unknown;
  variadic?: unknown;
  only?: Parameter["only"] | false;
  value?: Term;
}

/** A parameter, without the fields that say nothing. */
export function parameter(name: string, { optional, variadic, only, value }: Traits = {}): Parameter {
  return {
    name,
    ...(Boolean(optional) && { optional: true }),
    ...(Boolean(variadic) && { variadic: true }),
    ...(only && { only }),
    ...(typeof value === "object" && { value }),
  };
}

/** The parameters, in a language where a default is of no use before a parameter that has none. */
export function withTrailingDefaults(parameters: readonly Parameter[]): Parameter[] {
  const lastRequired = parameters.findLastIndex(({ optional, variadic }) => !optional && !variadic);
  return parameters.map((each, at) => (at < lastRequired ? parameter(each.name, { ...each, optional: false }) : each));
}
