// The dependency injection containers through which code gets at its routers: Inversify, tsyringe and TypeDI.

import { callValue, callWith } from "../../../evaluate/call.ts";
import { injector } from "../../../evaluate/injection.ts";
import type { Machine } from "../../../evaluate/machine.ts";
import {
  type Call,
  type External,
  is,
  listOf,
  type Native,
  nativeFunction,
  optionOf,
  UNKNOWN,
  type Value,
} from "../../../evaluate/values.ts";

const CONTAINERS = /^(?:tsyringe|typedi|inversify)$/;

/** What each token is bound to. All of a program's containers count as one. */
interface Registry {
  bindings: Map<Value, Value[]>;
  resolve(token: Value): Value;
}

const registries = new WeakMap<Machine, Registry>();

function registryOf(machine: Machine, { site }: Call): Registry {
  const known = registries.get(machine);
  if (known) return known;
  const bindings = new Map<Value, Value[]>();
  const registry = { bindings, resolve: injector(machine, site, (token) => bindings.get(token)?.at(-1)) };
  registries.set(machine, registry);
  return registry;
}

function bind({ bindings }: Registry, token: Value, target: Value): void {
  if (!is("unknown", token)) bindings.set(token, [...(bindings.get(token) ?? []), target]);
}

/** Inversify's `bind(token)`, which goes on with `.to(Class)`. */
function binder(registry: Registry): Native {
  return nativeFunction(({ args: [token] }) => {
    const step = (key: string): Value =>
      nativeFunction(({ args }) => {
        if (key === "to" || key === "toConstantValue") bind(registry, token, args[0]);
        return UNKNOWN;
      });
    return { kind: "native", get: step };
  });
}

/** The result of a call on a container, or undefined. */
export function callContainer(machine: Machine, { package: from, name }: External, call: Call): Value {
  if (!CONTAINERS.test(from)) return undefined;
  const registry = registryOf(machine, call);
  const [token, given] = call.args;
  switch (name) {
    case "bind":
    case "rebind":
      return callValue(machine, binder(registry), call);
    case "ContainerModule": {
      // Its function takes `bind`, or an object that has it.
      const options = { ...binder(registry), get: () => binder(registry) };
      return void callValue(machine, token, callWith(call, options));
    }
    case "register":
    case "registerSingleton":
    case "registerInstance":
    case "set":
      if (given !== undefined)
        bind(registry, token, optionOf(given, "useClass") ?? optionOf(given, "useValue") ?? given);
      return undefined;
    case "get":
    case "getAsync":
    case "resolve":
      return registry.resolve(token);
    case "getAll":
    case "resolveAll":
      return listOf(
        registry.bindings.get(token)?.map((each) => (is("class", each) ? registry.resolve(each) : each)) ?? [UNKNOWN],
      );
    default:
      return undefined;
  }
}
