// Encodes JSON in pieces, and copies the bytes of those that the last cache holds already. A tab or a line break
// follows each piece, since `JSON.stringify` writes neither.
import { positionOf, type RowChange } from "../../base/files/paths.ts";

/** A piece of JSON text, and a test of whether its last bytes are still right. */
export type Piece = [isSame: (last: Buffer) => boolean, text: () => string];

type Separator = ",\t" | ",\n";

/** Each stretch of bytes takes a write of its own, so with more changes a list is encoded whole. */
export const MOST_CHANGES = 200;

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
  const parts = pieces.map(([isSame, text], at) => {
    const old = offsets && last?.subarray(offsets[at], Number(offsets[at + 1]) - 2);
    return old && isSame(old) ? old : Buffer.from(text());
  });
  return joined(parts, ",\t");
}

/** A row for each item, with commas between them. `last` has what this gave for an earlier list, and the changes since. */
export function encodeRows<Item extends { path: string }>(
  items: readonly Item[],
  rowOf: (item: Item) => string,
  separator: Separator,
  last?: { bytes: Buffer; items: readonly Item[]; changes: readonly RowChange<Item>[] },
): Buffer[] {
  const offsets = last && last.changes.length <= MOST_CHANGES && offsetsIn(last.bytes, separator, last.items.length);
  if (!offsets) return [Buffer.from(items.map(rowOf).join(separator))];
  const parts: Buffer[] = [];
  let at = 0;
  for (const change of [...last.changes, undefined]) {
    const end = change ? positionOf(last.items, change.path) : last.items.length;
    if (end > at) parts.push(last.bytes.subarray(offsets[at], Number(offsets[end]) - 2));
    if (change?.now) parts.push(Buffer.from(rowOf(change.now)));
    at = change?.old ? end + 1 : end;
  }
  return joined(parts, separator);
}
