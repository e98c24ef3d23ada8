// Dependency injection: an instance whose constructor and fields are given what their tokens or declared types name.

import type { Expr } from "../../model/program.ts";
import type { Site } from "../../model/project-map.ts";
import { callValue, callWith } from "./call.ts";
import { constructorOf, lineageOf, membersOf } from "./classes.ts";
import { evaluate } from "./expression.ts";
import type { Machine } from "./machine.ts";
import { injectedToken } from "./spelling.ts";
import { type ClassValue, is, UNKNOWN, type Value } from "./values.ts";

/** What a container gives for a token, if it is bound. A class stands for an instance of it. */
export type Provider = (token: Value) => Value;

/** The value of a declared type's name, such as a class. */
export function typeNamed(
  machine: Machine,
  { scope }: Pick<ClassValue, "scope">,
  type: string | null | undefined,
): Value {
  return type && /^\w+$/.test(type) ? evaluate(machine, scope, ["id", type]) : undefined;
}

/** Returns the function that resolves a token. Each class is made once. */
export function injector(machine: Machine, site: Site, provider: Provider): (token: Value) => Value {
  const made = new Map<ClassValue, Value>();

  const dependency = (owner: ClassValue, token: Expr | undefined, type: string | null | undefined): Value => {
    const bound = token === null || token === undefined ? UNKNOWN : resolve(evaluate(machine, owner.scope, token));
    return is("unknown", bound) ? resolve(typeNamed(machine, owner, type)) : bound;
  };

  const make = (declared: ClassValue): Value => {
    const owner = lineageOf(declared).find((each) => constructorOf(machine, each).body) ?? declared;
    const { params = [], types = [], tokens = [] } = constructorOf(machine, owner);
    const args = params.map((_, index) => dependency(owner, tokens[index], types[index]));
    const instance = callValue(machine, declared, callWith({ site }, ...args));
    for (const [home, { name, kind, type, decorators = [] }] of membersOf(declared)) {
      const token = kind ? undefined : injectedToken(decorators);
      if (token !== undefined && is("table", instance)) instance.fields.set(name, dependency(home, token, type));
    }
    return instance;
  };

  const resolve = (token: Value): Value => {
    const target = token === undefined ? undefined : (provider(token) ?? (is("class", token) ? token : undefined));
    if (!is("class", target)) return target ?? UNKNOWN;
    // A class in a cycle is unknown to itself.
    if (!made.has(target)) made.set(target, UNKNOWN).set(target, make(target));
    return made.get(target);
  };
  return resolve;
}
