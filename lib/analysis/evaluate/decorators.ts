// Which of a package's decorators are on a class or a member, directly or through the project's own.
import type { MemberCode } from "../../model/program.ts";
import type { Site } from "../../model/project-map.ts";
import { callValue, callWith } from "./call.ts";
import { evaluate } from "./expression.ts";
import type { Machine } from "./machine.ts";
import { type Call, type ClassValue, is, type Native, UNKNOWN, type Value } from "./values.ts";

/** A decorator that is a call into a package. */
export type Decorator = Call & { name: string; package: string };

/** The decorators that a function of the project applies to its target: `(target) => Controller(path)(target)`. */
function appliedBy(machine: Machine, decorator: Value, site: Site): Value[] {
  const applied: Value[] = [];
  const target: Native = { kind: "native", shownTo: (callee) => void applied.push(callee) };
  callValue(machine, decorator, callWith({ site }, target, UNKNOWN, UNKNOWN));
  return applied;
}

/** The decorators of a class or a member that come from a package. */
export function decoratorsOf(machine: Machine, from: string, owner: ClassValue, member?: MemberCode): Decorator[] {
  const { decorators = [], line } = member ?? owner.code;
  const expand = (value: Value, depth: number): Decorator[] => {
    const inner = (values: Value[]): Decorator[] =>
      depth > 6 ? [] : values.flatMap((each) => expand(each, depth + 1));
    if (is("either", value)) return inner(value.options);
    // Several decorators that were combined into one.
    if (is("native", value)) return inner(value.items?.() ?? []);
    if (is("function", value)) return inner(appliedBy(machine, value, { file: owner.scope.file, line }));
    if (!is("external", value) || value.package !== from) return [];
    // One that is not called, as in `@Column`, has no arguments.
    const call = value.call ?? callWith({ site: { file: owner.scope.file, line } });
    return [{ ...call, name: value.name, package: from }];
  };
  return decorators.flatMap((each) => expand(evaluate(machine, owner.scope, each), 0));
}
