// Calls: of the project's functions and classes, of what freshmap knows, and into packages.

import { instantiate, superOf } from "./classes.ts";
import { mapOptions } from "./defaults.ts";
import { startStep } from "./expression.ts";
import { conditionally, type Machine, noteGap, withdrawSpeculation } from "./machine.ts";
import { entriesOf } from "./member.ts";
import { handsRouter, isFarFromRoutes, recursesTooDeeply, unlessRepeated } from "./repeats.ts";
import { innerScope, type Scope } from "./scope.ts";
import { unlessSecret } from "./secrets.ts";
import { noReturns, resultOf, runBlock } from "./statement.ts";
import type { Call, Closure, Value } from "./values.ts";
import { externalMember, is, listOf, NO_KEYWORDS, optionsOf, tableOf, UNKNOWN, withoutMaker } from "./values.ts";

const MAX_FIELDS = 50;

/** Remembers a function, in case nothing turns out to call it. */
export function makeClosure(machine: Machine, closure: Closure): Closure {
  const { code } = closure;
  if (machine.called.has(code)) return closure;
  if (!machine.uncalled.has(code)) machine.uncalled.set(code, closure);
  if (code.routing !== undefined && !machine.waiting.has(code)) machine.waiting.set(code, closure);
  return closure;
}

/** A call with these arguments, made at the same place as another. */
export function callWith({ site }: Pick<Call, "site">, ...args: Value[]): Call {
  return { args, keywords: NO_KEYWORDS, site };
}

function handsVerb({ args, keywords }: Call): boolean {
  const isVerb = (arg: Value): unknown => is("native", arg) && arg.verb;
  return args.some(isVerb) || (keywords.size > 0 && [...keywords.values()].some(isVerb));
}

function callClosure(machine: Machine, callee: Closure, call: Call): Value {
  const { code, name } = callee;
  if (!code.body || isFarFromRoutes(machine, callee, call)) return name ? { ...UNKNOWN, unfollowed: name } : UNKNOWN;
  if (recursesTooDeeply(machine, callee, call)) return UNKNOWN;
  machine.called.add(code);
  machine.waiting.delete(code);
  machine.uncalled.delete(code);
  withdrawSpeculation(machine, code);
  return unlessRepeated(machine, callee, call, () => runBody(machine, callee, call));
}

function runBody(machine: Machine, callee: Closure, call: Call): Value {
  const { code, scope: outer, self, home } = callee;
  const scope = innerScope(outer, machine.unknownConditions);
  const { receiver, richCollections: rich, typedResult } = machine.semanticsOf(outer.file);
  const args = receiver === "parameter" && self !== undefined ? [self, ...call.args] : call.args;
  if (receiver === "this" && self !== undefined) scope.names.set("this", self);
  if (home) scope.names.set("super", () => superOf(machine, home, self));
  const params = code.params ?? [];
  if (receiver === "this" && params.length === 0) scope.names.set("arguments", listOf(args));
  for (const [index, name] of params.entries()) {
    if (name.startsWith("**"))
      scope.names.set(name.slice(2), {
        ...tableOf([...call.keywords].filter(([key]) => !params.includes(key))),
        rich,
      });
    else if (name.startsWith("*")) scope.names.set(name.slice(1), listOf(args.slice(index)));
    else scope.names.set(name, call.keywords.has(name) ? call.keywords.get(name) : args[index]);
  }
  const returned = noReturns();
  machine.stack.push({ code, call, unknownConditions: machine.unknownConditions });
  const exit = runBlock(machine, scope, code.body ?? [], returned);
  machine.stack.pop();
  const given = resultOf(returned, exit);
  const result = typeof given === "string" ? unlessSecret(callee.name ?? "", given) : given;
  noteMaker(result, scope, call);
  return typedResult ? typedResult(machine, callee, result, call) : result;
}

function isWithin(inner: Scope, scope: Scope): boolean {
  return inner === scope || (inner.block === true && inner.outer !== undefined && isWithin(inner.outer, scope));
}

/** Notes the call on the function that it made and returns: alone, as one of several choices, or as an object's only one. */
function noteMaker(result: Value, scope: Scope, call: Call): void {
  if (!is("function", result) && !is("table", result) && !is("either", result)) return;
  const isObject = is("table", result) && !result.of && result.fields.size < MAX_FIELDS;
  const held = isObject ? [...result.fields.values()] : optionsOf(result);
  const made = held.filter((each) => is("function", each)).filter((each) => isWithin(each.scope, scope));
  for (const each of isObject && made.length > 1 ? [] : made) {
    each.madeBy = call;
    // Its name inside the maker is the same for every function that is made.
    delete each.name;
  }
}

/** Calls a function that has a prototype, and so is a constructor. `Base.call(this)` sets up the instance that it is given. */
function construct(machine: Machine, callee: Closure, call: Call): Value {
  const { entries } = entriesOf(machine, callee.fields?.get("prototype"));
  const self = { ...tableOf(entries, machine.unknownConditions), open: true };
  const result = callClosure(machine, { ...callee, self: call.callee ? self : (callee.self ?? self) }, call);
  return result === undefined || !callee.code.body ? self : result;
}

function dispatch(machine: Machine, callee: Value, call: Call): Value {
  if (typeof callee !== "object") return UNKNOWN;
  if (callee.kind === "external" || (callee.kind === "unknown" && !callee.parameter)) {
    for (const arg of call.args) if (is("function", arg) && arg.code.routing) machine.handed.add(arg.code);
  }
  const followed =
    callee.kind === "function" ? callee.code.body : callee.kind !== "external" && callee.kind !== "unknown";
  if (!followed && handsVerb(call))
    noteGap(machine, call.site, "a router's method is handed to code that is not followed: routes may be missing");
  switch (callee.kind) {
    case "function":
      return callee.fields?.has("prototype") ? construct(machine, callee, call) : callClosure(machine, callee, call);
    case "class":
      return instantiate(machine, callee, call);
    case "native":
      if (callee.verb) for (const arg of call.args) if (is("function", arg)) machine.uncalled.delete(arg.code);
      return callee.call ? callee.call(call) : UNKNOWN;
    case "external":
      if (is("native", call.args[0])) call.args[0].shownTo?.(callee);
      return machine.onPackageCall(callee, call, machine) ?? { ...externalMember(callee, callee.name), call };
    case "either":
      return conditionally(machine, () => mapOptions(callee, (option) => [callValue(machine, option, call)]));
    case "unknown":
      if (callee.lost && handsRouter(call)) {
        noteGap(machine, call.site, "a router is handed to code that could not be found: routes may be missing");
      }
      return withoutMaker(callee);
    default:
      return UNKNOWN;
  }
}

/** Whether a value is a function, or is made by calls of which the innermost was given one. */
export function holdsFunction(value: Value, depth = 0): boolean {
  if (is("function", value) || (is("unknown", value) && value.madeBy)) return true;
  return is("external", value) && depth < 4 && holdsFunction(value.call?.args.at(-1), depth + 1);
}

/** Calls a value. `new` is a call too. */
export function callValue(machine: Machine, callee: Value, call: Call): Value {
  const isAllowed = startStep(machine);
  const result = isAllowed ? dispatch(machine, callee, call) : UNKNOWN;
  if (isAllowed) machine.depth--;
  const wraps =
    is("unknown", result) &&
    (result === UNKNOWN || result.unfollowed) &&
    call.callee &&
    call.args.some((arg) => holdsFunction(arg) || (is("native", arg) && arg.subject));
  return wraps ? { ...result, madeBy: call } : result;
}
