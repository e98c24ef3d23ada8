// Dependency injection containers, from which code gets the instance that holds a router.
import { callValue, callWith } from "../evaluate/call.ts";
import type { Machine } from "../evaluate/machine.ts";
import { type Call, type External, is, type Value } from "../evaluate/values.ts";

const CONTAINERS = new Set(["tsyringe", "typedi", "inversify"]);

/** `container.resolve(SomeClass)` is an instance of the class; any other call gives undefined. */
export function resolveFromContainer(machine: Machine, callee: External, call: Call): Value {
  const [wanted] = call.args;
  const resolves = CONTAINERS.has(callee.package) && (callee.name === "resolve" || callee.name === "get");
  return resolves && is("class", wanted) ? callValue(machine, wanted, callWith(call)) : undefined;
}
