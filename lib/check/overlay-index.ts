// The symbols of another version of a project: the work tree's index, with the files that differ replaced.
import { append } from "../base/lists.ts";
import { memoized } from "../base/memoized.ts";
import { compareText } from "../base/text.ts";
import {
  decodeSymbols,
  KEYS,
  namespaceOf,
  namespacesOf,
  qualifiedName,
  type SymbolIndex,
  within,
} from "../query/index/rows.ts";

/** `rows` has each differing file's encoded symbols, or undefined if the version has none for it. */
export function overlayIndex(base: SymbolIndex, rows: ReadonlyMap<string, string | undefined>): SymbolIndex {
  const keyed = new Map<string, string[]>();
  for (const [path, row] of rows) {
    for (const key of row ? (JSON.parse(row.slice(0, row.indexOf("\t"))) as string[]) : []) append(keyed, key, path);
  }
  const symbolsOf = memoized((path: string) => {
    const row = rows.get(path);
    return row === undefined ? undefined : decodeSymbols(row);
  });
  const keysFrom = (prefix: string): string[] => [...keyed.keys()].filter((key) => key.startsWith(prefix));
  const own = new Set([...keyed.keys()].flatMap((key) => (key[0] === KEYS.declares ? namespacesOf(key.slice(1)) : [])));
  /** Whether the work tree's version of a file that differs declares something in a namespace. */
  const isInReplaced = (name: string): boolean =>
    [...rows.keys()].some((path) => {
      const definitions = base.head(path)?.definitions ?? [];
      return definitions.some((each) => {
        const namespace = namespaceOf(definitions, each);
        return namespace !== undefined && within(namespace, qualifiedName(definitions, each)).startsWith(`${name}.`);
      });
    });
  const isInOthers = (name: string): boolean =>
    base
      .names("declares")
      .some(
        (whole) => whole.startsWith(`${name}.`) && base.filesWith("declares", whole).some((path) => !rows.has(path)),
      );
  return {
    cache: base.cache,
    head: (path) => (rows.has(path) ? symbolsOf(path)?.head : base.head(path)),
    body: (path) => (rows.has(path) ? symbolsOf(path)?.body : base.body(path)),
    urls: (path) => (rows.has(path) ? (symbolsOf(path)?.urls ?? []) : base.urls(path)),
    filesWith: (kind, name = "") =>
      base
        .filesWith(kind, name)
        .filter((path) => !rows.has(path))
        .concat(keyed.get(KEYS[kind] + name) ?? [])
        .sort(compareText),
    names: (kind) => [...new Set([...base.names(kind), ...keysFrom(KEYS[kind]).map((key) => key.slice(1))])],
    hasNamespace: memoized(
      (name) => own.has(name) || (base.hasNamespace(name) && (!isInReplaced(name) || isInOthers(name))),
    ),
  };
}
