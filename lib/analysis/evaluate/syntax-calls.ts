// JavaScript syntax that extraction reduces to calls of functions whose names start with `%`.
import type { Machine } from "./machine.ts";
import { assumed, nameOf, replaceable } from "./text.ts";
import { is, listOf, nativeFunction, UNKNOWN, type Value } from "./values.ts";

const MAX_COUNT = 50;

/** The whole numbers from the first argument up to the second, or from 0 up to the only one. */
export const range = nativeFunction(({ args }) => {
  const [from, to, step = 1] = args.length === 1 ? [0, ...args] : args;
  if (typeof from !== "number" || typeof to !== "number" || step !== 1 || to - from > MAX_COUNT) return UNKNOWN;
  return listOf(Array.from({ length: to - from }, (_, index) => from + index));
});

function typeOf(value: Value): Value {
  if (is("unknown", value) && value.env !== undefined) return assumed("undefined", value.env);
  if (typeof value !== "object") return value === undefined ? UNKNOWN : typeof value;
  if (is("function", value) || is("class", value)) return "function";
  return is("list", value) || (is("table", value) && !value.host) ? "object" : UNKNOWN;
}

/** The function of this name; unknown if there is none. */
export function syntaxNamed(machine: Machine, name: string): Value {
  switch (name) {
    case "%range":
      return range;
    case "%replaceable":
      return nativeFunction(({ args }) => replaceable(args[0]));
    case "%placed":
      return nativeFunction((call) => (is("table", call.args[0]) ? { ...call.args[0], placed: call } : UNKNOWN));
    case "%typeof":
      return nativeFunction(({ args }) => typeOf(args[0]));
    case "%delete":
      return nativeFunction(
        ({ args: [object, key] }) =>
          is("table", object) &&
          machine.unknownConditions <= object.unknownConditions &&
          object.fields.delete(nameOf(key) ?? ""),
      );
    case "%rest":
      return nativeFunction(({ args: [object, ...taken] }) => {
        if (!is("table", object)) return object;
        return { ...object, fields: new Map([...object.fields].filter(([key]) => !taken.includes(key))) };
      });
    default:
      return UNKNOWN;
  }
}
