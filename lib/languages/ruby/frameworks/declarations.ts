// Reads what a Ruby class declares in its body, inherits and includes.
import type { Annotation, ClassValue, Machine, Value } from "../../../analysis/index.ts";
import {
  flatten,
  functionOf,
  innerScope,
  is,
  listOf,
  nameOf,
  readAnnotation,
  tableOf,
} from "../../../analysis/index.ts";

/** A call in the body of a class or a module, such as `before_action :sign_in`. */
export type Declaration = Annotation;

const MAX_MACRO_DEPTH = 4;

/** The names in a value: one, or a list of them. */
export function namesIn(value: Value): string[] {
  return flatten(value).flatMap((each) => nameOf(each) ?? []);
}

/** The calls in one body, or some others that are written in its class. */
export function ownDeclarations(
  machine: Machine,
  owner: ClassValue,
  calls = owner.code.decorators,
  scope = owner.scope,
): Declaration[] {
  return calls.map((each) => readAnnotation(machine, scope, each, owner.code.line));
}

/** A declaration, or if it calls a class method of one of these ancestors, the declarations that the method makes. */
export function expanded(
  machine: Machine,
  ancestors: readonly ClassValue[],
  given: Declaration,
  depth = 0,
): Declaration[] {
  const holders = ancestors.flatMap((each) => [each, each.scope.names.get(`${each.code.name}::ClassMethods`)]);
  const macros = holders.flatMap((holder) =>
    typeof holder !== "function" && is("class", holder)
      ? holder.code.members.flatMap((member) =>
          member.name === given.name && member.decorators ? { holder, calls: member.decorators } : [],
        )
      : [],
  );
  const [{ holder, calls } = {}] = macros;
  if (!holder || !calls || depth > MAX_MACRO_DEPTH) return [given];
  const scope = innerScope(holder.scope, machine.unknownConditions);
  const params = functionOf({ value: calls[0] ?? null })?.params ?? [];
  const options = tableOf([...given.keywords].filter(([key]) => !params.includes(key)));
  for (const [at, name] of params.entries()) {
    const positional = name.startsWith("*")
      ? listOf(given.args.slice(at))
      : (given.keywords.get(name) ?? given.args[at]);
    const isOptions =
      name.startsWith("**") || (positional === undefined && at === params.length - 1 && options.fields.size > 0);
    scope.names.set(name.replaceAll("*", ""), isOptions ? options : positional);
  }
  return ownDeclarations(machine, holder, calls.slice(1), scope).flatMap((each) => {
    // A hash that is passed last is taken as options.
    const last = each.args.at(-1);
    const own = is("table", last) ? { ...each, args: each.args.slice(0, -1), keywords: last.fields } : each;
    return expanded(machine, ancestors, { ...own, args: own.args.filter((arg) => arg !== undefined) }, depth + 1);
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
