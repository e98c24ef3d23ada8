// The values that the linker computes with. Anything that the source does not settle is `unknown`, never a guess.

import type { Argument, ClassCode, Expr, FunctionCode } from "../../model/program.ts";
import type { Site } from "../../model/project-map.ts";
import type { Scope } from "./scope.ts";
import type { Semantics } from "./semantics.ts";

/** A value. `undefined` stands for null and None too. */
export type Value = string | number | boolean | undefined | Composite;

/** A value that is not a primitive. */
export type Composite = Unknown | Either | List | Table | Closure | ClassValue | ModuleValue | External | Native;

/** A value known only at run time. */
export interface Unknown {
  kind: "unknown";
  /** It is this environment variable. */
  env?: string;
  /** It comes from project code that could not be found, so routes may be hidden in it. */
  lost?: true;
  /** It comes from a parameter of a function that no evaluated code calls. */
  parameter?: true;
  /** The call that gave it, if that was given a function, which it may wrap. */
  madeBy?: Call;
  /** It comes from the function of this name, whose body was not followed. */
  unfollowed?: string;
}

/** One of several values, by a condition that is known only at run time. */
export interface Either {
  kind: "either";
  options: Value[];
  /** The options that remain while some environment variables are not set, and the notes that name those. */
  usual?: { options: Value[]; notes: string };
}

/** An array, list or tuple. */
export interface List {
  kind: "list";
  items: Value[];
  /** How many unsettled conditions were in force when it was made. */
  unknownConditions?: number;
  /** Some items may not be there at run time, so their places are not known. */
  loose?: true;
  /** It starts empty at the top of a module, so code that is not followed may fill it. */
  registry?: true;
  /** It counts as false when empty. */
  rich?: true | undefined;
}

/** An object, a dictionary or an instance of a class. */
export interface Table {
  kind: "table";
  fields: Map<string, Value>;
  /** It may have fields besides these. */
  open: boolean;
  /** How many unsettled conditions were in force when it was made. */
  unknownConditions: number;
  /** It is a dictionary with methods, such as `items`. */
  rich?: true | undefined;
  of?: ClassValue;
  /** What a framework's base class made of it: the router, for a class that extends one. */
  host?: Value;
  /** For an object among a client's routes: where it is, and as the only argument, how it is written. */
  placed?: Pick<Call, "site" | "written">;
}

/** A function, with the scope it was made in and the `this` it is bound to. */
export interface Closure {
  kind: "function";
  code: FunctionCode;
  scope: Scope;
  self?: Value;
  /** The class that declares it. */
  home?: ClassValue;
  /** What code has assigned to it, such as `plugin.autoPrefix`. */
  fields?: Map<string, Value>;
  /** The first name that it was bound to. */
  name?: string;
  /** Where it starts, if it is a method. */
  line?: number;
  /** The call that made and returned it. */
  madeBy?: Call;
}

/** A class. */
export interface ClassValue {
  kind: "class";
  code: ClassCode;
  scope: Scope;
  bases: Value[];
  keywords: ReadonlyMap<string, Value>;
  statics: Map<string, Value>;
}

/** A module of the project. */
export interface ModuleValue {
  kind: "module";
  file: string;
}

/** Something from a package, kept as the steps that led to it: `pg.text("id").notNull()`. */
export interface External {
  kind: "external";
  package: string;
  /** The rules of the language that imported it. */
  semantics?: Semantics | undefined;
  /** The last name taken, or "" for the package itself. */
  name: string;
  /** Set if this is the result of calling `parent`. */
  call?: Call;
  parent?: External;
  /** The project's class on which it was taken, as in `ItemView.as_view`, or that it is called to make. */
  subclass?: ClassValue;
  /** The instance of `subclass` that it is called to set up. */
  instance?: Table;
}

/** Something whose behaviour freshmap knows, such as a router or `path.join`. */
export interface Native {
  kind: "native";
  get?(key: string): Value;
  /** The member under a name that is known only at run time. */
  getUnknown?(key?: Value): Value;
  set?(key: string, value: Value): void;
  call?(call: Call): Value;
  /** What the framework's module keeps behind it. */
  subject?: object;
  /** It is a router's `get`, `post` or the like. */
  verb?: true;
  /** The global name, where a schema may use it as a type. */
  name?: string;
  /** Set for a regular expression. */
  pattern?: RegExp;
  /** An object that it is spread into has all its members, though their names are not known. */
  spreads?: true;
  /** What a loop over it meets. */
  items?(): Value[];
  /** Told when it is the first argument of a call into a package. */
  shownTo?(callee: External): void;
}

/** The arguments of a call, and where it is. */
export interface Call {
  args: Value[];
  keywords: ReadonlyMap<string, Value>;
  site: Site;
  /** The arguments as they are written. */
  written?: readonly Argument[];
  /** What is called, as it is written. */
  callee?: Expr;
}

/** The plain unknown. */
export const UNKNOWN: Unknown = { kind: "unknown" };

/** The unknown that stands for project code that was not found. */
export const LOST: Unknown = { kind: "unknown", lost: true };

/** The keywords of a call that has none. */
export const NO_KEYWORDS: ReadonlyMap<string, Value> = new Map();

/** The most items that a list keeps. */
export const MAX_ITEMS = 10_000;

const MAX_OPTIONS = 16;

/** Whether a value is of a kind. */
export function is<Kind extends Composite["kind"]>(
  kind: Kind,
  value: Value,
): value is Extract<Composite, { kind: Kind }> {
  return typeof value === "object" && value.kind === kind;
}

/** The result of using an unknown value: keeps its origin, drops `madeBy`. */
export function withoutMaker(value: Unknown): Unknown {
  if (!value.madeBy) return value;
  return value.unfollowed ? { ...UNKNOWN, unfollowed: value.unfollowed } : UNKNOWN;
}

/** Whether an item of a list may stand for any number of them. */
export function standsForMany(item: Value): boolean {
  return is("unknown", item) && item.env === undefined;
}

/** Gives a function that has no name yet the one that it is bound to. */
export function named(name: string | undefined, value: Value): Value {
  if (is("function", value) && name && !/^[%*]/.test(name)) value.name ??= name;
  return value;
}

/** The values that a value may be. */
export function optionsOf(value: Value): Value[] {
  return is("either", value) ? value.options : [value];
}

/** The value that is one of these. */
export function either(values: readonly Value[]): Value {
  const options: Value[] = [];
  for (const value of values) {
    for (const option of optionsOf(value)) if (!options.includes(option)) options.push(option);
    if (options.length > MAX_OPTIONS) return UNKNOWN;
  }
  return options.length > 1 ? { kind: "either", options } : options[0];
}

/** A list of these items. */
export function listOf(items: Value[]): List {
  return { kind: "list", items };
}

/** A table with exactly these fields. */
export function tableOf(fields?: Iterable<readonly [string, Value]>, unknownConditions = 0): Table {
  return { kind: "table", fields: new Map(fields), open: false, unknownConditions };
}

/** The next step from something in a package. */
export function externalMember(parent: External, name: string): External {
  return { kind: "external", package: parent.package, semantics: parent.semantics, name, parent };
}

/** A native function. */
export function nativeFunction(call: (call: Call) => Value): Native {
  return { kind: "native", call };
}

/** An object with these members, and others that are unknown. */
export function namespaceOf(members: Record<string, Value>): Native {
  return { kind: "native", get: (key) => (Object.hasOwn(members, key) ? members[key] : UNKNOWN) };
}

/** Every value in nested lists and alternatives. Past the bounds, one unknown stands for the rest. */
export function flatten(value: Value): Value[] {
  const found: Value[] = [];
  let steps = 0;
  const visit = (each: Value, depth: number): void => {
    const inner = is("list", each) ? each.items : is("either", each) ? each.options : undefined;
    if (!inner || depth > 4) found.push(inner ? UNKNOWN : each);
    else for (let index = 0; index < inner.length && steps++ < MAX_ITEMS; index++) visit(inner[index], depth + 1);
  };
  visit(value, 0);
  return steps > MAX_ITEMS ? [...new Set([...found, UNKNOWN])] : found;
}

/** A field of an options object: missing if there is no object, unknown if the object is. */
export function optionOf(value: Value, key: string): Value {
  if (is("either", value)) return either(value.options.map((option) => optionOf(option, key)));
  if (is("table", value)) return value.fields.has(key) || !value.open ? value.fields.get(key) : UNKNOWN;
  return is("unknown", value) || is("external", value) ? UNKNOWN : undefined;
}

/** An argument that is given by keyword or at a position. */
export function argumentOf(call: Call, keyword: string, position = -1): Value {
  if (call.keywords.has(keyword)) return call.keywords.get(keyword);
  return call.args[position] ?? (call.keywords.has("**") ? UNKNOWN : undefined);
}

/** The calls that led to a value from a package, first to last, each under the name that was called. */
export function callsOf(value: Value): (Call & { name: string })[] {
  const calls: (Call & { name: string })[] = [];
  for (let step = is("external", value) ? value : undefined; step; step = step.parent) {
    if (step.call) calls.unshift({ ...step.call, name: step.name });
  }
  return calls;
}
