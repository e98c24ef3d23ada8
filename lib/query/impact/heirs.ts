// The classes through which a library's code can call a class's methods.

import { holderOf } from "../symbols/meaning.ts";
import { basesOf, supertypesOf } from "../symbols/members.ts";
import { type Declared, isType } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { is } from "../symbols/values.ts";

/** Of a class and those that extend it or mix it in, the ones that also have a base from a library. */
export function libraryHeirsOf(uses: Uses, type: Declared): Declared[] {
  const { resolver } = uses;
  const family = new Set([type]);
  for (const base of family) {
    for (const holder of uses.of(base).map(holderOf))
      if (holder && isType(holder) && supertypesOf(resolver, holder).has(base)) family.add(holder);
  }
  return [...family].filter((heir) =>
    [...supertypesOf(resolver, heir)]
      .flatMap((each) => (each.definition.kind === "type" ? [] : basesOf(resolver, each)))
      .some((base) => !is("instance", base)),
  );
}
