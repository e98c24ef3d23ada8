// Looks up names, and suggests similar ones when nothing matches.
import type { Found } from "./kind.ts";

/** How many suggestions a miss gets. */
export const NEAR_COUNT = 8;

/** The least cost of turning one sequence into another. `change` prices a swap, and `skip` is the price of a gap. */
export function alignmentCost<Item>(
  a: ArrayLike<Item>,
  b: ArrayLike<Item>,
  change: (x: Item, y: Item) => number,
  skip = 1,
): number {
  const costs = Array.from({ length: b.length + 1 }, (_, at) => at * skip);
  for (let i = 0; i < a.length; i++) {
    let diagonal = i * skip;
    costs[0] = diagonal + skip;
    for (let j = 0; j < b.length; j++) {
      const above = costs[j + 1] ?? 0;
      costs[j + 1] = Math.min(diagonal + change(a[i] as Item, b[j] as Item), above + skip, (costs[j] ?? 0) + skip);
      diagonal = above;
    }
  }
  return costs[b.length] ?? 0;
}

/** A name without its case, Unicode form and word separators: `user_id` and `UserId` are alike. */
export function looseName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[-_\s]/g, "");
}

/** The edit distance, in which a transposition counts as one edit. */
function editDistance(a: string, b: string): number {
  const edits = alignmentCost(a, b, (x, y) => (x === y ? 0 : 1));
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
}

/** The distance between two loose names, from 0 for the same to 1 for unrelated. Typos and parts of a name are close. */
export function nameDistance(asked: string, name: string): number {
  if (asked === name) return 0;
  const longest = Math.max(asked.length, name.length);
  const extra = Math.abs(asked.length - name.length);
  const allowed = Math.min(3, Math.floor((longest + 1) / 3));
  const edits = extra > allowed ? longest : editDistance(asked, name);
  const contained = (asked.length >= 2 && name.includes(asked)) || (name.length > extra && asked.includes(name));
  return Math.min(
    edits <= allowed ? edits / longest : 1,
    contained ? (name.startsWith(asked) ? 0.05 : 0.1) + (0.5 * extra) / longest : 1,
  );
}

/** The items with the lowest scores under 1, best first. */
export function nearest<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, cost: score(item) }))
    .filter(({ cost }) => cost < 1)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, NEAR_COUNT)
    .map(({ item }) => item);
}

/** The items with that name; failing that, with it in another case; failing that, those with a similar one. */
export function byName<Item>(items: readonly Item[], text: string, namesOf: (item: Item) => string[]): Found<Item> {
  const asked = text.normalize();
  const lower = asked.toLowerCase();
  for (const test of [(name: string) => name === asked, (name: string) => name.toLowerCase() === lower]) {
    const matches = items.filter((item) => namesOf(item).some((name) => test(name.normalize())));
    if (matches.length > 0) return { matches, near: [] };
  }
  const loose = looseName(asked);
  const score = (item: Item): number => Math.min(...namesOf(item).map((name) => nameDistance(loose, looseName(name))));
  return { matches: [], near: nearest(items, score) };
}
