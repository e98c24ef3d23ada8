// Whether a type implements an interface without declaring it.
import { membersOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, isCode } from "./table.ts";
import { instanceOf, is, scopeOf } from "./values.ts";

/** Whether a type is an interface that a class can implement without naming it. */
export function isStructural({ definition, file }: Declared): boolean {
  return definition.kind === "interface" && !file.head.nominal;
}

/** The one class of the project's that a method returns, if it is known. */
function classReturnedBy(resolver: Resolver, method: Declared): Declared | undefined {
  const [only, other] = resolver.evaluate(method.definition.value, scopeOf(method));
  return other === undefined && is("instance", only) && only.type.definition.kind === "class" ? only.type : undefined;
}

/** Whether a holder of members has all of an interface's methods, and none of them returns an unrelated class. */
export function implementsByShape(resolver: Resolver, holder: Declared, type: Declared): boolean {
  const supertypes = resolver.hierarchy.above;
  if (!isStructural(type) || holder.definition.kind === "interface") return false;
  const has = (required: Declared): boolean => {
    const { name, abstract, optional } = required.definition;
    if (!abstract || optional) return true;
    const [member, overload] = membersOf(resolver, instanceOf(holder), name);
    if (member === undefined) return holder.children.some(({ definition }) => definition.name === name);
    if (overload !== undefined || !is("symbol", member) || !isCode(member.symbol)) return true;
    const [wanted, given] = [required, member.symbol].map((method) => classReturnedBy(resolver, method));
    return !wanted || !given || supertypes(given).has(wanted);
  };
  return [...supertypes(type)].flatMap(({ children }) => children.filter(isCode)).every(has);
}
