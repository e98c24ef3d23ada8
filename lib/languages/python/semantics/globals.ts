// The global names of Python that code uses on its way to a route.

import {
  argumentOf,
  type Call,
  callValue,
  callWith,
  concatenate,
  entriesOf,
  is,
  itemsOf,
  LOST,
  listOf,
  MAX_ITEMS,
  type Machine,
  memberOf,
  nativeFunction,
  operate,
  optionsOf,
  range,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import { ADD, COMBINE, DECORATE, EXTEND } from "../code.ts";
import { decorate } from "./decorators.ts";
import { importByName } from "./modules.ts";
import { getAttribute, hasAttribute, isInstance, makeClass } from "./reflection.ts";
import { addedItems, chained, pathText } from "./standard-library.ts";

function add(machine: Machine, [left, right]: Value[]): Value {
  const hasList = [left, right].flatMap(optionsOf).some((option) => is("list", option));
  if (!hasList || (is("list", left) && is("list", right))) return operate(machine, "+", left, () => right);
  const items = new Set([...addedItems(machine, left), ...addedItems(machine, right)]);
  return { ...listOf([...items].slice(0, MAX_ITEMS)), loose: true };
}

function extend(machine: Machine, call: Call): Value {
  const [left, right] = call.args;
  if (!optionsOf(left).every((option) => is("list", option))) return add(machine, call.args);
  callValue(machine, memberOf(machine, left, "extend"), callWith(call, listOf(addedItems(machine, right))));
  return left;
}

function combine(machine: Machine, { args }: Call): Value {
  const parts = args.flatMap((arg) => (is("list", arg) ? arg.items : [arg]));
  if (parts.some((part) => is("class", part) || is("external", part))) return listOf(parts);
  if (!args.some((arg) => is("table", arg) && arg.rich)) return UNKNOWN;
  const sides = args.map((arg) => entriesOf(machine, arg));
  return { ...tableOf(sides.flatMap(({ entries }) => entries)), open: sides.some(({ open }) => open), rich: true };
}

/** A built-in function, or one that syntax is reduced to. */
export function pythonGlobal(machine: Machine, name: string): Value {
  switch (name) {
    case DECORATE:
      return nativeFunction(({ args }) => decorate(machine, args[0], args[1]));
    case COMBINE:
      return nativeFunction((call) => combine(machine, call));
    case ADD:
      return nativeFunction(({ args }) => add(machine, args));
    case EXTEND:
      return nativeFunction((call) => extend(machine, call));
    case "list":
    case "tuple":
    case "sorted":
    case "set":
      return nativeFunction(({ args }) => listOf(itemsOf(machine, args[0])));
    case "reversed":
      return nativeFunction(({ args }) => listOf(itemsOf(machine, args[0]).toReversed()));
    case "map":
    case "filter":
      return nativeFunction((call) => {
        const [each, items] = call.args;
        const test = each ?? nativeFunction(({ args }) => args[0]);
        const apply = nativeFunction(({ args }) => callValue(machine, test, callWith(call, args[0])));
        return callValue(machine, memberOf(machine, listOf(itemsOf(machine, items)), name), callWith(call, apply));
      });
    case "sum":
      return nativeFunction(({ args: [lists, start] }) =>
        is("list", start) ? chained(machine, [start, ...itemsOf(machine, lists)]) : UNKNOWN,
      );
    case "__import__":
      // Without a `fromlist`, it gives the outermost package.
      return nativeFunction((call) =>
        argumentOf(call, "fromlist", 3) === undefined ? LOST : importByName(machine, call),
      );
    case "enumerate":
      return nativeFunction(({ args }) =>
        listOf(itemsOf(machine, args[0]).map((item, index) => listOf([index, item]))),
      );
    case "range":
      return range;
    case "zip":
      return nativeFunction(({ args }) => {
        const lists = args.slice(0, 8).map((arg) => itemsOf(machine, arg));
        if (lists.some((items) => items.some((item) => is("unknown", item)))) return UNKNOWN;
        const rows = lists[0]?.slice(0, Math.min(...lists.map(({ length }) => length))) ?? [];
        return listOf(rows.map((_, index) => listOf(lists.map((items) => items[index]))));
      });
    case "dict":
      return nativeFunction(({ args, keywords }) => ({
        ...tableOf([...entriesOf(machine, args[0]).entries, ...keywords]),
        rich: true,
      }));
    case "str":
      return nativeFunction(({ args }) => concatenate(args.map(pathText)));
    case "type":
      return nativeFunction((call) => makeClass(machine, call));
    case "getattr":
      return nativeFunction(({ args }) => getAttribute(machine, args));
    case "hasattr":
      return nativeFunction(({ args: [object, key] }) => hasAttribute(machine, object, key) ?? UNKNOWN);
    case "isinstance":
      return nativeFunction((call) => isInstance(call) ?? UNKNOWN);
    default:
      return UNKNOWN;
  }
}
