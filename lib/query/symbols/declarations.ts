// Where a name is declared: the map's exported names first, then methods and what is not exported.
import { isTestCode } from "../../languages/list.ts";
import type { Declaration, ProjectMap } from "../../model/project-map.ts";
import type { Found } from "../kind.ts";
import { byName, looseName, nameDistance, nearest } from "../near.ts";
import { distinct, findSymbols, plainName } from "./find.ts";
import { rowOf, type SymbolRow, type SymbolTable } from "./table.ts";

/** A declaration. It has the fields of a symbol too, unless its language has no symbols. */
export type SymbolMatch = Declaration<SymbolRow["kind"] | "model"> & Partial<Omit<SymbolRow, "kind">>;

/** A class can be a model or a component too, and is still one declaration. */
function once(found: SymbolMatch[]): SymbolMatch[] {
  const groups = Map.groupBy(found, ({ name, file, line, id }) => id ?? `${name} ${line} ${file}`);
  return [...groups.values()].flatMap((same) => same.filter((each, at) => at === 0 || each.line !== same[0]?.line));
}

/** The exported declarations with a name. Test code comes last. */
export function findExported(map: ProjectMap, text: string): Found<SymbolMatch> {
  const all: SymbolMatch[] = [
    ...map.models.map(({ name, file, line }) => ({ name, kind: "model" as const, file, line })),
    ...map.components.map(({ name, file, line }) => ({ name, kind: "component" as const, file, line })),
    ...map.types,
    ...map.symbols,
  ];
  const { matches, near } = byName(all, plainName(text), ({ name }) => [name]);
  return {
    matches: once(matches).sort((a, b) => Number(isTestCode(a.file)) - Number(isTestCode(b.file))),
    near: once(near),
  };
}

/** The exported declarations with their symbols' fields, followed by the other symbols of that name. */
export function findDeclared(
  table: SymbolTable,
  exported: Found<SymbolMatch>,
  text: string,
  pathOf: (given: string) => string,
): Found<SymbolMatch> {
  const described = (match: SymbolMatch): SymbolMatch => {
    const symbols = table.file(match.file)?.symbols ?? [];
    const named = symbols.filter(({ qualified }) => qualified === match.name);
    const isThere = ({ definition }: (typeof symbols)[number]): boolean => definition.line === match.line;
    const symbol = named.find(isThere) ?? named[0] ?? symbols.find(isThere);
    return { ...(symbol && rowOf(symbol)), ...match };
  };
  const others = findSymbols(table, text, pathOf);
  const merged = (list: "matches" | "near"): SymbolMatch[] => {
    const first = exported[list].map(described);
    return [
      ...first,
      ...distinct(others[list])
        .filter(({ id }) => !first.some((each) => each.id === id))
        .map(rowOf),
    ];
  };
  const matches = merged("matches");
  const score = ({ name }: SymbolMatch): number =>
    Math.min(0.99, nameDistance(looseName(plainName(text).replace(/.*[.#]/, "")), looseName(name)));
  return { matches, near: matches.length > 0 ? [] : nearest(merged("near"), score) };
}
