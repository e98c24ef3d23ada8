// Looks up symbols, models and environment variables by name.
import { isTestCode } from "../languages/list.ts";
import type { Model, ProjectMap } from "../model/project-map.ts";
import type { EnvMatch, Found, SymbolMatch } from "./kinds.ts";
import { looseName, nearest, unlikeness } from "./near.ts";

/** The items with that name; failing that, with it in another case; failing that, those with a similar one. */
function byName<Item>(items: readonly Item[], asked: string, namesOf: (item: Item) => string[]): Found<Item> {
  const lower = asked.toLowerCase();
  const tests = [(name: string) => name === asked, (name: string) => name.toLowerCase() === lower];
  for (const test of tests) {
    const matches = items.filter((item) => namesOf(item).some((name) => test(name.normalize())));
    if (matches.length > 0) return { matches, near: [] };
  }
  const loose = looseName(asked);
  const score = (item: Item): number => Math.min(...namesOf(item).map((name) => unlikeness(loose, looseName(name))));
  return { matches: [], near: nearest(items, score) };
}

/** Where a type, component, function, constant or model is declared. Test code comes last. */
export function findSymbols(
  map: Pick<ProjectMap, "types" | "components" | "symbols" | "models">,
  text: string,
): Found<SymbolMatch> {
  const all: SymbolMatch[] = [
    ...map.models.map(({ name, file, line }) => ({ name, kind: "model" as const, file, line })),
    ...map.components.map(({ name, file, line }) => ({ name, kind: "component" as const, file, line })),
    ...map.types,
    ...map.symbols,
  ];
  const { matches, near } = byName(all, text.replace(/^<(.*?)\s*\/?>$|\(\)$/, "$1"), ({ name }) => [name]);
  // A class can be a model or a component too, and is still one declaration.
  const distinct = (found: SymbolMatch[]): SymbolMatch[] =>
    [...Map.groupBy(found, ({ name, file, line }) => `${name} ${line} ${file}`).values()].flatMap(
      (same) => same[0] ?? [],
    );
  return {
    matches: distinct(matches).sort((a, b) => Number(isTestCode(a.file)) - Number(isTestCode(b.file))),
    near: distinct(near),
  };
}

/** The models with that name or table. */
export function findModels({ models }: Pick<ProjectMap, "models">, text: string): Found<Model> {
  return byName(models, text, ({ name, table }) => (table ? [name, table] : [name]));
}

/** Every read of a variable. A suggestion is the first read of a variable with a similar name. */
export function findEnv({ env }: Pick<ProjectMap, "env">, text: string): Found<EnvMatch> {
  // It may be copied from code: `process.env.PORT`, `os.getenv("PORT")` or `${PORT}`.
  const asked = /[[(]\s*(["'`])(.+?)\1/.exec(text)?.[2] ?? text.replace(/^(?:[\w.]+\.)?env\.|^\$\{?|\}$/g, "");
  const { matches, near } = byName(env, asked, ({ name }) => [name]);
  return {
    matches: matches.flatMap(({ name, reads }) => reads.map((read) => ({ name, ...read }))),
    near: near.flatMap(({ name, reads }) => reads.slice(0, 1).map((read) => ({ name, ...read }))),
  };
}
