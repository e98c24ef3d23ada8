// Classes: their fields with defaults, their methods, and instances of them.

import { isPython } from "../link/modules.ts";
import type { ClassCode, FunctionCode, MemberCode } from "../model/program.ts";
import { callValue, callWith, makeClosure } from "./call.ts";
import { evaluate, evaluateArguments } from "./expression.ts";
import { type Machine, withdrawTrial } from "./machine.ts";
import { memberOf } from "./member.ts";
import { innerScope, type Scope } from "./scope.ts";
import { assumed } from "./text.ts";
import {
  argumentOf,
  type Call,
  type ClassValue,
  callsOf,
  type External,
  is,
  nativeFunction,
  type Table,
  tableOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** Declares a class. Its members are evaluated when they are used. */
export function declareClass(machine: Machine, scope: Scope, code: ClassCode): ClassValue {
  const { args: bases, keywords } = evaluateArguments(machine, scope, code.bases);
  const declared: ClassValue = { kind: "class", code, scope, bases, keywords, statics: new Map() };
  machine.classes.push(declared);
  // Python shows each method to its decorators now, and one of them may be a router's.
  for (const { decorators = [], line } of isPython(scope.file) ? code.members : []) {
    const site = { file: scope.file, line };
    for (const each of decorators) callValue(machine, evaluate(machine, scope, each), callWith({ site }, UNKNOWN));
  }
  return declared;
}

/** A class and those of the project that it inherits from, nearest first. */
export function lineageOf(start: ClassValue): ClassValue[] {
  const lineage = new Set([start]);
  for (const each of lineage) for (const base of each.bases) if (is("class", base)) lineage.add(base);
  return [...lineage];
}

/** The classes from packages that a class inherits from. */
export function externalBases(start: ClassValue): External[] {
  return lineageOf(start).flatMap(({ bases }) => bases.filter((base) => is("external", base)));
}

/** The code of a member that is written as a function. */
export function functionOf({ value }: Pick<MemberCode, "value">): FunctionCode | undefined {
  return Array.isArray(value) && value[0] === "fn" ? value[1] : undefined;
}

/** The constructor that a class declares itself; empty if it has none. */
export function constructorOf({ members }: ClassCode): FunctionCode {
  const declared = members.find(({ name }) => name === "constructor" || name === "__init__");
  return (declared && functionOf(declared)) ?? {};
}

/** The members that a class declares or inherits, the inherited first. Of two with one name, the nearer stands. */
export function membersOf(start: ClassValue): [owner: ClassValue, member: MemberCode][] {
  const all = lineageOf(start)
    .toReversed()
    .flatMap((owner) => owner.code.members.map((member): [ClassValue, MemberCode] => [owner, member]));
  return [...new Map(all.map((entry) => [entry[1].name, entry])).values()];
}

/** The value that a field is declared with. In Python, the names of the fields before it are in scope. */
export function initialValue(machine: Machine, owner: ClassValue, member: MemberCode, self: Value = owner): Value {
  if (member.value === undefined) return UNKNOWN;
  const scope = innerScope(owner.scope, machine.doubt);
  scope.names.set("this", self);
  if (isPython(scope.file)) {
    for (const earlier of owner.code.members) {
      if (earlier === member) break;
      if (earlier.value !== undefined && !earlier.kind)
        scope.names.set(earlier.name, () => initialValue(machine, owner, earlier));
    }
  }
  const value = evaluate(machine, scope, member.value);
  const field = is("external", value) && value.package === "dataclasses" && value.call;
  return field ? (argumentOf(field, "default") ?? UNKNOWN) : value;
}

/** A member that a class declares or inherits, bound to `self`; undefined if there is none. */
export function inherited(
  machine: Machine,
  lineage: readonly ClassValue[],
  self: Value,
  key: string,
): { value: Value } | undefined {
  for (const owner of lineage) {
    if (owner.statics.has(key)) return { value: owner.statics.get(key) };
    const member = owner.code.members.findLast(({ name }) => name === key);
    if (!member) continue;
    const value = initialValue(machine, owner, member, self);
    if (!member.kind || !is("function", value)) {
      owner.statics.set(key, value);
      return { value };
    }
    const unbound = member.static && isPython(owner.scope.file);
    machine.waiting.delete(value.code);
    const method = makeClosure(machine, { ...value, self: unbound ? undefined : self, home: owner });
    const site = { file: owner.scope.file, line: member.line };
    return { value: member.kind === "getter" ? callValue(machine, method, callWith({ site })) : method };
  }
  return undefined;
}

/** A settings class reads each field from the environment, so a default is an assumption and decides no condition. */
function settingOf(declared: Value, name: string): Value {
  const field = callsOf(declared).at(-1);
  const value = field?.name === "Field" ? argumentOf(field, "default", 0) : declared;
  return typeof value === "string"
    ? assumed(value)
    : is("table", value)
      ? value
      : { kind: "unknown", env: name.toUpperCase() };
}

function initializeFields(machine: Machine, self: Table, owner: ClassValue): void {
  for (const member of owner.code.members) {
    if (!member.kind && !member.static && member.value !== undefined)
      self.fields.set(member.name, initialValue(machine, owner, member, self));
  }
}

function construct(machine: Machine, self: Table, lineage: readonly ClassValue[], call: Call): void {
  const owner = lineage.find(({ code }) =>
    code.members.some(({ name }) => name === "constructor" || name === "__init__"),
  );
  if (owner) {
    callValue(
      machine,
      inherited(machine, [owner], self, isPython(owner.scope.file) ? "__init__" : "constructor")?.value,
      call,
    );
    return;
  }
  // With no constructor of the project's, a dataclass takes its fields, and a framework's class makes what it makes.
  const declared =
    self.of && isPython(self.of.scope.file) && externalBases(self.of).every(({ name }) => name === "NamedTuple")
      ? membersOf(self.of)
      : [];
  const fields = declared.filter(([, { type, kind }]) => type && !kind).slice(0, call.args.length);
  for (const [index, [, { name }]] of fields.entries()) self.fields.set(name, call.args[index]);
  for (const [name, value] of call.keywords) self.fields.set(name, value);
  adopt(machine, self, call);
}

function adopt(machine: Machine, self: Table, call: Call): void {
  const heir = self.of;
  const [base] = heir ? externalBases(heir) : [];
  const host = heir && base && callValue(machine, { ...base, heir }, call);
  if (is("native", host)) self.host = host;
}

/** The constructor of these classes, or with none, of the package's class, as a function that takes the instance first. */
export function explicitInitializer(machine: Machine, lineage: readonly ClassValue[]): Value {
  return nativeFunction(({ args: [self, ...args], ...call }) => {
    if (is("table", self)) construct(machine, self, lineage, { ...call, args });
    return undefined;
  });
}

/** What `super` means in a method of `home`. */
export function superOf(machine: Machine, home: ClassValue, self: Value): Value {
  const above = lineageOf(home).slice(1);
  const initialize = (call: Call): Value => {
    if (is("table", self)) construct(machine, self, above, call);
    return undefined;
  };
  const get = (key: string): Value => {
    if (key === "__init__") return nativeFunction(initialize);
    return (
      inherited(machine, above, self, key) ?? { value: memberOf(machine, is("table", self) ? self.host : UNKNOWN, key) }
    ).value;
  };
  return { kind: "native", get, call: isPython(home.scope.file) ? () => ({ kind: "native", get }) : initialize };
}

/** Makes an instance: fields get their defaults, base classes first, and then the constructor runs. */
export function instantiate(machine: Machine, of: ClassValue, call: Call): Value {
  const lineage = lineageOf(of);
  for (const { code } of lineage) {
    machine.instantiated.add(code);
    withdrawTrial(machine, code);
  }
  const self: Table = { ...tableOf([], machine.doubt), of, open: true };
  // A constructor's `private base: string` is set before the fields, which may use it.
  const { params = [], properties = [] } = constructorOf(of.code);
  for (const name of properties) self.fields.set(name, call.args[params.indexOf(name)] ?? UNKNOWN);
  for (const owner of lineage.toReversed()) initializeFields(machine, self, owner);
  if (externalBases(of).some(({ name }) => name === "BaseSettings")) {
    for (const [name, value] of self.fields) self.fields.set(name, settingOf(value, name));
  }
  construct(machine, self, lineage, call);
  for (const owner of lineage) {
    // Taking a method notes it as waiting, if it could add routes.
    for (const member of owner.code.members) {
      if (member.kind === "method" && functionOf(member)?.routing) inherited(machine, lineage, self, member.name);
    }
  }
  return self;
}
