// The uses of a member that a change has made private.
import { usedName } from "../../query/index/rows.ts";
import { overloadsOf } from "../../query/symbols/arguments.ts";
import { opennessOf, ownersOf, partsOf } from "../../query/symbols/members.ts";
import type { Declared } from "../../query/symbols/table.ts";
import type { Usage } from "../../query/symbols/uses.ts";
import type { Comparison } from "../comparison.ts";
import type { Problem } from "../finding.ts";
import { counterparts } from "./losses.ts";

function isPrivate({ definition: { signature, name } }: Declared): boolean {
  return /\bprivate (?!protected)/.test(signature.slice(0, signature.indexOf(name)));
}

/** The sure uses, outside the files of its type, of each member with a name that has become private. */
export function hiddenUses({ before, after, changed }: Comparison, name: string): Problem[] {
  const { resolver } = after.uses;
  const hidden = resolver.named(name).filter((member) => {
    const formers = changed.has(member.file.path)
      ? counterparts(before.uses.resolver.file(member.file.path), member)
      : [];
    return (
      formers.some((each) => !isPrivate(each)) && overloadsOf(resolver, member).every(isPrivate) && isPrivate(member)
    );
  });
  return hidden.flatMap((member) => {
    const owners = ownersOf(resolver, member);
    // A trait's private members are its users' own, and a magic method answers for those of a class.
    if (owners.some((owner) => owner.definition.kind !== "class" || opennessOf(resolver, owner) === "dynamic"))
      return [];
    const homes = owners.flatMap((owner) => partsOf(resolver, owner)).map(({ file }) => file);
    const isOutside = (usage: Usage): boolean =>
      usage.certainty === "certain" &&
      !homes.includes(usage.file) &&
      usedName(usage.reference, usage.file.head.definitions) === name;
    return after.uses
      .of(member)
      .filter(isOutside)
      .map(({ file, reference }) => ({
        file: file.path,
        line: reference.line,
        message: `\`${member.qualified}\` is now private.`,
        cause: { file: member.file.path, line: member.definition.line },
      }));
  });
}
