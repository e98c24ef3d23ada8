// Reads what a Ruby class declares in its body, inherits and includes.
import { evaluateArguments } from "../../../analysis/evaluate/expression.ts";
import type { Machine } from "../../../analysis/evaluate/machine.ts";
import { spellingOf } from "../../../analysis/evaluate/spelling.ts";
import { nameOf } from "../../../analysis/evaluate/text.ts";
import { type Call, type ClassValue, flatten, is, type Value } from "../../../analysis/evaluate/values.ts";

/** A call in the body of a class or a module, such as `before_action :sign_in`. */
export interface Declaration extends Call {
  name: string;
  owner: ClassValue;
}

/** The names in a value: one, or a list of them. */
export function namesIn(value: Value): string[] {
  return flatten(value).flatMap((each) => nameOf(each) ?? []);
}

/** The calls in one body. */
export function ownDeclarations(machine: Machine, owner: ClassValue): Declaration[] {
  return owner.code.decorators.flatMap((each) => {
    if (!Array.isArray(each) || each[0] !== "call") return [];
    const site = { file: owner.scope.file, line: each[3] };
    return { ...evaluateArguments(machine, owner.scope, each[2]), name: spellingOf(each[1]), site, owner };
  });
}

/** A class with all that it inherits and includes, nearest first, and their declarations in the order that they run. */
export function ancestryOf(
  machine: Machine,
  start: ClassValue,
): { ancestors: ClassValue[]; declarations: Declaration[] } {
  const seen = new Set<ClassValue>();
  const ancestors: ClassValue[] = [];
  const declarations: Declaration[] = [];
  const visit = (each: Value): void => {
    if (!is("class", each) || seen.has(each)) return;
    seen.add(each);
    visit(each.bases[0]);
    for (const declaration of ownDeclarations(machine, each)) {
      if (declaration.name === "include" || declaration.name === "prepend")
        declaration.args.toReversed().forEach(visit);
      else declarations.push(declaration);
    }
    ancestors.unshift(each);
  };
  visit(start);
  return { ancestors, declarations };
}
