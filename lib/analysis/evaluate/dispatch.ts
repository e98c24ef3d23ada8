// Calls through an interface that hand over a router. Only the running program knows their receivers.

import type { FunctionCode } from "../../model/program.ts";
import { callValue } from "./call.ts";
import { bounded, type Machine, type Speculation } from "./machine.ts";
import { memberOf } from "./member.ts";
import { type Call, type Closure, is, nativeFunction, UNKNOWN, type Value } from "./values.ts";

interface Pending {
  name: string;
  call: Call;
  speculation: Speculation | undefined;
}

const pending = new WeakMap<Machine, Pending[]>();

function subjectOf(value: Value): object | undefined {
  return is("native", value) ? value.subject : undefined;
}

/** `receiver.name`. If that is not known, a call of it with a router is kept for `dispatchPending`. */
export function methodOfUnknown(machine: Machine, { args: [receiver, key] }: Call): Value {
  const name = String(key);
  const method = memberOf(machine, receiver, name);
  if (!is("unknown", method) || method.lost) return method;
  return nativeFunction((call) => {
    if (call.args.some(subjectOf))
      pending.set(machine, [...(pending.get(machine) ?? []), { name, call, speculation: machine.speculation }]);
    return UNKNOWN;
  });
}

/** Whether a function has a body that no code was seen to call. */
export function isUncalled({ called, speculations }: Machine, code: FunctionCode): boolean {
  return code.body !== undefined && (!called.has(code) || speculations.get(code)?.withdrawn === false);
}

/**
 * Makes a language's pending calls, once all other code has run, on each method that `candidates` gives. Where
 * several places could call a method with different routers, none is chosen.
 */
export function dispatchPending(
  machine: Machine,
  language: string,
  candidates: (name: string, call: Call) => Closure[],
): void {
  const isOwn = ({ call }: Pending): boolean => machine.modules.languageOf(call.site.file) === language;
  const { own = [], other = [] } = Object.groupBy(pending.get(machine) ?? [], (each) =>
    isOwn(each) ? "own" : "other",
  );
  pending.set(machine, other);
  const live = own.filter(({ speculation }) => !speculation?.withdrawn);
  for (const [name, [first, ...others]] of Map.groupBy(live, (each) => each.name)) {
    const differs = ({ call }: Pending): boolean =>
      call.args.some((arg, at) => subjectOf(arg) !== subjectOf(first?.call.args[at]));
    if (!first || others.some(differs)) continue;
    for (const method of candidates(name, first.call))
      bounded(machine, method.scope.file, () => callValue(machine, method, first.call));
  }
}
