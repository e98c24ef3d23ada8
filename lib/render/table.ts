// Rows that have fields. The page draws them as tables, and the Markdown writes each as a line.
import { packed } from "./lists.ts";

/** A piece of a cell's text, and what it leads to. */
export interface Field {
  text: string;
  file?: string | undefined;
  line?: number | null | undefined;
  /** The `id` of another row. */
  row?: string | undefined;
  /** What stands before it in a line, in place of its column's `before` or `between`. */
  before?: string;
}

/** One field or a list of them. A string leads nowhere, and an empty one is left out of a line. */
export type Cell = string | Field | readonly (string | Field)[];

/** A row. `path` is a URL or a file, by whose first segments the page folds a long table. */
export interface Row {
  cells: readonly Cell[];
  path?: string;
  id?: string | undefined;
}

/** A column. */
export interface Column {
  title: string;
  /** In percent. One column of a table has none, and takes the rest. */
  width?: number;
  /** What stands before its cell in a line (default: two spaces), and between its fields (default: a comma). */
  before?: string;
  between?: string;
  /** A list longer than this goes on in further lines, which start as the first does. For the last column. */
  wrap?: number;
}

/** A table. */
export interface Table {
  columns: readonly Column[];
  rows: Row[];
}

/** `src/a.ts:3`, which leads there. */
export function place({ file, line }: { file: string; line?: number | null | undefined }): Field {
  return { text: line ? `${file}:${line}` : file, file, line };
}

/** A cell's fields. */
export function fieldsOf(cell: Cell | undefined): Field[] {
  const all: readonly (string | Field)[] = Array.isArray(cell) ? cell : cell ? [cell] : [];
  return all.map((each) => (typeof each === "string" ? { text: each } : each));
}

/** What stands before a field that is not its cell's first. */
export function separator({ before }: Field, { between = ", " }: Pick<Column, "between">): string {
  return before ?? between;
}

function addLines(lines: string[], { cells }: Row, columns: readonly Column[]): void {
  let [line, follows] = ["", true];
  for (const [at, column] of columns.entries()) {
    const fields = fieldsOf(cells[at]);
    const gap = line === "" ? "" : (fields[0]?.before ?? (follows ? column.before : undefined) ?? "  ");
    follows = fields.length > 0;
    if (follows && column.wrap) {
      const texts = fields.map(({ text }) => text);
      return void lines.push(...packed(line + gap, texts, column.between, column.wrap));
    }
    for (const [index, field] of fields.entries()) line += (index === 0 ? gap : separator(field, column)) + field.text;
  }
  lines.push(line);
}

/** The tables' rows as lines of text. */
export function linesOf(...tables: readonly Table[]): string[] {
  const lines: string[] = [];
  for (const { columns, rows } of tables) for (const row of rows) addLines(lines, row, columns);
  return lines;
}
