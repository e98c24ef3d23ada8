// The methods of dictionaries and maps.
import { callValue, callWith } from "./call.ts";
import { conditionally, type Machine } from "./machine.ts";
import { itemsOf, memberOf } from "./member.ts";
import { isSettled } from "./text.ts";
import type { Call, Native, Table, Value } from "./values.ts";
import { either, is, listOf, nativeFunction, UNKNOWN } from "./values.ts";

/** A method of a dictionary, or undefined. In a plain object these names are missing fields. */
export function tableMethod(table: Table, key: string): Value {
  if (!table.rich) return undefined;
  const rest = table.open ? [UNKNOWN] : [];
  if (key === "items")
    return nativeFunction(() => listOf([...[...table.fields].map((entry) => listOf(entry)), ...rest]));
  if (key === "values") return nativeFunction(() => listOf([...table.fields.values(), ...rest]));
  if (key === "keys") return nativeFunction(() => listOf([...table.fields.keys(), ...rest]));
  if (key === "copy") return nativeFunction(() => ({ ...table, fields: new Map(table.fields) }));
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

/** A `Map`. Code that is not followed may add to it, so a key that it lacks is unknown, and so is an empty one's content. */
export function makeMap(machine: Machine, { args: [given] }: Call): Native {
  const held = new Map(
    itemsOf(machine, given).map((pair) => [memberOf(machine, pair, "0"), memberOf(machine, pair, "1")]),
  );
  const entries = (): Value[][] => (held.size === 0 ? [[UNKNOWN, UNKNOWN]] : [...held]);
  const methods: Record<string, (call: Call) => Value> = {
    get: ({ args: [key] }) => (is("unknown", key) ? UNKNOWN : (held.get(key) ?? UNKNOWN)),
    set({ args: [key, value] }) {
      held.set(
        key,
        held.has(key) && (machine.unknownConditions > 0 || is("unknown", key)) ? either([held.get(key), value]) : value,
      );
      return self;
    },
    keys: () => listOf(entries().map(([key]) => key)),
    values: () => listOf(entries().map(([, value]) => value)),
    entries: () => listOf(entries().map(listOf)),
    forEach(call) {
      for (const [key, value] of entries())
        conditionally(machine, () => callValue(machine, call.args[0], callWith(call, value, key)));
      return undefined;
    },
  };
  const self: Native = {
    kind: "native",
    items: () => entries().map(listOf),
    get: (key) => (Object.hasOwn(methods, key) ? nativeFunction((call) => methods[key]?.(call)) : UNKNOWN),
  };
  return self;
}
