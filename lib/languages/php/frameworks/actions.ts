// The code that handles a request, where PHP code names it by its class and method.
import type { ClassValue, Machine, Value } from "../../../analysis/index.ts";
import { classRef, declaredName, is, memberRef, membersOf, nameOf } from "../../../analysis/index.ts";
import type { MemberCode } from "../../../model/program.ts";
import type { CodeRef, Site } from "../../../model/project-map.ts";

/** The class that a value is or names. A name is looked for in each namespace, and then as a whole name. */
export function classNamed(machine: Machine, value: Value, file: string, namespaces: readonly string[] = []): Value {
  const name = nameOf(value);
  if (name === undefined) return value;
  const wholeNames = [...namespaces, ""].map((namespace) => `\\${namespace}\\${name}`.replace(/\\+/g, "\\"));
  const found = wholeNames.map((whole) => machine.semanticsOf(file).global(machine, file, whole));
  return found.find((each) => is("class", each)) ?? found.at(-1);
}

/** A method that a class declares or inherits, with the class that declares it. */
export function methodNamed(declared: ClassValue, name: string): [ClassValue, MemberCode] | undefined {
  return membersOf(declared).find(([, member]) => member.kind && member.name === name);
}

/** A method of a class. One that is not found keeps its name, at the place that names it. */
export function actionRef(type: Value, method: string | undefined, site: Site): CodeRef | undefined {
  const found = is("class", type) ? methodNamed(type, method ?? "__invoke") : undefined;
  if (found) return memberRef(...found);
  if (is("class", type) && method === undefined) return classRef(type);
  const name = typeof type === "object" ? declaredName(type) : undefined;
  return name === undefined ? undefined : { name: method ? `${name}.${method}` : name, ...site };
}

/** The last name of a class, or of a constant such as `Types::TEXT`. */
export function simpleName(value: Value): string | undefined {
  return declaredName(value)?.split("\\").at(-1);
}
