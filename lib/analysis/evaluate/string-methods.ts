// The methods of strings that code uses to build paths.
import { byName } from "../../base/by-name.ts";
import { callValue, callWith } from "./call.ts";
import { preferring, usualTruth } from "./defaults.ts";
import type { Machine } from "./machine.ts";
import type { Semantics } from "./semantics.ts";
import { concatenate, HOLE, isSettled, MAX_LENGTH, nameOf, notesOf, plain, textOf } from "./text.ts";
import { type Call, flatten, is, listOf, nativeFunction, optionOf, UNKNOWN, type Value } from "./values.ts";

/** Only patterns that repeat single characters, and at most twice, are run: those cannot take long. */
export function patternOf(value: Value): string | RegExp | undefined {
  if (!is("native", value) || !value.pattern) return nameOf(value);
  const { source } = value.pattern;
  const repeats = source.replace(/\\.|\(\?[:=!]/g, "").match(/[*+{?]/g)?.length ?? 0;
  return /\)[*+{]/.test(source) || repeats > 2 ? undefined : value.pattern;
}

function strip(text: string, characters = " \t\n", sides = "lr"): string {
  let [start, end] = [0, text.length];
  while (sides.includes("l") && start < end && characters.includes(text.charAt(start))) start++;
  while (sides.includes("r") && end > start && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function replace(machine: Machine, text: string, call: Call, all: boolean): Value {
  const [from, to] = call.args;
  const [pattern, replacement] = [patternOf(from), nameOf(to)];
  if (pattern !== undefined && is("function", to))
    return text.replace(pattern, (...found) =>
      textOf(callValue(machine, to, callWith(call, ...found.slice(0, 10).filter((each) => typeof each !== "object")))),
    );
  if (pattern === undefined || replacement === undefined) return UNKNOWN;
  return all && typeof pattern === "string"
    ? text.replaceAll(pattern, replacement)
    : text.replace(pattern, replacement);
}

type StringMethod = (text: string, call: Call, semantics: Semantics, machine: Machine) => Value;

const numbers = ({ args }: Call): number[] | undefined =>
  args.every((arg) => typeof arg === "number") ? args : undefined;
const search =
  (find: (text: string, part: string) => boolean | number): StringMethod =>
  (text, { args }) =>
    isSettled(args[0]) ? find(text, args[0]) : UNKNOWN;

const STRING_METHODS = byName<StringMethod>({
  "toLowerCase lower": (text) => text.toLowerCase(),
  "toUpperCase upper": (text) => text.toUpperCase(),
  "toString valueOf": (text) => text,
  "trim strip": (text, { args }) => strip(text, nameOf(args[0])),
  lstrip: (text, { args }) => strip(text, nameOf(args[0]), "l"),
  rstrip: (text, { args }) => strip(text, nameOf(args[0]), "r"),
  "startsWith startswith": search((text, part) => text.startsWith(part)),
  "endsWith endswith": search((text, part) => text.endsWith(part)),
  includes: search((text, part) => text.includes(part)),
  replace: (text, call, { replacesAll }, machine) => replace(machine, text, call, replacesAll === true),
  replaceAll: (text, call, _, machine) => replace(machine, text, call, true),
  concat: (text, { args }) => concatenate([text, ...args]),
  charAt: (text, { args }) => (typeof args[0] === "number" ? text.charAt(args[0]) : UNKNOWN),
  substring: (text, call) => (numbers(call) ? text.substring(numbers(call)?.[0] ?? 0, numbers(call)?.[1]) : UNKNOWN),
  slice: (text, call) => (numbers(call) ? text.slice(...(numbers(call) ?? [])) : UNKNOWN),
  substr: (text, call) => (numbers(call) ? text.slice(numbers(call)?.[0]).slice(0, numbers(call)?.[1]) : UNKNOWN),
  "indexOf find": search((text, part) => text.indexOf(part)),
  "lastIndexOf rfind": search((text, part) => text.lastIndexOf(part)),
  match(text, { args }) {
    const pattern = patternOf(args[0]);
    const found = pattern instanceof RegExp && text.match(pattern);
    return found === false ? UNKNOWN : found ? listOf([...found]) : undefined;
  },
  split(text, { args: [by, most] }, { replacesAll }) {
    const pattern = patternOf(by);
    if (pattern === undefined) return UNKNOWN;
    const parts = text.split(pattern);
    if (typeof most !== "number" || most >= parts.length) return listOf(parts);
    // Python keeps the rest of the text in a last part, and JavaScript drops it.
    return listOf([...parts.slice(0, most), ...(replacesAll ? [parts.slice(most).join(String(pattern))] : [])]);
  },
  rsplit(text, { args: [by, most] }) {
    if (!isSettled(by)) return UNKNOWN;
    const parts = text.split(by);
    const kept = typeof most === "number" ? Math.max(1, parts.length - most) : 1;
    return listOf([parts.slice(0, kept).join(by), ...parts.slice(kept)]);
  },
  join: (text, { args }) => (is("list", args[0]) && !args[0].loose ? concatenate(args[0].items, text) : UNKNOWN),
  format: (text, { args, keywords }) => {
    let next = 0;
    return text.replace(/\{\{|\}\}|\{(\w*)\}/g, (whole, name?: string) =>
      name === undefined
        ? whole.charAt(0)
        : textOf(name === "" ? args[next++] : /^\d/.test(name) ? args[Number(name)] : keywords.get(name)),
    );
  },
  removeprefix: (text, { args: [part] }) =>
    isSettled(part) ? text.slice(text.startsWith(part) ? part.length : 0) : UNKNOWN,
  removesuffix: (text, { args: [part] }) =>
    isSettled(part) ? text.slice(0, text.length - (text.endsWith(part) ? part.length : 0)) : UNKNOWN,
  "%": (text, { args }) => {
    const values = flatten(args[0]);
    return text.replace(/%(?:\((\w+)\))?[sd]/g, (_, key?: string) =>
      textOf(key ? optionOf(args[0], key) : values.shift()),
    );
  },
});

/** A member of a string. `.value` is the string itself, as an enum member's is, and so is a URL's `.href`. */
export function stringMethod(machine: Machine, text: string, key: string): Value {
  if (key === "value" || key === "href") return text;
  if (key === "length" || /^-?\d+$/.test(key)) {
    const part = key === "length" ? plain(text).length : plain(text).at(Number(key));
    if (text === plain(text) && !text.includes(HOLE)) return part;
    return text.includes(HOLE) ? UNKNOWN : preferring(part, [UNKNOWN], notesOf(text));
  }
  const method = STRING_METHODS.get(key);
  if (!method || text.length > MAX_LENGTH) return UNKNOWN;
  return nativeFunction((call) => {
    const result = method(plain(text), call, machine.semanticsOf(call.site.file), machine);
    if (typeof result === "string")
      return text.includes(HOLE) && !result.includes(HOLE) ? HOLE : concatenate([notesOf(text), result]);
    if (text.includes(HOLE)) return UNKNOWN;
    if (is("list", result) && !isSettled(text)) return listOf(result.items.map((part) => notesOf(text) + (part ?? "")));
    if (isSettled(text) || typeof result === "object") return result;
    return typeof result === "boolean"
      ? usualTruth(result, notesOf(text))
      : preferring(result, [UNKNOWN], notesOf(text));
  });
}
