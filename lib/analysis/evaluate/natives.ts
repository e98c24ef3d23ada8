// Builds the functions and objects whose behaviour freshmap knows, from tables.

import { byName } from "../../base/by-name.ts";
import { callValue, callWith } from "./call.ts";
import type { Machine } from "./machine.ts";
import { memberOf } from "./member.ts";
import { type Call, listOf, type Native, nativeFunction, UNKNOWN, type Value } from "./values.ts";

/** A function of a language or of its library. */
export type BuiltIn = (machine: Machine, call: Call) => Value;

/** Gives the function of a name in a table, as a value, or undefined if the table has none. */
export function builtIns(table: Record<string, BuiltIn>): (machine: Machine, name: string) => Native | undefined {
  const functions = byName(table);
  return (machine, name) => {
    const builtIn = functions.get(name);
    return builtIn && nativeFunction((call) => builtIn(machine, call));
  };
}

/** A function that calls a method of its first argument, by the name that the evaluator knows that method under. */
export function methodOfFirst(name: string): BuiltIn {
  return (machine, { args: [receiver, ...rest], site }) =>
    callValue(machine, memberOf(machine, receiver, name), callWith({ site }, ...rest));
}

/** An object whose members are all methods. One that returns nothing returns the object, so that calls can be chained. */
export function chainable(
  called: ((method: string, call: Call) => Value) | ((method: string, call: Call) => void),
): Native {
  const self: Native = { kind: "native", get: (method) => nativeFunction((call) => called(method, call) ?? self) };
  return self;
}

const MAX_COUNT = 50;

/** The whole numbers from the first argument up to the second, or from 0 up to the only one. */
export const range: BuiltIn = (_, { args }) => {
  const [from, to, step = 1] = args.length === 1 ? [0, ...args] : args;
  if (typeof from !== "number" || typeof to !== "number" || step !== 1 || to - from > MAX_COUNT) return UNKNOWN;
  return listOf(Array.from({ length: to - from }, (_, index) => from + index));
};
