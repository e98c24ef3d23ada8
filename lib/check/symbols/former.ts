// What a use meant before a change, also where it stands in a file that the change has rewritten.
import { memoized } from "../../base/memoized.ts";
import type { Resolution } from "../../model/modules.ts";
import { usedName } from "../../query/index/rows.ts";
import { holderOf, type Site } from "../../query/symbols/meaning.ts";
import { Resolver } from "../../query/symbols/resolver.ts";
import { type Declared, type FileTable, isTopLevel } from "../../query/symbols/table.ts";
import { Uses } from "../../query/symbols/uses.ts";
import type { Comparison } from "../comparison.ts";
import { spelling } from "./losses.ts";

/** A use, with the earlier version's resolver that it can be put to. */
export interface Former {
  uses: Uses;
  site: Site;
}

function outermost(symbol: Declared | undefined): Declared | undefined {
  return symbol?.parent ? outermost(symbol.parent) : symbol;
}

/**
 * Returns the function that gives the ways to ask what a use meant. A changed file's use is put as the old file spelt
 * it, which finds what that file has lost, and as it stands, which finds what other files have.
 */
export function formerFinder({ before, after, changed }: Comparison): (site: Site) => Former[] {
  const { index, imports } = before.uses.resolver;
  // A new import leads to a file that the old graph does not link.
  const resolve = (from: string, specifier: string): Resolution => {
    const [old, now] = [imports, after.uses.resolver.imports].map((each) => each.resolve(from, specifier));
    return typeof old === "object" ? old : typeof now === "object" ? now : (old ?? 0);
  };
  const mixed = new Uses(new Resolver(index, { ...imports, resolve }));
  const keyOf = (site: Site): string =>
    `${site.file.head.implicitThis && outermost(holderOf(site))?.qualified} ${spelling(site.reference.term, site.file)}`;
  const oldSites = memoized((file: FileTable) =>
    memoized((name: string | undefined) => {
      const references = before.uses.resolver.body(file).named(name);
      return Map.groupBy(
        references.map((reference): Site => ({ file, reference })),
        keyOf,
      );
    }),
  );
  return (site) => {
    const old = before.uses.resolver.file(site.file.path);
    if (old && !changed.has(old.path)) return [{ uses: before.uses, site: { file: old, reference: site.reference } }];
    const same = (old && oldSites(old)(usedName(site.reference, site.file.head.definitions)).get(keyOf(site))) ?? [];
    const twin = same.find((each) => holderOf(each)?.id === holderOf(site)?.id) ?? same[0];
    // A bare name that the old file did not use in this way, such as one that it exported, meant what that file defined.
    const { term, use, line } = site.reference;
    const isOwn = typeof term === "string" && old?.named.get(term)?.some(isTopLevel);
    const former = twin ?? (old && isOwn ? { file: old, reference: { term, use, line } } : undefined);
    return [...(former ? [{ uses: before.uses, site: former }] : []), { uses: mixed, site }];
  };
}
