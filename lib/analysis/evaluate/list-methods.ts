// The methods of arrays and lists that code uses to build paths and to loop over tables of routes.
import { byName } from "../../base/by-name.ts";
import { callValue, callWith } from "./call.ts";
import { defaultBranchOf, optionalText } from "./defaults.ts";
import { conditionally, type Machine } from "./machine.ts";
import { itemsOf, loopItems } from "./member.ts";
import { contains } from "./operators.ts";
import { concatenate, HOLE, isSettled, plain, textOf, truthOf } from "./text.ts";
import type { Call, List, Value } from "./values.ts";
import { either, flatten, is, listOf, MAX_ITEMS, nativeFunction, standsForMany, UNKNOWN } from "./values.ts";

type ListMethod = (machine: Machine, list: List, call: Call) => Value;

/** Whether each item's place is known. An unknown item may stand for any number of them. */
function isExact({ items, loose }: List): boolean {
  return !loose && !items.some(standsForMany);
}

function derived({ loose }: List, items: Value[]): List {
  return { ...listOf(items.slice(0, MAX_ITEMS)), ...(loose && { loose }) };
}

/** What the call's function returns for each item. */
function results(machine: Machine, items: readonly Value[], call: Call): Value[] {
  return [...items].map((item, index) => {
    const run = (): Value => callValue(machine, call.args[0], callWith(call, item, index));
    return is("unknown", item) ? conditionally(machine, run) : run();
  });
}

/** Whether a change to the list certainly happens. If it does not, the list is loose from then on. */
function isCertain(machine: Machine, list: List): boolean {
  if (machine.unknownConditions > (list.unknownConditions ?? 0)) list.loose = true;
  return !list.loose;
}

function insert(machine: Machine, list: List, at: number, more: readonly Value[]): Value {
  isCertain(machine, list);
  list.items.splice(at, 0, ...more.slice(0, Math.max(0, MAX_ITEMS - list.items.length)));
  return UNKNOWN;
}

function remove(machine: Machine, list: List, at: Value): Value {
  if (typeof at !== "number" || !isExact(list)) list.loose = true;
  return isCertain(machine, list) ? list.items.splice(Number(at), 1)[0] : UNKNOWN;
}

/** The item at an index, which counts from the end if it is negative. */
function itemAt(list: List, index: number): Value {
  if (list.loose) return either([...list.items, UNKNOWN]);
  return isExact(list) ? list.items.at(index) : index < 0 ? UNKNOWN : (list.items[index] ?? UNKNOWN);
}

/** A part of a path that is empty by default adds no slash: such lists are filtered before they are joined. */
function joinItems(items: readonly Value[], separator: string): string {
  const unset = items.filter(
    (item) => separator === "/" && typeof item === "string" && item !== "" && plain(item) === "",
  );
  return (
    unset.join("") +
    concatenate(
      items.filter((item) => !unset.includes(item)),
      separator,
    )
  );
}

const LIST_METHODS = byName<ListMethod>({
  forEach: (machine, list, call) => void results(machine, loopItems(machine, list), call),
  map: (machine, list, call) => derived(list, results(machine, list.items, call)),
  flatMap: (machine, list, call) => derived(list, flatten(listOf(results(machine, list.items, call)))),
  filter(machine, list, call) {
    const verdicts = results(machine, list.items, call);
    const truths = verdicts.map(truthOf);
    // A string that rests on a default is kept with that default, and says so itself.
    const unsure = list.items.some((item, index) => truths[index] === undefined && isSettled(item));
    const kept = list.items.flatMap((item, index) => {
      if (truths[index] === false) return [];
      return [defaultBranchOf(verdicts[index])?.taken === false ? optionalText(item) : item];
    });
    return { ...derived(list, kept), ...(unsure && { loose: true }) };
  },
  find(machine, list, call) {
    const truths = results(machine, list.items, call).map(truthOf);
    const end = list.loose || !truths.includes(true) ? undefined : truths.indexOf(true) + 1;
    return either(list.items.slice(0, end).filter((_, index) => truths[index] !== false));
  },
  reduce(machine, { items }, call) {
    const [first, ...rest] = [...call.args.slice(1, 2), ...items];
    return rest.reduce((sum, item) => callValue(machine, call.args[0], callWith(call, sum, item)), first);
  },
  includes: (_, list, { args }) => contains(list, args[0]),
  "push append add": (machine, list, { args }) => insert(machine, list, list.items.length, args),
  unshift: (machine, list, { args }) => insert(machine, list, 0, args),
  insert: (machine, list, { args: [at, item] }) => insert(machine, list, typeof at === "number" ? at : 0, [item]),
  extend: (machine, list, { args }) => insert(machine, list, list.items.length, itemsOf(machine, args[0])),
  pop: (machine, list, { args }) => remove(machine, list, args[0] ?? -1),
  shift: (machine, list) => remove(machine, list, 0),
  remove: (machine, list, { args }) =>
    remove(machine, list, list.items.includes(args[0]) && list.items.indexOf(args[0])),
  splice(machine, list, { args }) {
    list.loose = true;
    return insert(machine, list, 0, args.slice(2));
  },
  concat: (_, list, { args }) =>
    derived(list, [...list.items, ...args.slice(0, 100).flatMap((arg) => (is("list", arg) ? arg.items : [arg]))]),
  "slice copy"(_, list, { args }) {
    const known = args.length === 0 || (isExact(list) && args.every((arg) => typeof arg === "number"));
    return known ? derived(list, list.items.slice(...args.map(Number))) : UNKNOWN;
  },
  at: (_, list, { args: [index] }) => (typeof index === "number" ? itemAt(list, index) : UNKNOWN),
  join: (_, { items, loose }, { args }) =>
    loose ? HOLE : joinItems(items, args[0] === undefined ? "," : textOf(args[0])),
  keys: (_, { items }) => listOf([...items.keys()]),
  entries: (_, { items }) => listOf(items.map((item, index) => listOf([index, item]))),
  flat: (_, list) => derived(list, flatten(list)),
  reverse(machine, list) {
    if (isCertain(machine, list)) list.items.reverse();
    return list;
  },
  sort(_, list, { args, keywords }) {
    if (args.length + keywords.size === 0 && list.items.every(isSettled)) list.items.sort();
    else list.loose = true;
    return list;
  },
  values: (_, list) => list,
});

/** A member of an array or a list. */
export function listMember(machine: Machine, list: List, key: string): Value {
  if (/^-?\d+$/.test(key)) return itemAt(list, Number(key));
  if (key === "length") return isExact(list) && !list.registry ? list.items.length : UNKNOWN;
  const method = LIST_METHODS.get(key);
  if (!method) return UNKNOWN;
  return nativeFunction((call) => {
    machine.fuel -= list.items.length >> 4;
    return method(machine, list, call);
  });
}
