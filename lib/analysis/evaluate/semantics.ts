// Where languages differ, as far as the evaluator is concerned. Each language gives one of these.

import type { Instance, Machine } from "./machine.ts";
import type { Scope } from "./scope.ts";
import type { Call, ClassValue, Closure, External, Table, Value } from "./values.ts";

/** The rules of one language. */
export interface Semantics {
  /** Whether a block has names of its own, or shares those of its function. */
  blockScopes: boolean;
  /** How a method gets its instance: under the name `this`, or as its first parameter. */
  receiver: "this" | "parameter";
  /** The name of the method that sets up an instance. */
  constructorName: string;
  /** Whether a class's body runs as a block does: it applies its decorators, and each field sees those before it. */
  runsClassBodies?: true;
  /** Whether a decorator is any expression that gives a function, and not the name of a type with arguments. */
  callsDecorators?: true;
  /** Whether a dictionary has methods such as `items`, and an empty list counts as false. */
  richCollections?: true;
  /** Whether a string's `replace` changes every occurrence. */
  replacesAll?: true;
  /** Whether a framework is left to its reader even where the project holds its source. */
  skipsFrameworkSource?: true;
  /** The value of a name that no scope binds. */
  global(machine: Machine, file: string, name: string): Value;
  /** The scope of another file that binds a name which this file can assign to, as files of one package can. */
  globalScope?(machine: Machine, file: string, name: string): Scope | undefined;
  /** Prepares a module's scope, before its statements run. */
  startModule?(machine: Machine, instance: Instance): void;
  /** The value that a module exports under a name. */
  exportNamed(machine: Machine, file: string, name: string): Value;
  /** A package's usual name. */
  packageName?(specifier: string): string;
  /** A member of a library that the language knows, or undefined to leave it symbolic. */
  libraryMember?(machine: Machine, object: External, key: string): Value;
  /** The result of a call into such a library, or undefined to leave it symbolic. */
  libraryCall?(machine: Machine, callee: External, call: Call): Value;
  /** What a call gives, in a language where the declared type says more than an unknown result does. */
  typedResult?(machine: Machine, callee: Closure, result: Value, call: Call): Value;
  /** A field's value, given what it is declared with. */
  fieldValue?(declared: Value): Value;
  /** Adjusts an instance whose fields have their defaults, before its constructor runs. */
  prepareInstance?(self: Table, of: ClassValue): void;
  /** Whether a class with no constructor takes its typed fields as arguments, in order. */
  takesFields?(of: ClassValue): boolean;
}
