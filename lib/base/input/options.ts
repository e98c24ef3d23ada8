// Strict options for the library: one that is unknown or ill-formed is a usage failure, as a flag would be.
import { Failure, quote } from "../failure.ts";
import type { Flag } from "./flags.ts";

/** What an option takes: what a flag of this type does, one of some words, or a value that the operation checks itself. */
export type OptionType = Flag["type"] | readonly string[] | "any";

/** The type of each of an operation's options. */
export type OptionTypes<Options> = Readonly<Record<keyof Options, OptionType>>;

function expectation(type: OptionType, value: unknown): string | false {
  switch (type) {
    case "any":
      return false;
    case "boolean":
      return typeof value !== "boolean" && "true or false";
    case "string":
      return typeof value !== "string" && "a string";
    case "list":
      return !(Array.isArray(value) && value.every((each) => typeof each === "string")) && "an array of strings";
    case "integer":
      return !(Number.isSafeInteger(value) && Number(value) >= 0) && "a whole number";
    case "number":
      return !(typeof value === "number" && value >= 0) && "a number";
    default:
      return !type.some((word) => word === value) && `one of ${type.join(", ")}`;
  }
}

/** Fails unless every option is one of the operation's, with a value of its type. Undefined and null count as not given. */
export function checkOptions(operation: string, options: unknown, types: Readonly<Record<string, OptionType>>): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new Failure("usage", `${operation}() takes an object of options.`);
  }
  for (const [name, value] of Object.entries(options)) {
    const type = Object.hasOwn(types, name) ? types[name] : undefined;
    if (type === undefined) {
      const known = Object.keys(types).sort().join(", ");
      throw new Failure("usage", `${operation}() has no option ${quote(name)}. It takes ${known}.`, { option: name });
    }
    const expected = value !== undefined && value !== null && expectation(type, value);
    if (expected)
      throw new Failure("usage", `The option ${name} of ${operation}() takes ${expected}.`, { option: name });
  }
}
