// Compares the items of two maps. Line numbers and the order of keys are no part of an item's identity.
import { sortKeys } from "../base/text.ts";

function withoutLine(key: string, value: unknown): unknown {
  if (key === "line" && (typeof value === "number" || value === null)) return undefined;
  return sortKeys(key, value);
}

/** A value as text that is the same wherever in its file it is. */
export function identity(value: unknown): string {
  return JSON.stringify(value, withoutLine);
}

/** The items that `others` lacks. Two that are alike need two to cancel them. */
export function without<Item>(items: readonly Item[], others: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const spare = Map.groupBy(others, keyOf);
  return items.filter((item) => spare.get(keyOf(item))?.pop() === undefined);
}

type Placed = { file: string; line?: number | null };

/**
 * Rows marked `+` gained, `-` lost or `!` changed. A lost item and a gained one with the same label get a single `!`
 * row, and beneath it those of its `details` that differ.
 */
export function changeRows<Item extends Placed>(
  gained: readonly Item[],
  lost: readonly Item[],
  labelOf: (item: Item) => string,
  details: (item: Item) => string[] = () => [],
): string[] {
  const formers = Map.groupBy(lost, labelOf);
  const inPlace = (item: Item): Item | undefined => {
    const same = formers.get(labelOf(item)) ?? [];
    const at = same.findIndex(({ file }) => file === item.file);
    return at === -1 ? undefined : same.splice(at, 1)[0];
  };
  const stayed = gained.map(inPlace);
  const rows = gained.flatMap((item, at) => {
    const former = stayed[at] ?? formers.get(labelOf(item))?.shift();
    const head = `${labelOf(item)}  ${item.file}${item.line ? `:${item.line}` : ""}`;
    if (!former) return [`+ ${head}`];
    const [now, before] = [details(item), details(former)];
    return [
      `! ${head}${former.file === item.file ? "" : `  (was in ${former.file})`}`,
      ...without(before, now, String).map((detail) => `-     ${detail}`),
      ...without(now, before, String).map((detail) => `+     ${detail}`),
    ];
  });
  return [...[...formers.values()].flat().map((item) => `- ${labelOf(item)}  ${item.file}`), ...rows];
}
