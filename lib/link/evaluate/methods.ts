// The methods of strings, lists and dictionaries that code uses to build paths and to loop over tables of routes.
import { callValue, callWith } from "./call.ts";
import { inDoubt, type Machine } from "./machine.ts";
import { itemsOf } from "./member.ts";
import { concatenate, HOLE, isSettled, nameOf, notesOf, plain, textOf, truthOf } from "./text.ts";
import {
  type Call,
  either,
  flatten,
  is,
  type List,
  listOf,
  nativeFunction,
  type Table,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_ITEMS = 10_000;

/** Only patterns that repeat single characters, and at most twice, are run: those cannot take long. */
export function patternOf(value: Value): string | RegExp | undefined {
  if (!is("native", value) || !value.pattern) return nameOf(value);
  const { source } = value.pattern;
  return /\)[*+{]/.test(source) || (source.match(/[*+{?]/g)?.length ?? 0) > 2 ? undefined : value.pattern;
}

function strip(text: string, characters = " \t\n", sides = "lr"): string {
  let [start, end] = [0, text.length];
  while (sides.includes("l") && start < end && characters.includes(text.charAt(start))) start++;
  while (sides.includes("r") && end > start && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function replace(text: string, [from, to]: Value[], all: boolean): Value {
  const [pattern, replacement] = [patternOf(from), nameOf(to)];
  if (pattern === undefined || replacement === undefined) return UNKNOWN;
  return all && typeof pattern === "string"
    ? text.replaceAll(pattern, replacement)
    : text.replace(pattern, replacement);
}

type StringMethod = (text: string, call: Call) => Value;

const numbers = ({ args }: Call): number[] | undefined =>
  args.every((arg) => typeof arg === "number") ? args : undefined;
const search =
  (find: (text: string, part: string) => boolean): StringMethod =>
  (text, { args }) =>
    isSettled(args[0]) ? find(text, args[0]) : UNKNOWN;

const STRING_METHODS = new Map<string, StringMethod>(
  Object.entries({
    "toLowerCase lower": (text) => text.toLowerCase(),
    "toUpperCase upper": (text) => text.toUpperCase(),
    "toString valueOf": (text) => text,
    "trim strip": (text, { args }) => strip(text, nameOf(args[0])),
    lstrip: (text, { args }) => strip(text, nameOf(args[0]), "l"),
    rstrip: (text, { args }) => strip(text, nameOf(args[0]), "r"),
    "startsWith startswith": search((text, part) => text.startsWith(part)),
    "endsWith endswith": search((text, part) => text.endsWith(part)),
    includes: search((text, part) => text.includes(part)),
    replace: (text, { args, site }) => replace(text, args, site.file.endsWith(".py")),
    replaceAll: (text, { args }) => replace(text, args, true),
    concat: (text, { args }) => concatenate([text, ...args]),
    charAt: (text, { args }) => (typeof args[0] === "number" ? text.charAt(args[0]) : UNKNOWN),
    substring: (text, call) => (numbers(call) ? text.substring(numbers(call)?.[0] ?? 0, numbers(call)?.[1]) : UNKNOWN),
    slice: (text, call) => (numbers(call) ? text.slice(...(numbers(call) ?? [])) : UNKNOWN),
    split: (text, { args }) => (isSettled(args[0]) ? listOf(text.split(args[0])) : UNKNOWN),
    join: (text, { args }) => (is("list", args[0]) ? concatenate(args[0].items, text) : UNKNOWN),
    format: (text, { args, keywords }) => {
      let next = 0;
      return text.replace(/\{\{|\}\}|\{(\w*)\}/g, (whole, name?: string) =>
        name === undefined
          ? whole.charAt(0)
          : textOf(name === "" ? args[next++] : /^\d/.test(name) ? args[Number(name)] : keywords.get(name)),
      );
    },
    "%": (text, { args }) => {
      const values = flatten(args[0]);
      return text.replace(/%(?:\(\w+\))?[sd]/g, () => textOf(values.shift()));
    },
  } satisfies Record<string, StringMethod>).flatMap(([names, method]) =>
    names.split(" ").map((name) => [name, method] as const),
  ),
);

/** A member of a string. `.value` is the string itself, which is what a member of a Python enum gives. */
export function stringMethod(text: string, key: string): Value {
  if (key === "value") return text;
  if (key === "length") return isSettled(text) ? text.length : UNKNOWN;
  const method = STRING_METHODS.get(key);
  if (!method) return UNKNOWN;
  return nativeFunction((call) => {
    const result = method(plain(text), call);
    if (typeof result === "string")
      return text.includes(HOLE) && !result.includes(HOLE) ? HOLE : concatenate([notesOf(text), result]);
    return text.includes(HOLE) || (typeof result === "boolean" && !isSettled(text)) ? UNKNOWN : result;
  });
}

/** A member of an array or a list. */
export function listMethod(machine: Machine, list: List, key: string): Value {
  const { items } = list;
  const each = (call: Call, item: Value, index: number): Value => {
    const run = (): Value => callValue(machine, call.args[0], callWith(call, item, index));
    return is("unknown", item) ? inDoubt(machine, run) : run();
  };
  const grow = (more: Value[]): Value => {
    items.push(...more.slice(0, Math.max(0, MAX_ITEMS - items.length)));
    return undefined;
  };
  switch (key) {
    case "length":
      return items.includes(UNKNOWN) ? UNKNOWN : items.length;
    case "forEach":
    case "map":
      return nativeFunction((call) => listOf([...items].map((item, index) => each(call, item, index))));
    case "flatMap":
      return nativeFunction((call) =>
        listOf(flatten(listOf([...items].map((item, index) => each(call, item, index))))),
      );
    case "filter":
      return nativeFunction((call) =>
        listOf([...items].filter((item, index) => truthOf(each(call, item, index)) !== false)),
      );
    case "find":
      return nativeFunction((call) =>
        either([...items].filter((item, index) => truthOf(each(call, item, index)) !== false)),
      );
    case "reduce":
      return nativeFunction((call) =>
        [...items].reduce((sum, item) => callValue(machine, call.args[0], callWith(call, sum, item)), call.args[1]),
      );
    case "includes":
      return nativeFunction(({ args: [wanted] }) =>
        isSettled(wanted) && items.every(isSettled) ? items.includes(wanted) : UNKNOWN,
      );
    case "push":
    case "append":
    case "unshift":
    case "add":
      return nativeFunction(({ args }) => grow(args));
    case "extend":
      return nativeFunction(({ args }) => grow(itemsOf(machine, args[0])));
    case "concat":
      return nativeFunction(({ args }) =>
        listOf([...items, ...args.flatMap((arg) => (is("list", arg) ? arg.items : [arg]))].slice(0, MAX_ITEMS)),
      );
    case "join":
      return nativeFunction(({ args }) => concatenate(items, args[0] === undefined ? "," : textOf(args[0])));
    case "keys":
      return nativeFunction(() => listOf([...items.keys()]));
    case "entries":
      return nativeFunction(() => listOf(items.map((item, index) => listOf([index, item]))));
    case "flat":
      return nativeFunction(() => listOf(flatten(list)));
    case "sort":
    case "reverse":
    case "values":
      return nativeFunction(() => list);
    default:
      return UNKNOWN;
  }
}

/** A method of a Python dictionary, or undefined. In JavaScript these names are missing fields. */
export function tableMethod(table: Table, key: string): Value {
  if (!table.python) return undefined;
  const rest = table.open ? [UNKNOWN] : [];
  if (key === "items")
    return nativeFunction(() => listOf([...[...table.fields].map((entry) => listOf(entry)), ...rest]));
  if (key === "values") return nativeFunction(() => listOf([...table.fields.values(), ...rest]));
  if (key === "keys") return nativeFunction(() => listOf([...table.fields.keys(), ...rest]));
  if (key === "update") {
    return nativeFunction(({ args, keywords }) => {
      for (const [name, value] of is("table", args[0]) ? args[0].fields : keywords) table.fields.set(name, value);
      return undefined;
    });
  }
  if (key !== "get" && key !== "pop") return undefined;
  return nativeFunction(({ args: [name, fallback] }) =>
    isSettled(name) ? (table.fields.get(name) ?? rest[0] ?? fallback) : UNKNOWN,
  );
}
