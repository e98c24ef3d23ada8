// The members that say that they override one which is gone.
import { opennessOf, ownersOf, supertypesOf } from "../../query/symbols/members.ts";
import type { Declared } from "../../query/symbols/table.ts";
import type { Comparison } from "../comparison.ts";
import { counterparts } from "./losses.ts";
import { saysOverride } from "./ownership.ts";

/** Each override of a name that has nothing to override now, with what it did. A library's base may still have one. */
export function strandedOverrides(
  { before, after }: Comparison,
  name: string,
): { member: Declared; target: Declared; mayInherit: boolean }[] {
  const overriddenBy = ({ uses: { resolver } }: Comparison["after"], member: Declared): Declared[] => {
    const owners = ownersOf(resolver, member);
    const above = owners.flatMap((owner) => [...supertypesOf(resolver, owner)].filter((each) => each !== owner));
    return resolver.named(name).filter((each) => ownersOf(resolver, each).some((owner) => above.includes(owner)));
  };
  const { resolver } = after.uses;
  return resolver.named(name).flatMap((member) => {
    const [old] = counterparts(before.uses.resolver.file(member.file.path), member);
    if (!old || !saysOverride(after, member) || overriddenBy(after, member).length > 0) return [];
    const [target] = overriddenBy(before, old);
    const mayInherit = ownersOf(resolver, member).some((owner) => opennessOf(resolver, owner) !== undefined);
    return target ? { member, target, mayInherit } : [];
  });
}
