// Applies decorators, and says which of them a function has.
import type { ClassValue, Closure, Machine, Scope, Value, WrittenAnnotation } from "../../../analysis/index.ts";
import { evaluate, functionOf, initialValue, innerScope, is, named, readAnnotation } from "../../../analysis/index.ts";
import { DECORATED, type MemberCode } from "../../../model/program.ts";
import type { Placed, PythonFunction } from "../code.ts";

/** A method as it is declared, bound to nothing. */
export function methodOf(owner: ClassValue, member: MemberCode): Closure | undefined {
  const code = member.kind && functionOf(member);
  return code && { kind: "function", code, scope: owner.scope, home: owner, name: `${owner.code.name}.${member.name}` };
}

function placedOn(subject: Closure | ClassValue): Placed[] {
  if (subject.kind === "function") return (subject.code as PythonFunction).decorators ?? [];
  const { decorators, line } = subject.code;
  return decorators.map((each) => [Array.isArray(each) && each[0] === "call" ? each[3] : line, each]);
}

/** The scope in which decorators are evaluated. Those of a method see its class's fields. */
function bodyScope(machine: Machine, subject: Closure | ClassValue): Scope {
  const scope = innerScope(subject.scope, machine.unknownConditions);
  const home = subject.kind === "function" ? subject.home : undefined;
  for (const member of home?.code.members ?? [])
    if (home && !member.kind && member.value !== undefined)
      scope.names.set(member.name, () => initialValue(machine, home, member));
  return scope;
}

/** The decorators of a function or a class, outermost first. */
export function decoratorsOn(machine: Machine, subject: Value): WrittenAnnotation[] {
  if (!is("function", subject) && !is("class", subject)) return [];
  return placedOn(subject).map(([line, each]) => readAnnotation(machine, bodyScope(machine, subject), each, line));
}

/** Shows a function or a class to its decorators, innermost first. A class's methods are shown to theirs before that. */
export function decorate(machine: Machine, subject: Value, name?: Value): Value {
  if (!is("function", subject) && !is("class", subject)) return subject;
  if (typeof name === "string") named(name, subject);
  if (subject.kind === "class") for (const member of subject.code.members) decorate(machine, methodOf(subject, member));
  const scope = bodyScope(machine, subject);
  scope.names.set(DECORATED, subject);
  for (const [line, decorator] of placedOn(subject).toReversed())
    evaluate(machine, scope, ["call", decorator, [["id", DECORATED]], line]);
  return subject;
}
