// Lists of names within rows.

/** About how long a row may be. Agents' tools cut long lines, and grep prints all of one. */
export const ROW_WIDTH = 500;

/** A name in a list that spaces or commas separate: in quotes if it holds one. */
export function listedName(name: string): string {
  return /[\s",]/.test(name) ? JSON.stringify(name) : name;
}

/** The items after a head, in as many rows as they need. Each row repeats the head, so that it can be read alone. */
export function packed(head: string, items: readonly string[], separator = ", ", width = ROW_WIDTH): string[] {
  const rows: string[] = [];
  let row: string | undefined;
  for (const item of items) {
    if (row !== undefined && row.length - head.length + item.length <= width) row += separator + item;
    else {
      if (row !== undefined) rows.push(row);
      row = head + item;
    }
  }
  if (row !== undefined) rows.push(row);
  return rows;
}

/** The text, cut to a length without splitting a character. */
export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

/** The first rows, as many as fit in so many characters. */
export function leading(rows: readonly string[], characters: number): string[] {
  let left = characters;
  const end = rows.findIndex((row) => {
    left -= row.length + 1;
    return left < 0;
  });
  return rows.slice(0, end === -1 ? undefined : end);
}

/** How many characters the rows take. */
export function lengthOf(rows: readonly string[]): number {
  return rows.reduce((sum, row) => sum + row.length + 1, 0);
}
