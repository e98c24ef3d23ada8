// Finds the files and the decorated classes that belong to a framework.

import type { Annotation, ClassValue, Machine } from "../../../../analysis/index.ts";
import { codeRefs, decoratorsOf, fromClasses, givenTo, membersOf } from "../../../../analysis/index.ts";
import type { MemberCode } from "../../../../model/program.ts";
import type { CodeRef } from "../../../../model/project-map.ts";

/** A member under one of a package's decorators. */
export interface Decorated {
  owner: ClassValue;
  member: MemberCode;
  decorator: Annotation;
}

/** The files that use a framework and have been evaluated. */
export function filesUsing({ sources, instances }: Machine, id: string): string[] {
  const users = sources.having("frameworks").filter(({ outline }) => outline.frameworks?.includes(id));
  return users.map(({ path }) => path).filter((path) => instances.has(path));
}

/** What `read` finds in each class of the files that use a framework. */
export function fromClassesUsing<Found>(
  machine: Machine,
  id: string,
  read: (declared: ClassValue) => Found[],
): Found[] {
  return fromClasses(machine, (declared) =>
    machine.sources.byPath.get(declared.scope.file)?.outline.frameworks?.includes(id) ? read(declared) : [],
  );
}

/** The decorators with a matching name from any of these packages, on a class or on its member. */
export function decoratorsNamed(
  machine: Machine,
  packages: readonly string[],
  names: RegExp,
  owner: ClassValue,
  member?: MemberCode,
): Annotation[] {
  return packages.flatMap((from) => decoratorsOf(machine, from, owner, member)).filter(({ name }) => names.test(name));
}

/** Each such decorator on the members that a class declares or inherits. */
export function decoratedMembers(
  machine: Machine,
  packages: readonly string[],
  names: RegExp,
  declared: ClassValue,
): Decorated[] {
  return membersOf(declared).flatMap(([owner, member]) =>
    decoratorsNamed(machine, packages, names, owner, member).map((decorator) => ({ owner, member, decorator })),
  );
}

/** The guards that such decorators give a member, those of its class first. One with no code in it is the guard itself. */
export function guardsOn(
  machine: Machine,
  packages: readonly string[],
  names: RegExp,
  { owner, member }: Decorated,
): CodeRef[] {
  return [undefined, member]
    .flatMap((target) => decoratorsNamed(machine, packages, names, owner, target))
    .flatMap((decorator) => {
      const given = /^Use|Middlewares/.test(decorator.name) ? codeRefs(givenTo(decorator)) : [];
      return given.length > 0 ? given : [{ name: decorator.name, ...decorator.site }];
    });
}
