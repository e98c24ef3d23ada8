// A table on the page. A long one is folded into groups, so that the page stays short and every height on it is known.
import { compareText } from "../../base/text.ts";
import { escapeHtml } from "../escape.ts";
import { type Column, type Field, fieldsOf, type Row, separator, type Table } from "../table.ts";
import { type Linker, linkTo } from "./links.ts";

const MOST_ROWS_UNFOLDED = 60;
const SMALLEST_GROUP = 3;
const DEEPEST_GROUP = 8;

/** Rows under the first segment of their paths, or under a longer prefix where that would gather too many. */
function groupsOf(rows: readonly Row[]): Map<string, Row[]> {
  const largest = Math.max(20, rows.length / 15);
  const groups = new Map<string, Row[]>();
  const add = (prefix: string, some: readonly Row[]): unknown =>
    groups.set(prefix, (groups.get(prefix) ?? []).concat(some));
  const divide = (some: readonly Row[], prefix: string, depth: number): void => {
    if (some.length <= largest || depth > DEEPEST_GROUP) return void add(prefix, some);
    const parts = [...Map.groupBy(some, ({ path = "" }) => path.split(/(?!^)\//, depth).join("/"))];
    const loose = parts.flatMap(([, inside]) => (inside.length < SMALLEST_GROUP ? inside : []));
    if (loose.length > 0) add(prefix, loose);
    for (const [longer, inside] of parts) if (inside.length >= SMALLEST_GROUP) divide(inside, longer, depth + 1);
  };
  divide(rows, "", 1);
  return groups;
}

function cellHtml(fields: readonly Field[], column: Column, href: Linker): string {
  const html = fields.map(
    (field, at) => (at === 0 ? "" : separator(field, column)) + linkTo(field, escapeHtml(field.text), href),
  );
  // The style colours a few words, such as methods.
  const word =
    fields.length === 1 && column.width && column.width < 12 ? /^[a-z]+$/i.exec(fields[0]?.text ?? "") : null;
  return `<td${word ? ` data-word="${word[0]}"` : ""}>${html.join("")}`;
}

function rowsHtml(columns: readonly Column[], rows: readonly Row[], href: Linker): string {
  const head = columns.map(({ title, width }) => `<th${width ? ` style="width:${width}%"` : ""}>${title}`);
  const body = rows.map(({ cells, id }) => {
    const html = columns.map((column, at) => cellHtml(fieldsOf(cells[at]), column, href));
    return `<tr${id === undefined ? "" : ` id="${escapeHtml(id)}"`}>${html.join(" ")}`;
  });
  return `<table><thead><tr>${head.join("")}<tbody>\n${body.join("\n")}</table>`;
}

/** The table, or its groups. */
export function tableHtml({ columns, rows }: Table, href: Linker): string {
  const groups = rows.length > MOST_ROWS_UNFOLDED ? groupsOf(rows) : undefined;
  if (!groups || groups.size === 1) return rowsHtml(columns, rows, href);
  const html = [...groups]
    .sort(([a], [b]) => Number(a === "") - Number(b === "") || compareText(a, b))
    .map(
      ([prefix, some]) =>
        `<details><summary><span>${escapeHtml(prefix || "Others")}</span> <i>${some.length}</i></summary>${rowsHtml(columns, some, href)}</details>`,
    );
  return html.join("\n");
}
