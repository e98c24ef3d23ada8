// Ruby's rules for the evaluator: constants, and the methods of strings, arrays and hashes that build routes.

import type { Call, External, Machine, Semantics, Value } from "../../analysis/index.ts";
import {
  callValue,
  callWith,
  conditionally,
  contains,
  entriesOf,
  is,
  isSettled,
  listOf,
  loopItems,
  memberOf,
  nativeFunction,
  runModule,
  tableOf,
  topLevel,
  UNKNOWN,
} from "../../analysis/index.ts";
import { byName } from "../../base/by-name.ts";
import { pluralize, singularize, underscore } from "./inflections.ts";

/** The package of a method that the project does not define, and that is called on `self` or with a block. */
export const SELF = "self";

type Method = (machine: Machine, receiver: Value, call: Call) => Value;

function external(name: string, owner = name): External {
  return { kind: "external", package: owner, semantics, name };
}

/** A constant as a file names it within these classes and modules. One that is not the project's is external. */
export function constantIn(machine: Machine, file: string, name: string, nesting: readonly string[]): Value {
  const wholes = name.startsWith("::") ? [name.slice(2)] : [...nesting.map((each) => `${each}::${name}`), name];
  for (const whole of wholes) {
    const found = machine.modules.resolve(file, whole);
    for (const each of typeof found === "number" ? [] : found) {
      if (runModule(machine, each).scope.names.has(whole)) return topLevel(machine, each, whole);
    }
  }
  return external(wholes.at(-1) ?? name);
}

/** Calls the block with each item. A block of several parameters takes a pair apart. */
function mapped(machine: Machine, receiver: Value, call: Call, withIndex = false): Value {
  const block = call.keywords.get("&");
  const pairs = is("table", receiver) && entriesOf(machine, receiver).entries.map((entry) => listOf(entry));
  const spreads = is("function", block) && (block.code.params?.length ?? 0) > 1;
  const results = (pairs || loopItems(machine, receiver)).map((item, index) => {
    const args = withIndex ? [item, index] : spreads && !isSettled(item) ? loopItems(machine, item) : [item];
    const padded = is("unknown", item) ? [item, item, item] : args;
    const run = (): Value =>
      isSettled(block)
        ? send(machine, block, item, callWith(call))
        : callValue(machine, block, callWith(call, ...padded));
    return is("unknown", item) ? conditionally(machine, run) : run();
  });
  return listOf(results);
}

const same: Method = (_, receiver) => receiver;

function inflected(change: (word: string) => string): Method {
  return (_, receiver) => (isSettled(receiver) ? change(receiver) : UNKNOWN);
}

/** A method that the evaluator knows under another name. */
function known(name: string): Method {
  return (machine, receiver, call) => callValue(machine, memberOf(machine, receiver, name), call);
}

const METHODS = byName<Method>({
  "freeze dup to_s to_sym to_a presence uniq sort": same,
  "each each_pair map collect": (machine, receiver, call) => mapped(machine, receiver, call),
  each_with_index: (machine, receiver, call) => mapped(machine, receiver, call, true),
  each_key: (machine, receiver, call) => mapped(machine, send(machine, "keys", receiver, call), call),
  call: (machine, receiver, call) => (is("function", receiver) ? callValue(machine, receiver, call) : UNKNOWN),
  keys: (_, table) => (is("table", table) ? listOf([...table.fields.keys()]) : UNKNOWN),
  values: (_, table) => (is("table", table) ? listOf([...table.fields.values()]) : UNKNOWN),
  merge: (machine, receiver, { args, keywords }) =>
    is("table", receiver)
      ? tableOf([receiver, ...args].flatMap((each) => entriesOf(machine, each).entries).concat([...keywords]))
      : UNKNOWN,
  "include?": (_, receiver, { args }) => contains(receiver, args[0]),
  pluralize: inflected(pluralize),
  singularize: inflected(singularize),
  underscore: inflected(underscore),
  dasherize: inflected((word) => word.replaceAll("_", "-")),
  "gsub tr": known("replaceAll"),
  sub: known("replace"),
  downcase: known("lower"),
  delete_prefix: known("removeprefix"),
  "delete_suffix chomp": known("removesuffix"),
  split: known("split"),
  join: known("join"),
});

/** Calls a method. On a class or on something from a gem, the call stays symbolic, and a framework may know it. */
function send(machine: Machine, name: string, receiver: Value, call: Call): Value {
  if (is("native", receiver)) return callValue(machine, memberOf(machine, receiver, name), call);
  const method = METHODS.get(name);
  if (method) return method(machine, receiver, call);
  const parent = is("class", receiver) ? { ...external(receiver.code.name), subclass: receiver } : receiver;
  if (is("external", parent)) return callValue(machine, { ...external(name, SELF), parent }, call);
  return call.keywords.has("&") ? callValue(machine, { ...external(name, SELF), parent: external("") }, call) : UNKNOWN;
}

/** The rules. */
export const semantics: Semantics = {
  blockScopes: false,
  receiver: "this",
  constructorName: "initialize",
  exportNamed: topLevel,
  global(machine, file, name) {
    if (name === "%constant")
      return nativeFunction(({ args: [written, ...nesting] }) =>
        constantIn(machine, file, String(written), nesting.map(String)),
      );
    if (!name.startsWith(".")) return external(name, SELF);
    return nativeFunction(({ args: [receiver, ...args], written = [], ...call }) =>
      send(machine, name.slice(1), receiver, { ...call, args, written: written.slice(1) }),
    );
  },
};
