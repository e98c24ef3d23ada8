// Rust's rules for the evaluator: paths, methods, and the functions that its syntax is lowered to.

import type { Annotation, Call, External, Machine, Semantics, Value } from "../../analysis/index.ts";
import {
  builtIns,
  callsOf,
  callValue,
  callWith,
  concatenate,
  either,
  flatten,
  is,
  listOf,
  loopItems,
  memberOf,
  nativeFunction,
  noteGap,
  optionsOf,
  runModule,
  topLevel,
  UNKNOWN,
  valueIn,
} from "../../analysis/index.ts";
import { settingAtDefault } from "../../analysis/tree-sitter/sub-paths.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import { cratesOf } from "./crates.ts";
import { locatorOf } from "./resolver.ts";

/** Before a method's name, the member by which an argument makes a stand-in for a receiver that is not known. */
export const STAND_IN = "%receiver:";

/** The crates that an evaluation is of. */
export const projectOf = weaklyMemoized(({ sources }: Machine) => {
  const crates = cratesOf(sources);
  return { crates, locate: locatorOf(crates) };
});

/** The attributes of a function. */
export function attributesOn(value: Value): Annotation[] {
  return flatten(is("function", value) ? value.fields?.get("%attributes") : undefined).flatMap(callsOf);
}

/** The file and the whole name of each function that types have in files with routing code, by its own name. */
const methodsIn = weaklyMemoized(({ sources, programOf }: Machine) => {
  const files = sources.having("routing").filter(({ path }) => path.endsWith(".rs"));
  const all = files.flatMap(({ path }) =>
    programOf(path).flatMap((each) => (each[0] === "let" && each[1].includes("::") ? [[path, each[1]] as const] : [])),
  );
  return Map.groupBy(all, ([, whole]) => whole.replace(/.*::/, ""));
});

/** The functions of a name that types have. An `impl` may be in any file of its crate. */
function methodsNamed(machine: Machine, name: string, type?: string): Value[] {
  return (methodsIn(machine).get(name) ?? [])
    .filter(([, whole]) => type === undefined || `::${whole}`.endsWith(`::${type}::${name}`))
    .map(([file, whole]) => topLevel(machine, file, whole));
}

function valueOfPath(machine: Machine, from: string, path: string): Value {
  // In a trait or on a type parameter, the function is that of any type which has one.
  const [, dispatched] = /^(?:Self|[A-Z]\d?)::(\w+)$/.exec(path) ?? [];
  const implementations = dispatched ? methodsNamed(machine, dispatched) : [];
  if (implementations.length > 0) return either(implementations);
  const places = projectOf(machine).locate(from, path);
  const own = places.flatMap(({ file, name }) =>
    file === undefined ? [] : [{ scope: runModule(machine, file).scope, name }],
  );
  const bound = own.filter(({ scope, name }) => scope.names.has(name));
  if (bound.length > 0) return either(bound.map(({ scope, name }) => valueIn(scope, name)));
  const [type, member] = (own[0]?.name ?? path).split("::").slice(-2);
  const [method] = member && /^[A-Z]/.test(type ?? "") && own[0] ? methodsNamed(machine, member, type) : [];
  if (own.length > 0 || places.length === 0) return method ?? { ...UNKNOWN, unfollowed: path };
  const { name = path } = places.find((each) => machine.frameworkOf(each.name, from)) ?? places[0] ?? {};
  return { kind: "external", package: name, semantics, name: name.replace(/.*::/, "") };
}

/** The methods of iterators that routes are built with. */
function iterate(machine: Machine, name: string, list: Value, call: Call): Value {
  const apply = (callback: Value, ...args: Value[]): Value => callValue(machine, callback, callWith(call, ...args));
  const [first, second] = call.args;
  if (name === "fold") return loopItems(machine, list).reduce((sum, item) => apply(second, sum, item), first);
  if (name === "map" || name === "for_each") return listOf(loopItems(machine, list).map((item) => apply(first, item)));
  if (name === "concat") return concatenate(loopItems(machine, list));
  return name === "collect" ? list : callValue(machine, memberOf(machine, list, name), call);
}

/** The enum and the variant that a value is. A variant is bound to nothing, so it is known by its path alone. */
function variantOf(value: Value): [type: string, variant: string] | undefined {
  const [, type, variant] =
    /^((?:\w+::)*[A-Z]\w*)::([A-Z][a-z]\w*)$/.exec((is("unknown", value) && value.unfollowed) || "") ?? [];
  return type && variant ? [type, variant] : undefined;
}

/** Calls a method. Values have no types here, so a method of the project is known by its name, if only one has that. */
function send(machine: Machine, name: string, receiver: Value, call: Call): Value {
  const member = is("native", receiver) ? receiver.get?.(name) : undefined;
  if (member !== undefined) return callValue(machine, member, call);
  if (is("list", receiver) || name === "fold") return iterate(machine, name, receiver, call);
  if (typeof receiver === "string") return callValue(machine, memberOf(machine, receiver, name), call);
  // A handler with a layer around it.
  if (is("function", receiver) && name === "layer")
    return { kind: "external", package: "", name, call: { ...call, args: [...call.args, receiver] } };
  const [type] = variantOf(receiver) ?? [];
  const own = type && valueOfPath(machine, call.site.file, `${type}::${name}`);
  if (is("function", own)) return callValue(machine, own, callWith(call, receiver, ...call.args));
  const methods = methodsNamed(machine, name).filter(
    (each) => is("function", each) && each.code.params?.[0] === "self",
  );
  const near = methods.filter((each) => is("function", each) && each.scope.file === call.site.file);
  const [method, rival] = near.length > 0 ? near : methods;
  const takesRouter = call.args.some((arg) => is("native", arg));
  if (method && !rival && (takesRouter || !is("external", receiver)))
    return callValue(machine, method, callWith(call, receiver, ...call.args));
  // Where several types make a router by one name, it is a trait's method, and any of them may be the receiver.
  if (rival && !takesRouter && !is("native", receiver) && /rout/.test(name))
    return callValue(machine, either(methods), callWith(call, receiver, ...call.args));
  // A builder's other methods only configure it.
  if (is("native", receiver)) return receiver;
  const standIn = call.args.map((arg) => is("native", arg) && arg.get?.(STAND_IN + name)).find(Boolean);
  if (standIn) return send(machine, name, callValue(machine, standIn, call), call);
  const parent: External = is("external", receiver) ? receiver : { kind: "external", package: "", name: "" };
  const isSymbolic = is("external", receiver) || takesRouter;
  return isSymbolic ? callValue(machine, { ...parent, call: undefined, name, parent }, call) : UNKNOWN;
}

const intrinsicNamed = builtIns({
  "%last": (_, { args }) => args.at(-1),
  "%setting": (_, call) => settingAtDefault(call),
  "%isVariant": (_, { args: [value, variant] }) => (variantOf(value) ? variantOf(value)?.[1] === variant : UNKNOWN),
  "%attribute": (_, { args: [name, ...args], ...call }) => ({
    kind: "external",
    package: "",
    name: String(name),
    call: { ...call, args },
  }),
  "%mark": (_, { args: [marked, ...marks] }) =>
    is("function", marked) ? Object.assign(marked, { fields: new Map([["%attributes", listOf(marks)]]) }) : marked,
  "%unread"(machine, { site }) {
    if (!projectOf(machine).crates.isOnlyForTests(site.file))
      noteGap(machine, site, "macros are not expanded: routes may be missing");
    return UNKNOWN;
  },
});

/** The rules. */
export const semantics: Semantics = {
  blockScopes: true,
  receiver: "parameter",
  constructorName: "",
  replacesAll: true,
  callsDecorators: true,
  exportNamed: topLevel,
  global(machine, file, name) {
    if (name.startsWith("%")) return intrinsicNamed(machine, name);
    if (!name.startsWith(".")) return valueOfPath(machine, file, name);
    return nativeFunction(({ args: [receiver, ...args], written = [], ...rest }) => {
      const call = { ...rest, args, written: written.slice(1) };
      const receivers = optionsOf(receiver).filter((each) => each !== undefined);
      return receivers.length > 0 ? either(receivers.map((each) => send(machine, name.slice(1), each, call))) : UNKNOWN;
    });
  },
};
