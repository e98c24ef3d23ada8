// The references of one name, grouped by what they mean. With n namesakes and n references, judging each pair costs n².
import { append } from "../../base/lists.ts";
import { isInAlias, type Meaning, type Site } from "./meaning.ts";
import type { Declared } from "./table.ts";

/** References that mean the same, so that any one of them stands for all. */
export type Group = readonly [Site, ...Site[]];

/** Spells a symbol or a file by its name, and leaves out what is worked out on demand. */
function spelt(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if ("definition" in value) return `${(value as Declared).id} ${(value as Declared).index}`;
  return "head" in value && "path" in value ? value.path : value instanceof Map ? [...value] : value;
}

/** Whether a reference can mean only what it was resolved to, and the members of its receiver's declared subtypes. */
function isClosed({ found: _found, types, ...rest }: Meaning, isStructural: (type: Declared) => boolean): boolean {
  const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.some(Boolean) : Boolean(value));
  return !Object.values(rest).some(isSet) && !types.some(({ type }) => isStructural(type));
}

/** The groups of one name. */
export class Groups {
  readonly #open: Group[] = [];
  /** The others, by the id of each symbol that they were resolved to, and by each type of their receiver. */
  readonly #closed = new Map<string | Declared, Group[]>();

  constructor(
    sites: readonly Site[],
    meaningOf: (site: Site) => Meaning,
    languageOf: (path: string) => string | undefined,
    isStructural: (type: Declared) => boolean,
  ) {
    const keyOf = (site: Site): string =>
      JSON.stringify(
        [
          site.reference.use,
          site.file.head.overloads && site.reference.arguments,
          isInAlias(site),
          languageOf(site.file.path),
          meaningOf(site),
        ],
        spelt,
      );
    for (const group of Map.groupBy(sites, keyOf).values() as Iterable<unknown> as Iterable<Group>) {
      const meaning = meaningOf(group[0]);
      const keys = [...[...meaning.found.keys()].map(({ id }) => id), ...meaning.types.map(({ type }) => type)];
      if (!isClosed(meaning, isStructural)) this.#open.push(group);
      else for (const key of keys) append(this.#closed, key, group);
    }
  }

  /** The groups that can mean a symbol, given all the types that its owners extend. */
  candidates({ id }: Declared, supertypes: readonly Declared[]): Set<Group> {
    return new Set([...[id, ...supertypes].flatMap((key) => this.#closed.get(key) ?? []), ...this.#open]);
  }
}
