// Takes members and items out of values.

import { callValue, callWith } from "./call.ts";
import { explicitInitializer, externalBases, inherited, lineageOf, namesInitializer } from "./classes.ts";
import { mapOptions } from "./defaults.ts";
import { listMember } from "./list-methods.ts";
import { exportNamed, exportNames } from "./load.ts";
import type { Machine } from "./machine.ts";
import { stringMethod } from "./string-methods.ts";
import type { Call, ClassValue, Closure, Composite, Native, Table, Value } from "./values.ts";
import { either, externalMember, is, LOST, nativeFunction, tableOf, UNKNOWN, withoutMaker } from "./values.ts";

function tableMember(machine: Machine, table: Table, key: string): Value {
  if (table.fields.has(key)) {
    const value = table.fields.get(key);
    return is("function", value) &&
      value.self === undefined &&
      machine.semanticsOf(value.scope.file).receiver === "this"
      ? { ...value, self: table }
      : value;
  }
  const member = table.of && inherited(machine, lineageOf(table.of), table, key);
  if (member) return member.value;
  if (table.host) return memberOf(machine, table.host, key);
  return table.open ? UNKNOWN : undefined;
}

/** `bind`, `call` and `apply`. */
function functionMember(machine: Machine, callee: Closure | Native, key: string): Value {
  const invoke = (call: Call, self: Value, args: Value[]): Value =>
    callValue(machine, is("function", callee) ? { ...callee, self } : callee, callWith(call, ...args));
  if (key === "call") return nativeFunction((call) => invoke(call, call.args[0], call.args.slice(1)));
  if (key === "apply") return nativeFunction((call) => invoke(call, call.args[0], itemsOf(machine, call.args[1])));
  if (key !== "bind") return key === "default" ? callee : UNKNOWN;
  return nativeFunction(({ args: [self, ...bound] }) =>
    is("function", callee) && bound.length === 0
      ? { ...callee, self }
      : nativeFunction((call) => invoke(call, self, [...bound, ...call.args])),
  );
}

function classMember(machine: Machine, subclass: ClassValue, key: string): Value {
  if (namesInitializer(machine.semanticsOf(subclass.scope.file), key))
    return explicitInitializer(machine, lineageOf(subclass));
  const member = inherited(machine, lineageOf(subclass), subclass, key);
  if (member) return member.value;
  if (key === "name" || key === "__name__") return subclass.code.name;
  const [parent] = externalBases(subclass);
  return parent ? { ...externalMember(parent, key), subclass } : UNKNOWN;
}

function compositeMember(machine: Machine, object: Composite, key: string): Value {
  switch (object.kind) {
    case "unknown":
      return withoutMaker(object);
    case "either":
      return mapOptions(object, (option) =>
        option === undefined || option === false ? [] : [memberOf(machine, option, key)],
      );
    case "list":
      return listMember(machine, object, key);
    case "table":
      return tableMember(machine, object, key);
    case "function":
      if (key === "prototype" && !object.fields?.has(key)) object.fields = new Map(object.fields).set(key, tableOf());
      return object.fields?.has(key) ? object.fields.get(key) : functionMember(machine, object, key);
    case "class":
      return classMember(machine, object, key);
    case "module":
      return exportNamed(machine, object.file, key);
    case "external":
      if (key === "default" && !object.parent) return object;
      if (object.semantics && namesInitializer(object.semantics, key)) return explicitInitializer(machine, []);
      return object.semantics?.libraryMember?.(machine, object, key) ?? externalMember(object, key);
    case "native":
      return object.get ? object.get(key) : object.call ? functionMember(machine, object, key) : UNKNOWN;
  }
}

/** `object[key]`, where an undefined key is one known only at run time. Promises are transparent: `then` calls back at once. */
export function memberOf(machine: Machine, object: Value, key: string | undefined): Value {
  if (key === undefined) {
    if (is("native", object)) return object.getUnknown?.() ?? UNKNOWN;
    if (is("table", object) && !object.open && object.fields.size > 0) return either([...object.fields.values()]);
    return is("module", object) || (is("unknown", object) && object.lost) ? LOST : UNKNOWN;
  }
  if (key === "then") return nativeFunction((call) => callValue(machine, call.args[0], callWith(call, object)));
  if ((key === "catch" || key === "finally") && !is("external", object)) return nativeFunction(() => object);
  if (typeof object === "object") return compositeMember(machine, object, key);
  if (typeof object === "string") return stringMethod(machine, object, key);
  return object === undefined ? undefined : UNKNOWN;
}

/** An object's fields, and whether it may have more. */
export function entriesOf(machine: Machine, value: Value): { entries: [string, Value][]; open: boolean } {
  if (is("table", value)) return { entries: [...value.fields], open: value.open && !value.of };
  if (is("module", value))
    return {
      entries: exportNames(machine, value.file).map((name) => [name, exportNamed(machine, value.file, name)]),
      open: value.file.endsWith(".json"),
    };
  if (!is("either", value)) return { entries: [], open: typeof value === "object" };
  // `...(flag && {basePath})`: a field that only some of the options have may be missing.
  const real = value.options.filter((option) => option !== UNKNOWN || !value.options.includes(false));
  const tables = new Map(real.map((option) => [option, entriesOf(machine, option)]));
  const names = new Set([...tables.values()].flatMap(({ entries }) => entries.map(([name]) => name)));
  const fieldOf = (option: Value, name: string): Value[] =>
    tables.has(option) ? [tables.get(option)?.entries.find(([key]) => key === name)?.[1]] : [];
  const entries = [...names].map((name): [string, Value] => [
    name,
    mapOptions(value, (option) => fieldOf(option, name)),
  ]);
  return { entries, open: [...tables.values()].some(({ open }) => open) };
}

/** What a loop over a value meets. Something that is not known yields one unknown item. */
export function itemsOf(machine: Machine, value: Value): Value[] {
  if (is("list", value)) return [...value.items];
  if (is("either", value)) {
    // An option that holds all the others gives the order.
    const lists = value.options.map((option) => (typeof option === "object" ? itemsOf(machine, option) : []));
    const holdsAll = (list: Value[]): boolean => lists.every((other) => other.every((item) => list.includes(item)));
    return [...new Set(lists.find(holdsAll) ?? lists.flat())];
  }
  if (is("native", value) && value.items) return value.items();
  if (is("class", value) && externalBases(value).some(({ name }) => name.endsWith("Enum")))
    return value.code.members.filter(({ kind }) => !kind).map(({ name }) => classMember(machine, value, name));
  if (is("table", value) && !value.of) return [...value.fields.keys(), ...(value.open ? [UNKNOWN] : [])];
  return value === undefined ? [] : [is("unknown", value) && value.env === undefined ? value : UNKNOWN];
}

/** The items that a loop's body is run with. A registry that is still empty is filled by code that was not followed. */
export function loopItems(machine: Machine, value: Value): Value[] {
  return is("list", value) && value.registry && value.items.length === 0 ? [UNKNOWN] : itemsOf(machine, value);
}
