// Go's rules for the evaluator: its built-in functions, and those that its syntax is lowered to.

import type { BuiltIn, Call, Closure, Machine, Semantics, Value } from "../../../analysis/index.ts";
import {
  builtIns,
  entriesOf,
  evaluate,
  is,
  LOST,
  listOf,
  loopItems,
  MAX_ITEMS,
  memberOf,
  methodOfUnknown,
  nameOf,
  operate,
  optionsOf,
  tableOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { settingAtDefault } from "../../../analysis/tree-sitter/sub-paths.ts";
import { libraryCall, libraryMember } from "./library.ts";
import { homeOf, packageName } from "./packages.ts";
import { isStandIn, literalOf, structOf, typedValue } from "./structs.ts";
import { wrapped } from "./wrappers.ts";

/** The keys and values that `range` meets. */
const pairs: BuiltIn = (machine, { args: [value] }) => {
  if (is("table", value)) return listOf(entriesOf(machine, value).entries.map((entry) => listOf(entry)));
  const items = is("list", value) || is("either", value) ? loopItems(machine, value) : [UNKNOWN];
  return listOf(items.map((item, at) => (is("unknown", item) ? item : listOf([at, item]))));
};

const append: BuiltIn = (machine, { args: [list, ...added] }) => {
  const before = optionsOf(list).flatMap((each) => (is("list", each) ? each.items : is("unknown", each) ? each : []));
  const items = is("either", list) ? [...new Set(before)] : before;
  return { ...listOf([...items, ...added].slice(0, MAX_ITEMS)), unknownConditions: machine.unknownConditions };
};

const slice: BuiltIn = (_, { args: [whole, start = 0, end] }) => {
  if (typeof start !== "number" || (end !== undefined && typeof end !== "number")) return UNKNOWN;
  return is("list", whole) ? listOf(whole.items.slice(start, end)) : (nameOf(whole)?.slice(start, end) ?? UNKNOWN);
};

const builtInNamed = builtIns({
  append,
  make: (machine, { args: [type] }) =>
    is("list", type) ? listOf([]) : { ...tableOf([], machine.unknownConditions), open: true, rich: true },
  new: (machine, { args: [type], site }) =>
    is("class", type) ? structOf(machine, type, "literal") : typedValue(machine, type, site),
  "string %same": (_, { args }) => args[0],
  "%wrap": (machine, { args: [handler] }) => wrapped(machine, handler),
  "%pairs": pairs,
  "%method": methodOfUnknown,
  "%adding": (machine, { args: [receiver, name], site }) => {
    const method = memberOf(machine, receiver, String(name));
    if (is("unknown", method)) machine.strays.push({ ...site, speculation: machine.speculation });
    return method;
  },
  "%setting": (_, call) => settingAtDefault(call),
  // A field that no followed code has set has a stand-in, but may well be nil.
  "%isNil": (machine, { args: [value] }) =>
    isStandIn(value) ? UNKNOWN : operate(machine, "==", value, () => undefined),
  "%slice": slice,
  // With a function, the brackets hold type arguments.
  "%index": (machine, { args: [whole, key] }) =>
    is("function", whole) ? whole : memberOf(machine, whole, nameOf(key)),
  "%zero": (machine, { args: [type], site }) => (is("class", type) ? typedValue(machine, type, site) : UNKNOWN),
  "%typed": (machine, { args: [value, type], site }) => {
    const typed = is("unknown", value) || is("external", value) ? typedValue(machine, type, site) : UNKNOWN;
    // An interface's method may wrap a handler, which is not seen through a parameter of a speculative call.
    const isInterface = is("class", type) && is("unknown", value) && value.parameter;
    return typed === UNKNOWN && !isInterface ? value : typed;
  },
  "%literal": (machine, { args: [type, elements, isFinal], site }) =>
    is("table", elements) ? literalOf(machine, type, elements, site, isFinal === true) : UNKNOWN,
});

/** A result that is not known is a value of its declared type. An error may follow it. */
function typedResult(machine: Machine, { code, scope }: Closure, result: Value, { site }: Call): Value {
  const [first, ...rest] = is("list", result) ? result.items : [result];
  if (!code.provides || !(is("unknown", first) || is("external", first))) return result;
  const typed = typedValue(machine, evaluate(machine, scope, code.provides), site);
  return typed === UNKNOWN ? result : is("list", result) ? listOf([typed, ...rest]) : typed;
}

/** The rules. */
export const semantics: Semantics = {
  blockScopes: true,
  receiver: "parameter",
  constructorName: "",
  global: (machine, file, name) =>
    builtInNamed(machine, name) ?? (packageName(machine, file, name) ?? { value: UNKNOWN }).value,
  globalScope: (machine, file, name) => homeOf(machine, file, ".", name),
  exportNamed: () => LOST,
  typedResult,
  libraryMember,
  libraryCall,
};
