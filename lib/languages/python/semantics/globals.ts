// The global names of Python that code uses on its way to a route.
import type { Machine } from "../../../evaluate/machine.ts";
import { entriesOf, itemsOf, memberOf } from "../../../evaluate/member.ts";
import { range } from "../../../evaluate/syntax-calls.ts";
import { concatenate, nameOf } from "../../../evaluate/text.ts";
import { is, listOf, nativeFunction, tableOf, UNKNOWN, type Value } from "../../../evaluate/values.ts";

/** A built-in function. */
export function pythonGlobal(machine: Machine, name: string): Value {
  switch (name) {
    case "list":
    case "tuple":
    case "sorted":
    case "set":
      return nativeFunction(({ args }) => listOf(itemsOf(machine, args[0])));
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
      return nativeFunction(({ args }) => concatenate(args));
    case "getattr":
      return nativeFunction(({ args }) => memberOf(machine, args[0], nameOf(args[1])));
    default:
      return UNKNOWN;
  }
}
