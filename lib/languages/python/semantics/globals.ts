// The global names of Python that code uses on its way to a route.

import type { BuiltIn, Call, Machine, Value } from "../../../analysis/index.ts";
import {
  argumentOf,
  builtIns,
  callValue,
  callWith,
  concatenate,
  entriesOf,
  is,
  itemsOf,
  LOST,
  listOf,
  MAX_ITEMS,
  memberOf,
  methodOfFirst,
  nativeFunction,
  operate,
  optionsOf,
  range,
  tableOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { ADD, COMBINE, DECORATE, EXTEND } from "../code.ts";
import { decorate } from "./decorators.ts";
import { importByName } from "./modules.ts";
import { getAttribute, hasAttribute, isInstance, makeClass } from "./reflection.ts";
import { addedItems, chained, pathText } from "./standard-library.ts";

function add(machine: Machine, { args: [left, right] }: Call): Value {
  const hasList = [left, right].flatMap(optionsOf).some((option) => is("list", option));
  if (!hasList || (is("list", left) && is("list", right))) return operate(machine, "+", left, () => right);
  const items = new Set([...addedItems(machine, left), ...addedItems(machine, right)]);
  return { ...listOf([...items].slice(0, MAX_ITEMS)), loose: true };
}

function extend(machine: Machine, call: Call): Value {
  const [left, right] = call.args;
  if (!optionsOf(left).every((option) => is("list", option))) return add(machine, call);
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

/** `map` or `filter`, which the evaluator knows as methods of a list. */
function eachItem(method: string): BuiltIn {
  return (machine, call) => {
    const [each, items] = call.args;
    const apply = nativeFunction(({ args }) =>
      each === undefined ? args[0] : callValue(machine, each, callWith(call, args[0])),
    );
    return methodOfFirst(method)(machine, callWith(call, listOf(itemsOf(machine, items)), apply));
  };
}

/** A built-in function, or one that syntax is reduced to. */
export const builtInNamed = builtIns({
  [DECORATE]: (machine, { args }) => decorate(machine, args[0], args[1]),
  [COMBINE]: combine,
  [ADD]: add,
  [EXTEND]: extend,
  "list tuple sorted set": (machine, { args }) => listOf(itemsOf(machine, args[0])),
  reversed: (machine, { args }) => listOf(itemsOf(machine, args[0]).toReversed()),
  map: eachItem("map"),
  filter: eachItem("filter"),
  sum: (machine, { args: [lists, start] }) =>
    is("list", start) ? chained(machine, [start, ...itemsOf(machine, lists)]) : UNKNOWN,
  // Without a `fromlist`, it gives the outermost package.
  __import__: (machine, call) => (argumentOf(call, "fromlist", 3) === undefined ? LOST : importByName(machine, call)),
  enumerate: (machine, { args }) => listOf(itemsOf(machine, args[0]).map((item, index) => listOf([index, item]))),
  range,
  zip(machine, { args }) {
    const lists = args.slice(0, 8).map((arg) => itemsOf(machine, arg));
    if (lists.some((items) => items.some((item) => is("unknown", item)))) return UNKNOWN;
    const rows = lists[0]?.slice(0, Math.min(...lists.map(({ length }) => length))) ?? [];
    return listOf(rows.map((_, index) => listOf(lists.map((items) => items[index]))));
  },
  dict: (machine, { args, keywords }) => ({
    ...tableOf([...entriesOf(machine, args[0]).entries, ...keywords]),
    rich: true,
  }),
  str: (_, { args }) => concatenate(args.map(pathText)),
  type: makeClass,
  getattr: (machine, { args }) => getAttribute(machine, args),
  hasattr: (machine, { args: [object, key] }) => hasAttribute(machine, object, key) ?? UNKNOWN,
  isinstance: (_, call) => isInstance(call) ?? UNKNOWN,
});
