// C#'s attributes and partial classes, as its frameworks see them.
import type { Annotation, ClassValue, Machine, Value } from "../../../analysis/index.ts";
import { externalBases, functionOf, hasModifier, instantiate, runModule } from "../../../analysis/index.ts";
import { misfit } from "../semantics/extensions.ts";
import { filesOfParts } from "../semantics/index.ts";

/** The names of the packages' types that an attribute is or inherits from. */
export function kindsOf({ name, declared }: Annotation): string[] {
  return declared ? externalBases(declared).map((base) => base.name) : [name];
}

/** The attributes of one kind, such as `Area`, and those that inherit from it. */
export function ofKind(annotations: readonly Annotation[], kind: string): Annotation[] {
  return annotations.filter((each) => kindsOf(each).includes(kind));
}

/** An instance of one of the project's own attributes, made by the constructor that fits its arguments. */
export function instanceOf(machine: Machine, declared: ClassValue, given: Annotation): Value {
  const others = declared.code.members.filter(({ name }) => name !== "constructor");
  const [best] = declared.code.members
    .filter(({ name }) => name === "constructor")
    .toSorted((a, b) => misfit(functionOf(a) ?? {}, given.args) - misfit(functionOf(b) ?? {}, given.args));
  const code = { ...declared.code, members: best ? [...others, best] : others };
  return instantiate(machine, { ...declared, code }, given);
}

/** Whether this is a whole class, and not a later part of a partial one. The first part is then loaded. */
export function isWhole(machine: Machine, { code, scope }: ClassValue): boolean {
  const [first = scope.file] = hasModifier(code, "partial") ? filesOfParts(machine, scope.file, code.name) : [];
  runModule(machine, first);
  return first === scope.file;
}
