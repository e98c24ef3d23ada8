// Classes: their fields with defaults, their methods, and instances of them.

import type { ClassCode, FunctionCode, MemberCode } from "../../model/program.ts";
import { callValue, callWith, makeClosure } from "./call.ts";
import { evaluate, evaluateArguments } from "./expression.ts";
import { type Machine, withdrawSpeculation } from "./machine.ts";
import { memberOf } from "./member.ts";
import { innerScope, type Scope } from "./scope.ts";
import { unlessSecret } from "./secrets.ts";
import type { Semantics } from "./semantics.ts";
import type { Call, ClassValue, External, Table, Value } from "./values.ts";
import { externalMember, is, named, nativeFunction, tableOf, UNKNOWN } from "./values.ts";

/** Declares a class. Its members are evaluated when they are used. */
export function declareClass(machine: Machine, scope: Scope, code: ClassCode): ClassValue {
  const { args: bases, keywords } = evaluateArguments(machine, scope, code.bases);
  const declared: ClassValue = { kind: "class", code, scope, bases, keywords, statics: new Map() };
  machine.classes.push(declared);
  // One of the decorators may be a router's.
  for (const { decorators = [], line } of machine.semanticsOf(scope.file).runsClassBodies ? code.members : []) {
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
export function constructorOf(machine: Machine, owner: ClassValue): FunctionCode {
  return functionOf(constructorMember(machine, owner) ?? {}) ?? {};
}

function constructorMember(machine: Machine, { code, scope }: ClassValue): MemberCode | undefined {
  const { constructorName } = machine.semanticsOf(scope.file);
  return code.members.find(({ name }) => name === constructorName);
}

/** Whether a member is the constructor, in a language where code calls it by name: `Base.__init__(self)`. */
export function namesInitializer({ receiver, constructorName }: Semantics, key: string): boolean {
  return receiver === "parameter" && key === constructorName;
}

/** The members that a class declares or inherits, the inherited first. Of two with one name, the nearer wins. */
export function membersOf(start: ClassValue): [owner: ClassValue, member: MemberCode][] {
  const all = lineageOf(start)
    .toReversed()
    .flatMap((owner) => owner.code.members.map((member): [ClassValue, MemberCode] => [owner, member]));
  return [...new Map(all.map((entry) => [entry[1].name, entry])).values()];
}

/** The value that a field is declared with. */
export function initialValue(machine: Machine, owner: ClassValue, member: MemberCode, self: Value = owner): Value {
  if (member.value === undefined) return UNKNOWN;
  const scope = innerScope(owner.scope, machine.unknownConditions);
  scope.names.set("this", self);
  const { runsClassBodies, fieldValue } = machine.semanticsOf(scope.file);
  // A literal uses no other field, and a large enum has little else.
  if (runsClassBodies && Array.isArray(member.value)) {
    const earlier = owner.code.members.slice(0, owner.code.members.indexOf(member));
    machine.fuel -= earlier.length >> 4;
    for (const each of earlier)
      if (each.value !== undefined && !each.kind) scope.names.set(each.name, () => initialValue(machine, owner, each));
  }
  const value = unlessSecret(member.name, evaluate(machine, scope, member.value));
  if (!member.kind) named(`${owner.code.name}.${member.name}`, value);
  return fieldValue ? fieldValue(value) : value;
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
    const unbound = member.static && machine.semanticsOf(owner.scope.file).receiver === "parameter";
    machine.waiting.delete(value.code);
    const place = { name: `${owner.code.name}.${key}`, line: member.line };
    const method = makeClosure(machine, { ...value, ...place, self: unbound ? undefined : self, home: owner });
    const site = { file: owner.scope.file, line: member.line };
    return { value: member.kind === "getter" ? callValue(machine, method, callWith({ site })) : method };
  }
  return undefined;
}

function initializeFields(machine: Machine, self: Table, owner: ClassValue): void {
  for (const member of owner.code.members) {
    if (!member.kind && !member.static && member.value !== undefined)
      self.fields.set(member.name, initialValue(machine, owner, member, self));
  }
}

function construct(machine: Machine, self: Table, lineage: readonly ClassValue[], call: Call): void {
  const owner = lineage.find((each) => constructorMember(machine, each));
  if (owner) {
    callValue(
      machine,
      inherited(machine, [owner], self, machine.semanticsOf(owner.scope.file).constructorName)?.value,
      call,
    );
    return;
  }
  // With no constructor of the project's, a dataclass takes its fields, and a framework's class makes what it makes.
  const declared = self.of && machine.semanticsOf(self.of.scope.file).takesFields?.(self.of) ? membersOf(self.of) : [];
  const fields = declared.filter(([, { type, kind }]) => type && !kind).slice(0, call.args.length);
  for (const [index, [, { name }]] of fields.entries()) self.fields.set(name, call.args[index]);
  for (const [name, value] of call.keywords) self.fields.set(name, value);
  adopt(machine, self, call);
}

function adopt(machine: Machine, self: Table, call: Call): void {
  const subclass = self.of;
  // A package's mixins may come before the class that makes something.
  for (const base of subclass ? externalBases(subclass) : []) {
    const host = subclass && !self.host && callValue(machine, { ...base, subclass, instance: self }, call);
    if (is("native", host)) self.host = host;
  }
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
  const semantics = machine.semanticsOf(home.scope.file);
  const initialize = (call: Call): Value => {
    if (is("table", self)) construct(machine, self, above, call);
    return undefined;
  };
  const get = (key: string): Value => {
    if (namesInitializer(semantics, key)) return nativeFunction(initialize);
    const member = inherited(machine, above, self, key);
    if (member) return member.value;
    // In a static method, it is the member of a package's class.
    const [base] = externalBases(home);
    if (semantics.receiver === "this" && is("class", self) && base)
      return { ...externalMember(base, key), subclass: self };
    return memberOf(machine, is("table", self) ? self.host : UNKNOWN, key);
  };
  return {
    kind: "native",
    get,
    call: semantics.receiver === "parameter" ? () => ({ kind: "native", get }) : initialize,
  };
}

/** Makes an instance: fields get their defaults, base classes first, and then the constructor runs. */
export function instantiate(machine: Machine, of: ClassValue, call: Call): Value {
  const lineage = lineageOf(of);
  for (const { code } of lineage) {
    machine.instantiated.add(code);
    withdrawSpeculation(machine, code);
  }
  const self: Table = { ...tableOf([], machine.unknownConditions), of, open: true };
  // A constructor's `private base: string` is set before the fields, which may use it.
  const { params = [], properties = [] } = constructorOf(machine, of);
  for (const name of properties) self.fields.set(name, call.args[params.indexOf(name)] ?? UNKNOWN);
  for (const owner of lineage.toReversed()) initializeFields(machine, self, owner);
  machine.semanticsOf(of.scope.file).prepareInstance?.(self, of);
  construct(machine, self, lineage, call);
  for (const owner of lineage) {
    // Taking a method notes it as waiting, if it could add routes.
    for (const member of owner.code.members) {
      if (member.kind === "method" && functionOf(member)?.routing) inherited(machine, lineage, self, member.name);
    }
  }
  return self;
}
