// The references of one name, grouped by what they mean. With n namesakes and n references, judging each pair costs n².
import { append } from "../../base/lists.ts";
import { isInAlias, type Meaning, type Site } from "./meaning.ts";
import type { Declared } from "./table.ts";
import { is } from "./values.ts";

/** References that mean the same, so that any one of them stands for all. */
export type Group = readonly [Site, ...Site[]];

const spelt = ({ file, index }: Declared): string => `${index} ${file.path}`;

/** A meaning as plain data, without what is worked out on demand. */
function plain(meaning: Meaning): unknown {
  return {
    ...meaning,
    found: [...meaning.found].map(([symbol, certainty]) => certainty + spelt(symbol)),
    types: meaning.types.map(({ type, typeArguments }) => `${typeArguments.length} ${spelt(type)}`),
    modules: meaning.modules.map((each) => is("module", each) && [each.paths, each.from?.path]),
  };
}

/** Whether a reference can mean only what it was resolved to, and the members of its receiver's declared subtypes. */
function isClosed({ found: _found, types, ...rest }: Meaning, isStructural: (type: Declared) => boolean): boolean {
  const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.some(Boolean) : Boolean(value));
  return !Object.values(rest).some(isSet) && !types.some(({ type }) => isStructural(type));
}

/** The groups of one name. */
export class Groups {
  readonly all: readonly Group[];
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
      JSON.stringify([
        site.reference.use,
        site.file.head.overloads && site.reference.arguments,
        isInAlias(site),
        languageOf(site.file.path),
        plain(meaningOf(site)),
      ]);
    this.all = [...Map.groupBy(sites, keyOf).values()] as unknown as Group[];
    for (const group of this.all) {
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
