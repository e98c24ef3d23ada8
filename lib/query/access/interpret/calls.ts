// Calls of the project's own functions and classes.

import type { Placed } from "../../../model/access.ts";
import { allOf, type Flow, headOf, type Invocation, keyed, nameOf, spell } from "../../../model/flow.ts";
import type { Site } from "../../../model/project-map.ts";
import { constructorsOf } from "../../symbols/members.ts";
import type { Declared } from "../../symbols/table.ts";
import { signalOf } from "./answers.ts";
import { collect, evaluate, leave } from "./evaluate.ts";
import { refuse, verdictOfText } from "./guards.ts";
import { callLibrary, caughtBy, givesCaller } from "./library.ts";
import { memberOf, valueOfName, valueOfSymbol } from "./names.ts";
import { bind } from "./parameters.ts";
import type { Path, Run } from "./run.ts";
import {
  ABSENT,
  type Atom,
  type Atoms,
  answer,
  type Closure,
  contentsOf,
  From,
  isAll,
  joined,
  NONE,
  optionOf,
  originOf,
  type Thing,
  tainted,
  textIn,
  thing,
  truthOf,
  unknown,
  type Variables,
} from "./values.ts";
import { assign, localOf } from "./variables.ts";
import * as word from "./words.ts";

/** A call with its arguments worked out. */
export interface Call {
  name: string;
  items: Atoms[];
  fields: Map<string, Atoms>;
  site: Site;
  use?: Placed | undefined;
  /** It is a statement of its own. */
  isDiscarded?: boolean;
  /** The framework makes it, and fills each parameter that has no argument by its name and type. */
  isByFramework?: boolean;
  /** What the framework gives the parameters that follow the request and the next step. */
  extras?: Atoms[];
}

/** A call with no arguments. */
export const NO_ARGUMENTS: Call = { name: "", items: [], fields: new Map(), site: { file: "", line: 0 } };

const MAX_DEPTH = 12;
/** Below this depth, a handler's calls are followed only if they could be about the caller. */
const FREE_DEPTH = 3;
/** The same holds for any call after this many steps, unless it refuses or is given the request. Checks come early. */
const FREE_STEPS = 2_500;

/** All the arguments of a call. */
export function argumentsOf({ items, fields }: Call): readonly Atoms[] {
  return fields.size === 0 ? items : [...items, ...fields.values()];
}

function hasRequest(call: Call): boolean {
  return contentsOf(argumentsOf(call).flat(), 1).some((each) => each.kind === "unknown" && each.role === "request");
}

/** Runs a function. What it returns depends on the conditions under which it did. */
function runFunction(run: Run, { code: { file, flow }, scope: outer }: Closure, call: Call): Atoms {
  const { path: before, returns, leaps } = run;
  if (!before || !flow.body) return [];
  const scope: Variables = { file, names: new Map(), outer, self: outer.self, home: outer.home };
  const self = outer.self?.map((atom) =>
    flow.receiver === "cls" && atom.kind === "object" ? { ...atom, isClass: true } : atom,
  );
  if (flow.receiver) scope.names.set(flow.receiver, self ?? unknown(0, "this"));
  Object.assign(run, { returns: [], leaps: { break: [], continue: [] } });
  if (!run.isSetUp) run.subject.route.callsRun++;
  run.calls.push(flow);
  bind(run, scope, flow, call);
  const last = evaluate(run, scope, flow.body);
  const site = { file, line: flow.line };
  leave(run, run.rules.returnsLast ? last : NONE, site);
  const jumps = run.returns;
  run.calls.pop();
  Object.assign(run, { returns, leaps });
  // The framework's own call ends the run, unless it gives another function to call.
  if (call.isByFramework && run.calls.length === 0) {
    returns.push(...jumps);
    return [];
  }
  const after = run.merge(
    jumps.map(({ path }) => path),
    before,
  );
  run.path = after && !after.sent ? { ...before, isUnusual: after.isUnusual } : after;
  const dependence = ({ cause, isGated, isUnusual }: Path): number =>
    (cause === before.cause ? 0 : cause) |
    (isGated && !before.isGated && !(cause & From.input) ? From.anonymous : 0) |
    (isUnusual && !before.isUnusual ? From.unusual : 0);
  const marked = (value: Atoms, path: Path): Atoms =>
    value.flatMap((atom) => tainted([atom], dependence(path) & (atom.kind === "unknown" ? ~From.anonymous : ~0)));
  return joined(...jumps.filter(({ path }) => after?.sent || !path.sent).map(({ value, path }) => marked(value, path)));
}

/** The status that a class of errors stands for: by its name, its bases' names, or a status in its code. */
function errorOf(run: Run, type: Declared, call: Call): Atoms | undefined {
  const classes = run.code.classesOf(type).map(({ flow }) => flow);
  const names = [type.definition.name, ...classes.flatMap(({ name, bases }) => [name, ...bases.map(nameOf)])].map(
    word.plain,
  );
  if (!names.some((name) => /(?:error|exception|throwable)$/.test(name) || word.statusNamed(name))) return undefined;
  const stated = classes.flatMap((flow) => [
    ...allOf("literal", flow).flatMap(({ value }) =>
      typeof value === "number" && value >= 400 && value < 600 ? value : [],
    ),
    ...[...allOf("get", flow), ...allOf("name", flow)].flatMap(({ name }) => word.statusNamed(word.plain(name)) ?? []),
  ]);
  const given = signalOf(call, true)?.status;
  const status =
    given ||
    (names.map((name) => word.statusNamed(name)).find(Boolean) ?? (new Set(stated).size === 1 ? stated[0] : 0));
  return answer(status ?? 0, 0, type.definition.name);
}

function construct(run: Run, type: Declared, call: Call): Atoms {
  const error = errorOf(run, type, call);
  if (error) return error;
  const made = thing([], new Map(call.fields), { type });
  const builders = constructorsOf(run.code.uses.resolver, type).flatMap((each) => valueOfSymbol(run, each, made) ?? []);
  const builder = optionOf("function", fitting(builders, call));
  if (!builder) {
    const written = call.use?.flow.kind === "call" ? call.use.flow.args : [];
    for (const [name, [list]] of call.fields)
      if (list?.kind === "object" && keyed(written, name)?.kind === "list") list.isFinal = !run.isShared;
    // A conversion, as in `Handler(list)`, or a response of the project's own.
    const signal = signalOf(call, word.ANSWERS.test(word.plain(type.definition.name)));
    const [only, more] = call.items;
    if (only && !more && only.some(({ kind }) => kind === "function" || kind === "next" || kind === "absent"))
      return only;
    return signal
      ? [signal]
      : tainted(made, originOf(...argumentsOf(call).map((each) => contentsOf(each))) & From.input);
  }
  // A constructor's parameters are often its fields as well.
  for (const [at, { target }] of builder.code.flow.parameters.entries()) {
    const given = call.items[at];
    if (given) optionOf("object", made)?.fields.set(nameOf(target).replace("$", ""), given);
  }
  if (follows(run, builder, call))
    run.calls.length === 0
      ? invoke(run, [builder], { ...call, isByFramework: false, fields: new Map([...call.fields, ["...", NONE]]) })
      : runFunction(run, builder, call);
  const signal = signalOf(call, false);
  return signal ? [signal] : made;
}

/** Of overloads, those that take this many arguments. */
function fitting(callees: Atoms, call: Call): Atoms {
  const count = call.items.length + call.fields.size;
  const fit = callees.filter((atom) => atom.kind !== "function" || atom.code.flow.parameters.length === count);
  return fit.length > 0 && !call.isByFramework ? fit : callees;
}

function follows(run: Run, { code }: Closure, call: Call): boolean {
  if (run.isSpent || run.calls.length >= MAX_DEPTH || run.calls.includes(code.flow)) return false;
  if (!code.flow.name || run.path?.isGated) return true;
  const isNear = run.subject.isGuard || run.calls.length < FREE_DEPTH;
  if (isNear && (run.steps < FREE_STEPS || run.isSetUp || word.mentionsRefusal(code.flow) || hasRequest(call)))
    return true;
  const name = word.plain(call.name);
  const isAboutCaller = (atom: Atom): boolean =>
    atom.kind === "absent" || atom.kind === "function" || atom.kind === "answer";
  return (
    word.CHECKS_CALLER.test(call.use?.flow.kind === "call" ? word.plain(spell(call.use.flow.callee)) : name) ||
    word.CREDENTIAL.test(name) ||
    word.statusNamed(name) !== undefined ||
    argumentsOf(call).some((each) => contentsOf(each, 1).some(isAboutCaller))
  );
}

/** Calls a function through those of its decorators that are guards or the project's own. Undefined if it has none. */
function throughDecorators(run: Run, atom: Atom & Closure, call: Call): Atoms | undefined {
  const { file, flow } = atom.code;
  if (!run.rules.runsDecorators || flow.decorators.length === 0) return undefined;
  if (flow.decorators.some((each) => verdictOfText(run, spell(each)) === "protected")) return refuse(run, call);
  const own = flow.decorators.filter((each) => run.code.resolve({ file, flow: each })[0]?.flow.kind === "function");
  const wrapped = own.reduceRight<Atoms>(
    (inner, each) =>
      run.aside(() =>
        invoke(run, evaluate(run, { file, names: new Map() }, each), { ...NO_ARGUMENTS, items: [inner] }),
      ),
    [{ ...atom, isUndecorated: true }],
  );
  return own.length > 0 && isAll("function", wrapped) ? invoke(run, wrapped, call) : undefined;
}

function invokeAtom(run: Run, atom: Atom, call: Call): Atoms {
  const scope: Variables = { file: call.site.file, names: new Map() };
  if (atom.kind === "next") {
    const [error] = call.items;
    return isAll("answer", error) ? run.raise(error ?? [], call.site) : run.pass();
  }
  if (atom.kind === "object" && atom.type && atom.isClass) return construct(run, atom.type, call);
  if (atom.kind !== "function" || !follows(run, atom, call))
    return callLibrary(run, scope, atom.kind === "function" ? unknown(0, call.name) : [atom], undefined, call);
  // A switch is known by its key, however the project stores it.
  const key = textIn(call.items[0]) ?? "";
  if (/get|config|setting/i.test(call.name) && word.usualSetting(word.plain(key)) !== undefined) return unknown(0, key);
  const decorated = call.isByFramework || atom.isUndecorated ? undefined : throughDecorators(run, atom, call);
  if (decorated) return decorated;
  const wasGated = run.path?.isGated;
  const [thrown, ended] = [run.throws.length, run.exits.length];
  const value = runFunction(run, atom, call);
  // A function that demands a user may refuse on a condition whose origin was lost.
  if (word.DEMANDS.test(word.plain(call.name))) {
    const refusals = [
      ...run.throws
        .slice(thrown)
        .filter((each) => optionOf("answer", each.value)?.refuses)
        .map(({ path }) => path),
      ...run.exits.slice(ended).filter((each) => each.answer?.refuses),
    ];
    if (refusals.some((path) => path.cause === 0 && !path.isUnusual))
      run.doubts.push({ name: call.name, ...call.site });
  }
  // A helper that is given the request and a refusal sends it, however it does that.
  const refusal = wasGated && !run.path?.sent && !run.subject.aborts ? signalOf(call, false) : undefined;
  if (refusal && hasRequest(call) && call.isDiscarded) run.send(refusal, call.site);
  else if (refusal) run.madeRefusal ??= call.site;
  const hasFound = !run.path || run.path.sent || originOf(contentsOf(value, 1)) & From.anonymous;
  if (hasFound && !wasGated && run.calls.length === 1) run.witness ??= call.use;
  // What stands between a credential and its user is often too much to follow.
  const isUnsettled = truthOf(value).usually === undefined && value.every(({ kind }) => kind !== "function");
  if (
    run.path &&
    isUnsettled &&
    givesCaller(call) &&
    value.some(({ kind, from }) => kind === "absent" || from & (From.anonymous | From.request))
  )
    return ABSENT;
  const status = word.statusNamed(word.plain(call.name));
  return status && isAll("unknown", value) ? answer(status) : value;
}

/** Calls a value. */
export function invoke(run: Run, callee: Atoms, call: Call): Atoms {
  return run.forkBy(fitting(callee, call), (atom) => invokeAtom(run, atom, call));
}

/** The method through which a framework runs an object. */
export function entryOf(run: Run, object: Atom & Thing): { name: string; method: Atoms } | undefined {
  for (const name of run.rules.entries) {
    const all = object.type ? run.membersOf(object.type, name) : [];
    // An extractor may have a second form, which runs only where a handler asks for an `Option` of it.
    const members = all.filter(({ definition }) => all.length === 1 || !/Option<\s*Self/.test(definition.signature));
    const method =
      object.fields.get(name) ??
      members.flatMap((each) => valueOfSymbol(run, each, [{ ...object, isClass: false }]) ?? []);
    if (method.length > 0) return { name, method };
  }
  return undefined;
}

/** A method of the base class. */
function inheritedBy(run: Run, { home, self }: Variables, name: string): Atoms {
  const types = optionOf("object", self)?.type ?? home;
  const order = types && home ? run.code.supertypesOf(types) : [];
  const members = order.slice(order.indexOf(home as Declared) + 1).flatMap(({ children }) => children);
  const method = members.find(({ definition }) => definition.name === name);
  const bases = (home ? run.code.classesOf(types ?? home) : []).flatMap((each) => run.code.libraryBases(each));
  return (method && valueOfSymbol(run, method, self)) ?? unknown(0, name, undefined, `super ${bases.join(" ")}`);
}

/** What an expression calls, and on what. */
export function calleeOf(run: Run, scope: Variables, flow: Flow): { callee: Atoms; receiver?: Atoms } {
  if (flow.kind === "name") return { callee: valueOfName(run, scope, flow, true) };
  if (flow.kind !== "get") return { callee: evaluate(run, scope, flow) };
  if (nameOf(flow.of) === "super") return { callee: inheritedBy(run, scope, flow.name) };
  const receiver = evaluate(run, scope, flow.of);
  return { receiver, callee: flow.name === "[]" ? unknown(0, "[]") : memberOf(run, scope, receiver, flow, true) };
}

/** Runs a call as it is written. */
export function callOf(run: Run, scope: Variables, flow: Invocation, isDiscarded = false): Atoms {
  const field =
    flow.callee.kind === "get" && nameOf(flow.callee.of) === "super" && run.rules.inherited?.[flow.callee.name];
  if (field) return memberOf(run, scope, scope.self ?? unknown(), { name: field });
  if (flow.callee.kind === "get" && flow.callee.name === "catch" && flow.args[0])
    return caughtBy(run, scope, flow.callee.of, flow.args[0]);
  if (word.CANNOT_REFUSE.test(spell(flow.callee))) return unknown();
  const { callee, receiver } = calleeOf(run, scope, flow.callee);
  const types = flow.args.length === 0 ? (flow.typeArguments ?? []) : [];
  const { items = [], fields = new Map() } = optionOf("object", collect(run, scope, flow.args)) ?? {};
  if (!run.path) return [];
  const name = flow.callee.kind === "call" ? "" : nameOf(flow);
  const site = { file: scope.file, line: headOf(flow)?.line ?? 0 };
  const call: Call = { name, items, fields, site, use: { file: scope.file, flow }, isDiscarded };
  if (run.subject.declared.has(name)) return refuse(run, call);
  if (run.path.isGated && word.GIVES_GUEST.test(word.plain(name))) run.admitsGuest = true;
  if (optionOf("object", callee)?.operator) return callee;
  if (receiver && isAll("function", receiver) && /^(?:bind|apply)$/.test(name))
    return name === "bind"
      ? receiver
      : invoke(run, receiver, { ...call, items: optionOf("object", items[1])?.items ?? [] });
  // A handler that gets as far as signing the caller in has not turned the caller away.
  if (
    !run.subject.isGuard &&
    word.SIGNS_IN.test(word.plain(name)) &&
    (!optionOf("function", callee) ||
      /pass|credential|email|username|login|body|dto/i.test(flow.args.map(spell).join())) &&
    originOf(contentsOf(argumentsOf(call).flat())) & From.input
  )
    return run.pass();
  // A variable that is given to a parser of the request holds the caller's input from then on.
  if (/bind|decode|unmarshal|pars|read|valid/i.test(name))
    for (const each of flow.args)
      if (
        each.kind === "name" &&
        localOf(scope, each.name)?.every(
          (atom) =>
            atom.kind === "object" ||
            (atom.kind === "unknown" && !atom.role) ||
            (atom.kind === "constant" && atom.value === null),
        ) &&
        contentsOf([receiver ?? [], ...items].flat()).some(
          (atom) => atom.from & From.input || (atom.kind === "unknown" && atom.role === "request"),
        ) &&
        !run.subject.isGuard
      )
        assign(run, scope, each, unknown(From.input, each.name, "input"));
  const isOwn = (atom: Atom): boolean =>
    atom.kind === "function" || atom.kind === "next" || (atom.kind === "object" && atom.isClass === true);
  if (callee.some(isOwn)) return invoke(run, callee.filter(isOwn), call);
  const object = optionOf("object", callee);
  const entry = object?.type && entryOf(run, object);
  if (entry?.name.startsWith("__")) return invoke(run, entry.method, call);
  return callLibrary(run, scope, callee, receiver, {
    ...call,
    items: [...items, ...types.map((type) => unknown(0, nameOf(type)))],
  });
}
