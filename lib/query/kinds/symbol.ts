// `query symbol`: where a type, component, function, constant or model is declared. Test code comes last.
import { isTestCode } from "../../languages/list.ts";
import type { Declaration, SymbolKind, TypeKind } from "../../model/project-map.ts";
import { defineKind, matchLines } from "../kind.ts";
import { byName } from "../near.ts";

type SymbolMatch = Declaration<TypeKind | SymbolKind | "component" | "model">;

/** A class can be a model or a component too, and is still one declaration. */
function distinct(found: SymbolMatch[]): SymbolMatch[] {
  const groups = Map.groupBy(found, ({ name, file, line }) => `${name} ${line} ${file}`);
  return [...groups.values()].flatMap((same) => same[0] ?? []);
}

/** The descriptor. */
export const symbol = defineKind({
  name: "symbol",
  usage: "NAME",
  help: "where an exported name is declared",
  async answer(context, { text }) {
    const map = await context.map();
    const all: SymbolMatch[] = [
      ...map.models.map(({ name, file, line }) => ({ name, kind: "model" as const, file, line })),
      ...map.components.map(({ name, file, line }) => ({ name, kind: "component" as const, file, line })),
      ...map.types,
      ...map.symbols,
    ];
    const { matches, near } = byName(all, text.replace(/^<(.*?)\s*\/?>$|\(\)$/, "$1"), ({ name }) => [name]);
    return {
      matches: distinct(matches).sort((a, b) => Number(isTestCode(a.file)) - Number(isTestCode(b.file))),
      near: distinct(near),
    };
  },
  lines: (found) =>
    matchLines(found, ({ kind, name, file, line }) => `${kind} ${name}  ${file}:${line}`, "Nothing exported is named"),
});
