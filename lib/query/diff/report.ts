// A difference between two maps as Markdown for a pull request, and as text for a terminal.

import { count, printable } from "../../base/text.ts";
import { clipped, leading, ROW_WIDTH } from "../../render/lists.ts";
import { escapeMarkdown, fenced } from "../../render/markdown.ts";
import { MARK_COMMENT } from "../../render/marker.ts";
import type { Difference } from "../../render/section.ts";
import { SECTIONS } from "../../render/sections/list.ts";

/** Ten sections of this length fit in a comment on GitHub, which takes 65,536 characters. */
const SECTION_LENGTH = 6000;
/** A longer section starts folded. */
const ROWS_IN_VIEW = 20;

const UNCHANGED = "No route, page, entry point, model, variable, setting, export or file was gained or lost.";

/** The sections that differ, each with its title and rows. */
export function changeSections(difference: Difference): [title: string, rows: string[]][] {
  return SECTIONS.flatMap(({ title, diff }) => (diff ? { title, ...diff } : []))
    .sort((a, b) => a.order - b.order)
    .map(({ title, rows }): [string, string[]] => [title, rows(difference)])
    .filter(([, rows]) => rows.length > 0);
}

function shortened(rows: readonly string[]): string[] {
  const kept = leading(
    rows.map((row) => printable(clipped(row, ROW_WIDTH))),
    SECTION_LENGTH,
  );
  const more = rows.length - kept.length;
  return more > 0 ? [...kept, `… ${count(more, "more row")}: see freshmap diff --json`] : kept;
}

function tallyOf(rows: readonly string[]): string {
  const amounts = Object.entries({ added: "+", removed: "-", "changed or moved": "!" }).flatMap(([words, sign]) => {
    const amount = rows.filter((row) => row.startsWith(sign) && !row.startsWith(`${sign}  `)).length;
    return amount > 0 ? `${amount} ${words}` : [];
  });
  return amounts.join(", ");
}

/** The difference as Markdown. Its rows are in `diff` blocks, so they are coloured and nothing in them is markup. */
export function diffMarkdown(difference: Difference, ref: string): string {
  const parts = changeSections(difference).map(([title, rows]) => {
    const block = fenced(shortened(rows), "diff");
    const body = rows.length > ROWS_IN_VIEW ? `<details><summary>Show</summary>\n\n${block}\n\n</details>` : block;
    return `### ${title}: ${tallyOf(rows)}\n\n${body}`;
  });
  return `${MARK_COMMENT}\n## Map changes since ${escapeMarkdown(ref)}\n\n${parts.join("\n\n") || UNCHANGED}\n`;
}

/** The difference as plain lines. */
export function summarizeDiff(difference: Difference): string {
  const parts = changeSections(difference).map(([title, rows]) =>
    [`${title}: ${tallyOf(rows)}`, ...shortened(rows)].join("\n"),
  );
  return parts.join("\n\n") || UNCHANGED;
}
