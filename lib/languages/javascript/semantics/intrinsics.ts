// The functions that JavaScript's syntax is lowered to. Their names start with `%`.
import type { Value } from "../../../analysis/index.ts";
import {
  assumed,
  builtIns,
  concatenate,
  HOLE,
  is,
  nameOf,
  range,
  replaceable,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { makeSchema } from "./settings.ts";

/** Stands for the scheme and the host of a web address, which are not stored. */
export const ORIGIN = `${HOLE}:${HOLE}`;

function typeOf(value: Value): Value {
  if (is("unknown", value) && value.env !== undefined) return assumed("undefined", value.env);
  if (typeof value !== "object") return value === undefined ? UNKNOWN : typeof value;
  if (is("function", value) || is("class", value)) return "function";
  return is("list", value) || (is("table", value) && !value.host) ? "object" : UNKNOWN;
}

/** The function of a name, if there is one. */
export const intrinsicNamed = builtIns({
  "%range": range,
  "%schema": makeSchema,
  "%address": (_, { args }) => concatenate([ORIGIN, ...args]),
  "%replaceable": (_, { args }) => replaceable(args[0]),
  "%placed": (_, call) => (is("table", call.args[0]) ? { ...call.args[0], placed: call } : UNKNOWN),
  "%typeof": (_, { args }) => typeOf(args[0]),
  "%delete": ({ unknownConditions }, { args: [object, key] }) =>
    is("table", object) && unknownConditions <= object.unknownConditions && object.fields.delete(nameOf(key) ?? ""),
  "%rest": (_, { args: [object, ...taken] }) =>
    is("table", object)
      ? { ...object, fields: new Map([...object.fields].filter(([key]) => !taken.includes(key))) }
      : object,
});
