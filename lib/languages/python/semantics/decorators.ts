// Applies decorators, and says which of them a function has.
import { functionOf } from "../../../evaluate/classes.ts";
import type { Given } from "../../../evaluate/code-refs.ts";
import { evaluate } from "../../../evaluate/expression.ts";
import type { Machine } from "../../../evaluate/machine.ts";
import { innerScope } from "../../../evaluate/scope.ts";
import { chainOf } from "../../../evaluate/spelling.ts";
import { type ClassValue, type Closure, is, named, type Value } from "../../../evaluate/values.ts";
import { DECORATED, type MemberCode } from "../../../model/program.ts";
import type { Placed, PythonFunction } from "../code.ts";

/** A decorator as it is written: its last name, whether it is called or not, and its place. */
export interface Decorator extends Omit<Given, "value"> {
  name: string;
  /** Evaluates it. */
  value(): Value;
}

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

/** The decorators of a function or a class, outermost first. */
export function decoratorsOn(machine: Machine, subject: Value): Decorator[] {
  if (!is("function", subject) && !is("class", subject)) return [];
  const { scope } = subject;
  return placedOn(subject).map(([line, written]) => ({
    name: chainOf(written).at(-1) ?? "",
    written,
    site: { file: scope.file, line },
    value: () => evaluate(machine, scope, written),
  }));
}

/** Shows a function or a class to its decorators, innermost first. A class's methods are shown to theirs before that. */
export function decorate(machine: Machine, subject: Value, name?: Value): Value {
  if (!is("function", subject) && !is("class", subject)) return subject;
  if (typeof name === "string") named(name, subject);
  if (subject.kind === "class") for (const member of subject.code.members) decorate(machine, methodOf(subject, member));
  const scope = innerScope(subject.scope, machine.doubt);
  scope.names.set(DECORATED, subject);
  for (const [line, decorator] of placedOn(subject).toReversed())
    evaluate(machine, scope, ["call", decorator, [["id", DECORATED]], line]);
  return subject;
}
