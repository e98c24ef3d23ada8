// Which types extend, implement or include which.
import { append } from "../../base/lists.ts";
import { once } from "../../base/memoized.ts";
import { lastName } from "../index/rows.ts";
import { basesOf, ownersOf, partsOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, isType } from "./table.ts";
import { is, scopeOf } from "./values.ts";

/** A project's types, by their bases. */
export class Hierarchy {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  #memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
    const known = once(() => this.#resolver.lookUps.memoized(compute));
    return (key) => known()(key);
  }

  /** A type and all that it extends or implements. An object literal has the type of its variable or its function. */
  readonly above = this.#memoized((holder: Declared): ReadonlySet<Declared> => {
    const resolver = this.#resolver;
    const found = new Set([holder]);
    for (const type of found) {
      const declared = isType(type) ? basesOf(resolver, type) : resolver.evaluate(type.definition.value, scopeOf(type));
      for (const part of partsOf(resolver, type)) found.add(part);
      for (const base of declared) if (is("instance", base)) found.add(base.type);
    }
    return found;
  });

  /** The types that name a base by some name, by each type that they extend directly. */
  readonly #extending = this.#memoized((name: string): ReadonlyMap<Declared, Declared[]> => {
    const resolver = this.#resolver;
    const found = new Map<Declared, Declared[]>();
    for (const { symbols, head } of resolver.filesWith("extends", name)) {
      for (const symbol of symbols) {
        if (!symbol.definition.bases?.some((base) => lastName(base, head.definitions) === name)) continue;
        // An extension of a library's type stands for that type.
        const owners = symbol.definition.kind === "extension" ? ownersOf(resolver, symbol) : [];
        for (const type of owners.length > 0 ? owners : [symbol])
          for (const base of basesOf(resolver, type)) if (is("instance", base)) append(found, base.type, type);
      }
    }
    return found;
  });

  /** The members of a name that are declared outside their holders, by holder, each with its place among them all. */
  readonly added = this.#memoized((name: string): ReadonlyMap<Declared, [place: number, member: Declared][]> => {
    const found = new Map<Declared, [number, Declared][]>();
    const members = this.#resolver.filesWith("adds", name).flatMap(({ named }) => named.get(name) ?? []);
    for (const entry of members.entries())
      for (const owner of ownersOf(this.#resolver, entry[1])) append(found, owner, entry);
    return found;
  });

  /** All the types that extend, implement or include a type. */
  readonly below = this.#memoized((type: Declared): ReadonlySet<Declared> => {
    const found = new Set([type]);
    for (const each of found)
      for (const part of partsOf(this.#resolver, each))
        for (const subtype of this.#extending(part.definition.name).get(part) ?? []) found.add(subtype);
    found.delete(type);
    return found;
  });

  readonly #mixinsAbove = this.#memoized((type: Declared) => [...this.above(type)].filter(isMixin));

  /** The interfaces and mixins that a type's subtypes add. A call through one of them may run what they inherit from it. */
  readonly beside = this.#memoized((type: Declared): ReadonlySet<Declared> => {
    const [own, subtypes] = [this.above(type), this.below(type)];
    const found = new Set<Declared>();
    for (const subtype of subtypes)
      for (const each of this.#mixinsAbove(subtype)) if (!own.has(each) && !subtypes.has(each)) found.add(each);
    return found;
  });

  /** The last names of all that a type extends, a library's types included. */
  readonly baseNames = this.#memoized((type: Declared): ReadonlySet<string | undefined> => {
    const bases = [...this.above(type)].flatMap(({ definition }) => definition.bases ?? []);
    return new Set(bases.map((base) => lastName(base, [])));
  });

  /** The names, in lower case, of a type, its bases and its subtypes. */
  readonly familyNames = this.#memoized((type: Declared): string[] => {
    const names = [type, ...this.below(type)].map(({ definition }) => definition.name);
    return [...new Set([...names, ...this.baseNames(type)])].flatMap((name) => name?.toLowerCase() ?? []);
  });

  /** The last words in the names of the classes that declare a member. */
  readonly wordsOfOwners = this.#memoized((member: string): ReadonlySet<string> => {
    const owners = this.#resolver.named(member).flatMap((each) => ownersOf(this.#resolver, each));
    const types = owners.flatMap((owner) => [owner, ...this.below(owner)]);
    return new Set(types.flatMap(({ definition }) => /[A-Z][a-z\d]+$/.exec(definition.name)?.[0].toLowerCase() ?? []));
  });

  /** Whether a subtype declares a method again. */
  readonly isOverridden = this.#memoized((method: Declared): boolean => {
    const subtypes = method.parent && isType(method.parent) ? [...this.below(method.parent)] : [];
    return subtypes.some((type) => type.file.named.get(method.definition.name)?.some(({ parent }) => parent === type));
  });
}

/** Whether a type has no instances of its own, but only lends members to others or describes theirs. */
export function isMixin({ definition: { kind } }: Declared): boolean {
  return kind === "module" || kind === "interface";
}
