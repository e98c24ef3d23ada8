// Calls whose receiver only the running program knows: through an interface, or by the HTTP server.
import { callValue, callWith } from "../../../analysis/evaluate/call.ts";
import { dispatchPending, isUncalled } from "../../../analysis/evaluate/dispatch.ts";
import { bounded, type Machine } from "../../../analysis/evaluate/machine.ts";
import { type Closure, is, UNKNOWN } from "../../../analysis/evaluate/values.ts";
import { methodOf } from "./structs.ts";

/** The methods of this name that no code was seen to call, each bound to an unknown receiver. */
function uncalled(machine: Machine, name: string): Closure[] {
  const structs = machine.classes.filter(({ scope }) => scope.file.endsWith(".go"));
  const methods = structs.map((struct) => methodOf(machine, struct, name)).filter((each) => is("function", each));
  return methods.filter(({ code }) => isUncalled(machine, code)).map((method) => ({ ...method, self: UNKNOWN }));
}

/** Makes those calls, once all other code has run. */
export function finishCalls(machine: Machine): void {
  dispatchPending(machine, "go", (name, { args }) =>
    uncalled(machine, name).filter(({ code }) => code.params?.length === args.length + 1),
  );
  for (const method of uncalled(machine, "ServeHTTP").filter(({ code }) => code.routing)) {
    const site = { file: method.scope.file, line: method.code.line ?? 1 };
    bounded(machine, site.file, () => callValue(machine, method, callWith({ site }, UNKNOWN, UNKNOWN)));
  }
}
