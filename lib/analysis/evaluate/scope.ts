// Names and what they are bound to.
import type { Value } from "./values.ts";

/** A binding that is worked out when first used. */
export type Thunk = () => Value;

/** The names of one block, function or module. */
export interface Scope {
  file: string;
  names: Map<string, Value | Thunk>;
  outer: Scope | undefined;
  /** How many unsettled conditions were in force when it was opened. */
  unknownConditions: number;
  /** It is that of a block, and not of a function or a module. */
  block?: true;
  /** The names that it declares for a scope around it. */
  lifted?: Map<string, Scope>;
}

/** A scope inside another. */
export function innerScope(outer: Scope, unknownConditions: number): Scope {
  return { file: outer.file, names: new Map(), outer, unknownConditions };
}

/** The nearest scope that binds a name. */
export function scopeOf(scope: Scope | undefined, name: string): Scope | undefined {
  let owner = scope;
  while (owner && !owner.names.has(name)) owner = owner.outer;
  return owner;
}

/** The value of a name that this very scope binds. */
export function valueIn(scope: Scope, name: string): Value {
  const binding = scope.names.get(name);
  // A thunk is not replaced by its result: in an import cycle, the module it reads may not have finished yet.
  return typeof binding === "function" ? binding() : binding;
}
