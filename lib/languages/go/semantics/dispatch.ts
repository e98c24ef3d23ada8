// Calls whose receiver only the running program knows: through an interface, or by the HTTP server.
import type { Closure, Machine } from "../../../analysis/index.ts";
import { bounded, callValue, callWith, dispatchPending, is, isUncalled, UNKNOWN } from "../../../analysis/index.ts";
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
