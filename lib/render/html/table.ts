// A section's rows as a table, in which each place is a link.

import type { ProjectMap } from "../../model/project-map.ts";
import { escapeHtml } from "../escape.ts";
import type { Section } from "../section.ts";
import { type Linker, linked } from "./links.ts";

/** Rows come in tables of this many, which the browser lays out only when they scroll into view. */
const ROWS_IN_A_BLOCK = 100;

/** An item of a row, perhaps after the row's label, and perhaps with a line or a count of others. */
const ITEM = /^([A-Z][a-z ]+: )?((.*?)(?::(\d+))?)( and \d+ more files?)?$/s;

/** What the tables of one page share. */
export interface TableContext {
  files: ReadonlySet<string>;
  href: Linker;
}

/** `src/a.ts:3` links to itself. `Cart:4` links to that line of `home`, the file that its row is about. */
function itemHtml(item: string, home: string, { files, href }: TableContext): string {
  const [, label = "", place = "", name = "", line, rest = ""] = ITEM.exec(item) ?? [];
  const file = files.has(name) ? name : line && files.has(home) ? home : undefined;
  return escapeHtml(label) + linked(escapeHtml(place), file && href(file, Number(line))) + rest;
}

/** A row's cells are separated by two spaces, or by the colon after its file. */
function cellsOf(row: string, columns: number, { files }: TableContext): string[] {
  const [head = "", ...tail] = row.split(": ");
  const cells = files.has(head) && tail.length > 0 ? [head, tail.join(": ")] : row.split("  ");
  return [...cells.slice(0, columns - 1), cells.slice(columns - 1).join("  ")];
}

function blocksHtml(rows: readonly string[][], columns: string, context: TableContext): string {
  const rowHtml = (cells: string[]): string => {
    const linkedCells = cells.map((cell) =>
      cell
        .split(", ")
        .map((item) => itemHtml(item, cells[0] ?? "", context))
        .join(", "),
    );
    const method = /^[A-Z]+$/.test(cells[0] ?? "") ? ` data-word="${cells[0]}"` : "";
    return `<tr${method}><td>${linkedCells.join(" <td>")}`;
  };
  const blocks: string[] = [];
  for (let at = 0; at < rows.length; at += ROWS_IN_A_BLOCK) {
    const block = rows.slice(at, at + ROWS_IN_A_BLOCK).map(rowHtml);
    blocks.push(
      `<div class="block" style="--rows:${block.length}"><table>${columns}\n${block.join("\n")}</table></div>`,
    );
  }
  return blocks.join("\n");
}

/** The table of a section. If its rows are in groups, each group folds. */
export function tableHtml(
  map: ProjectMap,
  { html = {} }: Section,
  rows: readonly string[],
  context: TableContext,
): string {
  const { widths = [50], groups } = html;
  const columns = `<colgroup>${widths.map((width) => `<col style="width:${width}%">`).join("")}<col></colgroup>`;
  if (!groups)
    return blocksHtml(
      rows.map((row) => cellsOf(row, widths.length + 1, context)),
      columns,
      context,
    );
  const open = rows.length <= ROWS_IN_A_BLOCK ? " open" : "";
  return [...groups(map)]
    .map(
      ([title, cells]) =>
        `<details${open}><summary><span>${escapeHtml(title)}</span> <i>${cells.length}</i></summary>${blocksHtml(cells, columns, context)}</details>`,
    )
    .join("\n");
}
