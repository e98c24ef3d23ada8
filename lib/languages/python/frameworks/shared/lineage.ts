// A class's bases in the order in which Python searches them, those from packages included.
import type { ClassValue, External, Given, Machine } from "../../../../analysis/index.ts";
import { flatten, initialValue, is } from "../../../../analysis/index.ts";
import type { MemberCode } from "../../../../model/program.ts";

/** A class of the project or of a package. */
export type Ancestor = ClassValue | External;

/** A class and its ancestors. One that several bases share comes after all of them. */
export function resolutionOrder(start: Ancestor, known = new Map<Ancestor, Ancestor[]>()): Ancestor[] {
  if (start.kind === "external") return [start];
  const bases = start.bases
    .flatMap((base) => flatten(base))
    .filter((base) => is("class", base) || is("external", base));
  const order = known.get(start) ?? [start, ...bases.flatMap((base) => resolutionOrder(base, known))];
  known.set(start, [...new Set(order.toReversed())].toReversed());
  return known.get(start) ?? [];
}

/** The members that the project's classes among these declare, each by the nearest. */
export function declaredIn(order: readonly Ancestor[]): Map<string, [owner: ClassValue, member: MemberCode]> {
  const owners = order.filter((each) => each.kind === "class").toReversed();
  return new Map(owners.flatMap((owner) => owner.code.members.map((member) => [member.name, [owner, member]])));
}

/** The nearest class attribute of a name that the project sets. */
export function attributeOf(machine: Machine, order: readonly Ancestor[], name: string): Given | undefined {
  for (const owner of order.filter((each) => each.kind === "class")) {
    const member = owner.code.members.findLast((each) => each.name === name && each.value !== undefined);
    const site = { file: owner.scope.file, line: (member ?? owner.code).line };
    if (owner.statics.has(name)) return { value: owner.statics.get(name), written: member?.value, site };
    if (member && !member.kind) return { value: initialValue(machine, owner, member), written: member.value, site };
  }
  return undefined;
}
