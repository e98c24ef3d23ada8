// The names that a change may have taken away. Only these are looked up, so the work grows with the change.
import { baseOf, dirOf } from "../../base/files/paths.ts";
import { isSameJson } from "../../base/text.ts";
import { languageOf } from "../../languages/list.ts";
import type { Site } from "../../model/project-map.ts";
import type { Term } from "../../model/symbols.ts";
import { lastName } from "../../query/index/rows.ts";
import { supertypesOf } from "../../query/symbols/members.ts";
import type { Resolver } from "../../query/symbols/resolver.ts";
import {
  type Declared,
  type FileTable,
  isCode,
  isField,
  isSameSymbol,
  isType,
  tableOf,
  wholeName,
} from "../../query/symbols/table.ts";
import { is } from "../../query/symbols/values.ts";
import { without } from "../../render/compare.ts";
import { type Comparison, has, isWhole, type Version } from "../comparison.ts";

/** A term as text that is the same in every version of its file. */
export function spelling(term: Term | undefined, { symbols }: FileTable): string {
  return JSON.stringify(term ?? null, (_, part: unknown) => {
    if (!Array.isArray(part) || typeof part[1] !== "number") return part;
    const name = symbols[part[1]]?.qualified;
    return part[0] === "symbol" ? name : part[0] === "super" ? ["super", name] : part;
  });
}

/** Both versions of each changed file that has symbols and could be read. One that does not exist has none. */
export function changedTables(comparison: Comparison): [before: FileTable, after: FileTable][] {
  const { before, after, changed } = comparison;
  return [...changed.keys()].flatMap((path): [FileTable, FileTable][] => {
    const [old, now] = [before.uses.resolver.file(path), after.uses.resolver.file(path)];
    const empty = tableOf(path, { definitions: [] });
    return (old ?? now) && isWhole(comparison, path) ? [[old ?? empty, now ?? empty]] : [];
  });
}

/** The symbols of a file's version that stand for one of another version. */
export function counterparts(file: FileTable | undefined, symbol: Declared): Declared[] {
  const namesakes = file?.named.get(symbol.definition.name) ?? [];
  return namesakes.filter((each) => isSameSymbol(each, symbol));
}

/** The names that some modules pass on, through any number of re-exports. */
function namesPassedOn(resolver: Resolver, file: FileTable, terms: readonly Term[]): string[] {
  const filesOf = (holder: FileTable, modules: readonly Term[] = []): FileTable[] =>
    modules
      .flatMap((term) => resolver.evaluate(term, { file: holder, at: undefined }))
      .flatMap((value) => (is("module", value) ? value.paths : []))
      .flatMap((path) => resolver.file(path) ?? []);
  const origins = new Set(filesOf(file, terms));
  for (const origin of origins) for (const next of filesOf(origin, origin.head.reexports)) origins.add(next);
  return [...origins].flatMap(({ head }) =>
    (head.exports ?? [...head.definitions, ...(head.imports ?? [])]).map(({ name }) => name),
  );
}

function folded(symbol: Declared, name: string): string {
  return languageOf(symbol.file.path)?.ignoresCase && (isCode(symbol) || isType(symbol)) ? name.toLowerCase() : name;
}

/** The names that one file no longer gives as it did, each with a line of the change. */
function lossesIn({ before, after }: Comparison, old: FileTable, now: FileTable): [name: string, line: number][] {
  const { resolver } = before.uses;
  const atTop = (names: readonly (string | undefined)[]): [string, number][] =>
    names.flatMap((name) => (name === undefined ? [] : [[name, 1]]));
  const gone = <Item>(list: (file: FileTable) => readonly Item[] | undefined, key: (item: Item) => unknown): Item[] => {
    const keyed = (file: FileTable) =>
      (list(file) ?? []).map((item) => ({ item, key: spelling(key(item) as Term, file) }));
    return without(keyed(old), keyed(now), (each) => each.key).map(({ item }) => item);
  };
  const symbols = gone(
    (file) => file.symbols.filter(({ definition }) => definition.kind !== "heading"),
    (symbol) => [
      folded(symbol, wholeName(symbol) ?? symbol.qualified),
      isField(symbol),
      symbol.definition.exported,
      symbol.definition.static,
    ],
  );
  const bindings = gone(
    ({ head }) => [...(head.imports ?? []), ...(head.exports ?? [])],
    ({ name, term }) => [name, term],
  );
  const inherited = old.symbols.filter(isType).flatMap((type) => {
    const [same] = counterparts(now, type);
    if (
      !same ||
      isSameJson(
        spelling(["either", type.definition.bases ?? []], old),
        spelling(["either", same.definition.bases ?? []], now),
      )
    )
      return [];
    const members = [...supertypesOf(resolver, type)].flatMap(({ children }) => children);
    return members.map(({ definition }): [string, number] => [definition.name, same.definition.line]);
  });
  const isClosed =
    has(after, old.path) &&
    gone(
      ({ head }) => head.opens,
      (term) => term,
    ).length > 0;
  const isIndex = languageOf(old.path)?.isPackageIndex?.(old.path);
  const moduleName = baseOf(isIndex ? dirOf(old.path) : old.path).replace(/\.[^.]*$/, "");
  return [
    ...symbols.map(({ definition: { name, line } }): [string, number] => [name, line]),
    ...bindings.map(({ name, line }): [string, number] => [name, line]),
    ...inherited,
    ...atTop(
      namesPassedOn(
        resolver,
        old,
        gone(
          ({ head }) => head.reexports,
          (term) => term,
        ),
      ),
    ),
    ...atTop(has(after, old.path) ? [] : [moduleName]),
    ...atTop(
      isClosed
        ? resolver.body(old).references.map(({ term }) => (typeof term === "string" ? lastName(term, []) : undefined))
        : [],
    ),
  ];
}

function timesIn({ read }: Version, { path }: FileTable, name: string): number {
  return read(path).split(new RegExp(`(?<!\\w)${name.replace(/\W/g, "\\$&")}(?!\\w)`)).length;
}

/** Each name that may be gone, with the places of the changes that bear on it. */
export function lostNames(comparison: Comparison): Map<string, Site[]> {
  const losses = changedTables(comparison).flatMap(([old, now]) =>
    lossesIn(comparison, old, now)
      // Around a syntax error, an edit can hide from the parser what is still there.
      .filter(([name]) => !now.head.gap || timesIn(comparison.after, now, name) < timesIn(comparison.before, old, name))
      .map(([name, line]) => ({ name, file: old.path, line })),
  );
  return Map.groupBy(losses, ({ name }) => name);
}
