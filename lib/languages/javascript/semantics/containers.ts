// The dependency injection containers through which code gets at its routers: Awilix, Inversify, tsyringe and TypeDI.

import type { Call, External, Machine, Native, Value } from "../../../analysis/index.ts";
import {
  callsOf,
  callValue,
  callWith,
  chainable,
  entriesOf,
  injector,
  is,
  LOST,
  listOf,
  nameOf,
  namespaceOf,
  nativeFunction,
  optionOf,
  UNKNOWN,
} from "../../../analysis/index.ts";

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
  const provide = (token: Value): Value =>
    is("list", token) ? listOf(bindings.get(token.items[0])?.map(make) ?? [UNKNOWN]) : bindings.get(token)?.at(-1);
  const resolve = injector(machine, site, provide);
  const make = (target: Value): Value => (is("class", target) ? resolve(target) : target);
  const registry = { bindings, resolve };
  registries.set(machine, registry);
  return registry;
}

function bind({ bindings }: Registry, token: Value, target: Value): void {
  if (!is("unknown", token)) bindings.set(token, [...(bindings.get(token) ?? []), target]);
}

/** Inversify's `bind(token)`, which goes on with `.to(Class)`. */
function binder(registry: Registry): Native {
  return nativeFunction(({ args: [token] }) => {
    return chainable((key, { args }) => {
      if (key === "to" || key === "toConstantValue") bind(registry, token, args[0]);
      return UNKNOWN;
    });
  });
}

/** An Awilix container. Each class or function gets the `cradle`, whose members are the other registrations. */
function awilixContainer(machine: Machine): Native {
  const resolvers = new Map<string, Value>();
  const made = new Map<string, Value>();
  const resolve = (name: string): Value => {
    // `asClass(Users).singleton()`
    const [resolver] = callsOf(resolvers.get(name));
    if (!resolver || resolver.name === "asValue") return resolver ? resolver.args[0] : LOST;
    if (!made.has(name))
      made.set(name, UNKNOWN).set(name, callValue(machine, resolver.args[0], callWith(resolver, cradle)));
    return made.get(name);
  };
  const cradle: Native = { kind: "native", get: resolve };
  const register = nativeFunction(({ args: [first, second] }) => {
    const entries = typeof first === "string" ? [[first, second] as const] : entriesOf(machine, first).entries;
    for (const [name, resolver] of entries) resolvers.set(name, resolver);
    return self;
  });
  const self = namespaceOf({ cradle, register, resolve: nativeFunction(({ args }) => resolve(nameOf(args[0]) ?? "")) });
  return self;
}

/** The result of a call on a container, or undefined. */
export function callContainer(machine: Machine, { package: from, name }: External, call: Call): Value {
  if (from === "awilix" && name === "createContainer") return awilixContainer(machine);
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
      return registry.resolve(listOf([token]));
    default:
      return undefined;
  }
}
