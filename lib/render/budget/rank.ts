// Orders of importance, for when not everything can be shown.
import { ancestorsOf } from "../../base/files/paths.ts";
import type { ProjectMap } from "../../model/project-map.ts";

/** The items by score, highest first. */
export function descending<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scored = items.map((item) => ({ item, points: score(item) }));
  return scored.sort((a, b) => b.points - a.points).map(({ item }) => item);
}

/** How many files import each file. */
export function importerCounts({ ranking }: ProjectMap): Map<string, number> {
  return new Map(ranking.map(({ file, importers }) => [file, importers]));
}

/** URLs with many others beneath them come first, and every URL's first method before any second one. */
export function byReach<Item extends { url: string; method?: string }>(items: readonly Item[]): Item[] {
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
