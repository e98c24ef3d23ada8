// Takes members and items out of values.
import { callValue, callWith } from "./call.ts";
import { explicitInitializer, externalBases, inherited, lineageOf } from "./classes.ts";
import { exportNamed, exportNames } from "./load.ts";
import type { Machine } from "./machine.ts";
import { listMethod, stringMethod } from "./methods.ts";
import { standardMember } from "./standard-library.ts";
import {
  type ClassValue,
  type Closure,
  type Composite,
  either,
  is,
  LOST,
  nativeFunction,
  optionsOf,
  type Table,
  UNKNOWN,
  type Value,
} from "./values.ts";

function tableMember(machine: Machine, table: Table, key: string): Value {
  if (table.fields.has(key)) {
    const value = table.fields.get(key);
    return is("function", value) && value.self === undefined && !/\.py$/.test(value.scope.file)
      ? { ...value, self: table }
      : value;
  }
  const member = table.of && inherited(machine, lineageOf(table.of), table, key);
  if (member) return member.value;
  if (table.host) return memberOf(machine, table.host, key);
  return table.open ? UNKNOWN : undefined;
}

function functionMember(machine: Machine, closure: Closure, key: string): Value {
  if (closure.fields?.has(key)) return closure.fields.get(key);
  if (key === "bind") return nativeFunction(({ args }) => (args.length > 1 ? UNKNOWN : { ...closure, self: args[0] }));
  if (key !== "call") return key === "default" ? closure : UNKNOWN;
  return nativeFunction((call) =>
    callValue(machine, { ...closure, self: call.args[0] }, callWith(call, ...call.args.slice(1))),
  );
}

function classMember(machine: Machine, heir: ClassValue, key: string): Value {
  // `Base.__init__(self, …)` is the older way to write `super().__init__(…)`.
  if (key === "__init__") return explicitInitializer(machine, lineageOf(heir));
  const member = inherited(machine, lineageOf(heir), heir, key);
  if (member) return member.value;
  if (key === "name" || key === "__name__") return heir.code.name;
  const [parent] = externalBases(heir);
  return parent ? { kind: "external", package: parent.package, name: key, parent, heir } : UNKNOWN;
}

function compositeMember(machine: Machine, object: Composite, key: string): Value {
  switch (object.kind) {
    case "unknown":
      return object.env === undefined ? object : UNKNOWN;
    case "either": {
      const present = object.options.filter((option) => option !== undefined && option !== false);
      return either(present.map((option) => memberOf(machine, option, key)));
    }
    case "list":
      return /^\d+$/.test(key)
        ? object.items.some((item) => item === UNKNOWN)
          ? (object.items[Number(key)] ?? UNKNOWN)
          : object.items[Number(key)]
        : listMethod(machine, object, key);
    case "table":
      return tableMember(machine, object, key);
    case "function":
      return functionMember(machine, object, key);
    case "class":
      return classMember(machine, object, key);
    case "module":
      return exportNamed(machine, object.file, key);
    case "external":
      if (key === "default" && !object.parent) return object;
      if (key === "__init__") return explicitInitializer(machine, []);
      return (
        standardMember(machine, object, key) ?? { kind: "external", package: object.package, name: key, parent: object }
      );
    case "native":
      return object.get ? object.get(key) : UNKNOWN;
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
  if (typeof object === "object") return compositeMember(machine, object, key);
  if (typeof object === "string") return stringMethod(object, key);
  return object === undefined ? undefined : UNKNOWN;
}

/** An object's fields, and whether it may have more. */
export function entriesOf(machine: Machine, value: Value): { entries: [string, Value][]; open: boolean } {
  if (is("table", value)) return { entries: [...value.fields], open: value.open && !value.of };
  if (is("module", value))
    return {
      entries: exportNames(machine, value.file).map((name) => [name, exportNamed(machine, value.file, name)]),
      open: false,
    };
  if (!is("either", value)) return { entries: [], open: typeof value === "object" };
  // `...(flag && {basePath})`: a field that only some of the options have may be missing.
  const tables = optionsOf(value)
    .filter((option) => option !== UNKNOWN || !value.options.includes(false))
    .map((option) => entriesOf(machine, option));
  const names = new Set(tables.flatMap(({ entries }) => entries.map(([name]) => name)));
  const entries = [...names].map((name): [string, Value] => [
    name,
    either(tables.map((table) => new Map(table.entries).get(name))),
  ]);
  return { entries, open: tables.some(({ open }) => open) };
}

/** What a loop over a value meets. Something that is not known yields one unknown item. */
export function itemsOf(machine: Machine, value: Value): Value[] {
  if (is("list", value)) return [...value.items];
  if (is("either", value))
    return [
      ...new Set(value.options.flatMap((option) => (typeof option === "object" ? itemsOf(machine, option) : []))),
    ];
  if (is("table", value) && !value.of) return [...value.fields.keys(), ...(value.open ? [UNKNOWN] : [])];
  return value === undefined ? [] : [is("unknown", value) && value.env === undefined ? value : UNKNOWN];
}
