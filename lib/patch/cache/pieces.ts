// Encodes JSON in pieces, and copies the bytes of those that the last cache holds already. A tab or a line break
// follows each piece, since `JSON.stringify` writes neither.

/** A piece of JSON text, and whether it is known to be the same as the last time. */
export type Piece = [isSame: boolean, text: () => string];

/** A stretch of a list: new items, or the positions of items in the last list. */
export type Run<Item> = Item[] | { from: number; to: number };

type Separator = ",\t" | ",\n";

/** Where each piece starts, and where one more would. Undefined unless there are that many. */
function offsetsIn(bytes: Buffer | undefined, separator: Separator, count: number): number[] | undefined {
  if (!bytes) return undefined;
  const [offsets, mark] = [[0], separator.charCodeAt(1)];
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) offsets.push(at + 1);
  return offsets.push(bytes.length + separator.length) === count + 1 ? offsets : undefined;
}

function joined(parts: Buffer[], separator: Separator): Buffer[] {
  return parts.flatMap((part, at) => (at === 0 ? [part] : [Buffer.from(separator), part]));
}

/** Some pieces, with commas between them. `last` is what this gave the last time. */
export function encodePieces(pieces: readonly Piece[], last: Buffer | undefined): Buffer[] {
  const offsets = offsetsIn(last, ",\t", pieces.length);
  const parts = pieces.map(([isSame, text], at) =>
    isSame && last && offsets ? last.subarray(offsets[at], Number(offsets[at + 1]) - 2) : Buffer.from(text()),
  );
  return joined(parts, ",\t");
}

/** A list as runs of the very same items of an earlier one, and new items between them. Both are sorted by path. */
export function runsOf<Item extends { path: string }>(items: readonly Item[], earlier: readonly Item[]): Run<Item>[] {
  const runs: Run<Item>[] = [];
  for (let [at, old] = [0, 0]; at < items.length; ) {
    const [item, from, last] = [items[at] as Item, old, runs.at(-1)];
    for (; at < items.length && items[at] === earlier[old]; at++) old++;
    if (old > from) runs.push({ from, to: old });
    else if (old < earlier.length && (earlier[old] as Item).path <= item.path) old++;
    else {
      if (Array.isArray(last)) last.push(item);
      else runs.push([item]);
      at++;
    }
  }
  return runs;
}

/** A row for each item, with commas between them. `last` is what this gave for the list that the runs refer to. */
export function encodeRows<Item>(
  items: readonly Item[],
  rowOf: (item: Item) => string,
  separator: Separator,
  last?: { bytes: Buffer; count: number; runs: readonly Run<Item>[] },
): Buffer[] {
  const offsets = last && offsetsIn(last.bytes, separator, last.count);
  const encoded = (some: readonly Item[]): Buffer => Buffer.from(some.map(rowOf).join(separator));
  if (!last || !offsets) return [encoded(items)];
  const parts = last.runs.map((run) =>
    Array.isArray(run) ? encoded(run) : last.bytes.subarray(offsets[run.from], Number(offsets[run.to]) - 2),
  );
  return joined(parts, separator);
}
