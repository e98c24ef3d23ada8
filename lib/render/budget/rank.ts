// What matters most in a map, for when not all of it can be shown.

import { ancestorsOf, baseOf } from "../../base/files/paths.ts";
import { isTestCode, languageOf } from "../../languages/list.ts";
import type { ProjectMap, Site } from "../../model/project-map.ts";
import { packagesBySize } from "../overview.ts";
import { packageRows, tsconfigRow } from "../rows.ts";

function descending<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scored = items.map((item) => ({ item, points: score(item) }));
  return scored.sort((a, b) => b.points - a.points).map(({ item }) => item);
}

function importerCounts({ ranking }: ProjectMap): Map<string, number> {
  return new Map(ranking.map(({ file, importers }) => [file, importers]));
}

/** URLs with many others beneath them come first, and every URL's first method before any second one. */
function byReach<Item extends { url: string; method?: string }>(items: readonly Item[]): Item[] {
  const beneath = new Map<string, number>();
  for (const { url } of items)
    for (const dir of [url, ...ancestorsOf(url)]) beneath.set(dir, (beneath.get(dir) ?? 0) + 1);
  const seen = new Map<string, number>();
  return descending(items, ({ url, method }) => {
    if (method === "OPTIONS" || method === "HEAD" || /^\/[*?]$/.test(url)) return 0;
    const turn = (seen.get(url) ?? 0) + 1;
    seen.set(url, turn);
    return (beneath.get(url) ?? 0) / url.split("/").length ** 2 / turn ** 2;
  });
}

/** The map with its lists in order of importance. */
export function rankedMap(map: ProjectMap): ProjectMap {
  const importers = importerCounts(map);
  const byUse = <Item extends Site>(items: readonly Item[]): Item[] =>
    descending(items, ({ file }) => importers.get(file) ?? (isTestCode(file) ? -1 : 0));
  return {
    ...map,
    routes: byReach(map.routes),
    pages: byReach(map.pages),
    models: descending(map.models, ({ relations }) => relations.length),
    types: byUse(map.types),
    components: byUse(map.components),
    symbols: byUse(map.symbols),
    env: descending(map.env, ({ files }) => files.filter((file) => !isTestCode(file)).length),
  };
}

const EVERYDAY_SCRIPT = /^(?:dev|test|build|lint|start|typecheck)$/;

/** The rows of Config in order of importance: how to run and test the main packages, then the rest by package. */
export function rankedConfig(map: ProjectMap): string[] {
  const sizes = new Map(packagesBySize(map).map(({ file, size }) => [file, size]));
  const rows = map.config.packages.flatMap((each) =>
    packageRows(each).map((text) => {
      const script = /^: script (\S+): /.exec(text.slice(each.file.length))?.[1];
      const worth = script === undefined ? 1 : EVERYDAY_SCRIPT.test(script) ? 100 : 2;
      return { text, points: worth * (sizes.get(each.file) ?? 0) };
    }),
  );
  const tsconfigs = map.config.tsconfig.map((each) => ({
    text: tsconfigRow(each),
    points: Object.keys(each.aliases).length > 0 ? map.files.length : 0,
  }));
  return descending([...rows, ...tsconfigs], ({ points }) => points).map(({ text }) => text);
}

const LANDMARK = /^(?:readme\.md|dockerfile|makefile|(?:main|server|app|middleware|manage)\.(?:[cm]?[jt]s|py))$/i;

/** Dot files, lock files and the steps of a migration, whose names tell a newcomer nothing. */
const BACKGROUND = /(?:^|\/)\.|[.-]lock(?:\.\w+)?$|(?:^|\/)(?:alembic|migrations)\/(?:versions\/|\d)/;

/** Returns how much a file matters in the tree: code more than tests and assets, and more the more it is imported. */
export function fileWeigher(map: ProjectMap): (path: string) => number {
  const importers = importerCounts(map);
  return (path) => {
    const language = languageOf(path);
    if (BACKGROUND.test(path)) return 0.02;
    if (LANDMARK.test(baseOf(path))) return isTestCode(path) ? 0.5 : 6;
    if (language === undefined || language === "json") return 0.2;
    return isTestCode(path) ? 0.5 : 1 + Math.log10(1 + (importers.get(path) ?? 0));
  };
}
