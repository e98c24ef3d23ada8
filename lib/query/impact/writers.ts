// The code that saves or destroys a model's records, and so runs its callbacks.
import { isTerm } from "../../analysis/extract/terms.ts";
import { memoized } from "../../base/memoized.ts";
import { FOREIGN, UNKNOWN } from "../../model/symbols.ts";
import { guessAt } from "../symbols/guesses.ts";
import { holderOf, type Site } from "../symbols/meaning.ts";
import type { Resolver } from "../symbols/resolver.ts";
import { type Declared, isType } from "../symbols/table.ts";
import { is, type Value } from "../symbols/values.ts";

/** The class of a record, of a query's rows, or a class itself. */
function classesOf(resolver: Resolver, value: Value): (Declared | undefined)[] {
  if (is("list", value)) return resolver.opened(value.items()).flatMap((item) => classesOf(resolver, item));
  if (is("instance", value)) return [value.type];
  if (is("symbol", value) && isType(value.symbol)) return [value.symbol];
  return value === FOREIGN ? [] : [undefined];
}

/** The classes that a call's receiver may be of. Undefined stands for one that is not known. */
function receiversOf(resolver: Resolver, site: Site): (Declared | undefined)[] {
  const { file, reference } = site;
  const holder = holderOf(site);
  if (!isTerm("get", reference.term)) {
    const own = [holder, holder?.parent].find((each) => each && isType(each));
    return own && file.head.implicitThis ? [own] : [];
  }
  const values = resolver.opened(resolver.holders(reference.term, { file, at: holder }));
  const guessed = values.includes(UNKNOWN) ? guessAt(resolver, reference.term, file)?.values : undefined;
  const all = guessed?.length ? [...values.filter((value) => value !== UNKNOWN), ...guessed] : values;
  return [...new Set(all.flatMap((value) => classesOf(resolver, value)))];
}

/** Returns the function that gives the calls of a method's name, by the class of their receiver. */
export function callsByReceiver(resolver: Resolver): (name: string) => ReadonlyMap<Declared | undefined, Site[]> {
  return memoized((name: string) => {
    const calls = new Map<Declared | undefined, Site[]>();
    for (const file of resolver.filesWith("uses", name))
      for (const reference of resolver.referencesByName(file).get(name) ?? [])
        for (const type of receiversOf(resolver, { file, reference }))
          if (!calls.get(type)?.push({ file, reference })) calls.set(type, [{ file, reference }]);
    return calls;
  });
}
