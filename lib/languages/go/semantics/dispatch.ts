// Calls whose receiver only the running program knows: through an interface, or by the HTTP server.
import { callValue, callWith } from "../../../evaluate/call.ts";
import { bounded, type Machine, type Trial } from "../../../evaluate/machine.ts";
import { memberOf } from "../../../evaluate/member.ts";
import { routerOf } from "../../../evaluate/routers/graph.ts";
import { type Call, type Closure, is, nativeFunction, UNKNOWN, type Value } from "../../../evaluate/values.ts";
import { methodOf } from "./structs.ts";

/** The calls that gave a router to a method of something unknown. */
const pending = new WeakMap<Machine, { name: string; call: Call; trial: Trial | undefined }[]>();

/** `receiver.name`. If that is not known, a call of it with a router is kept for `finishCalls`. */
export function methodOfUnknown(machine: Machine, { args: [receiver, key] }: Call): Value {
  const name = String(key);
  const method = memberOf(machine, receiver, name);
  if (!is("unknown", method) || method.lost) return method;
  return nativeFunction((call) => {
    if (call.args.some(routerOf))
      pending.set(machine, [...(pending.get(machine) ?? []), { name, call, trial: machine.trial }]);
    return UNKNOWN;
  });
}

/** The methods of this name that could add routes, and that no code was seen to call. */
function uncalled(machine: Machine, name: string): Closure[] {
  const structs = machine.classes.filter(({ scope }) => scope.file.endsWith(".go"));
  const methods = structs.map((struct) => methodOf(machine, struct, name)).filter((each) => is("function", each));
  return methods.filter(({ code }) => machine.trials.get(code)?.withdrawn === false);
}

function run(machine: Machine, method: Closure, call: Call): void {
  bounded(machine, method.scope.file, () => callValue(machine, { ...method, self: UNKNOWN }, call));
}

/** Makes those calls once all other code has run. Where several places could call a method, none is chosen. */
export function finishCalls(machine: Machine): void {
  const live = pending.get(machine)?.filter(({ trial }) => !trial?.withdrawn) ?? [];
  pending.delete(machine);
  for (const [name, [first, ...others]] of Map.groupBy(live, (each) => each.name)) {
    const differs = ({ call }: { call: Call }): boolean =>
      call.args.some((arg, at) => routerOf(arg) !== routerOf(first?.call.args[at]));
    if (!first || others.some(differs)) continue;
    for (const method of uncalled(machine, name))
      if (method.code.params?.length === first.call.args.length + 1) run(machine, method, first.call);
  }
  for (const method of uncalled(machine, "ServeHTTP"))
    run(
      machine,
      method,
      callWith({ site: { file: method.scope.file, line: method.code.line ?? 1 } }, UNKNOWN, UNKNOWN),
    );
}
