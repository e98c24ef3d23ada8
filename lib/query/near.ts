// Finds what was probably meant, when nothing matches.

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

/** How many letters differ. Two that changed places are one slip. */
function slipsBetween(a: string, b: string): number {
  const slips = alignmentCost(a, b, (x, y) => (x === y ? 0 : 1));
  return slips === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : slips;
}

/** How unlike two loose names are, from 0 for the same to 1 for unrelated. Typing slips and parts of a name are close. */
export function unlikeness(asked: string, name: string): number {
  if (asked === name) return 0;
  const longest = Math.max(asked.length, name.length);
  const extra = Math.abs(asked.length - name.length);
  const allowed = Math.min(3, Math.floor((longest + 1) / 3));
  const slips = extra > allowed ? longest : slipsBetween(asked, name);
  const contained = (asked.length >= 2 && name.includes(asked)) || (name.length > extra && asked.includes(name));
  return Math.min(slips <= allowed ? slips / longest : 1, contained ? 0.1 + (0.6 * extra) / longest : 1);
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
