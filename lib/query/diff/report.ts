// A difference between two maps as Markdown for a pull request, and as text for a terminal.

import { count, printable } from "../../base/text.ts";
import { clipped, leading, ROW_WIDTH } from "../../render/lists.ts";
import { escapeMarkdown, fenced } from "../../render/markdown.ts";
import { MARK_COMMENT } from "../../render/marker.ts";
import type { Difference } from "../../render/section.ts";
import { SECTIONS } from "../../render/sections/list.ts";
import { bareRows, REACHED } from "../impact/lines.ts";
import { totalOf } from "../limit.ts";
import type { DiffImpact } from "./impact.ts";

/** A difference, with what `--impact` adds and its caveats. */
type Reviewed = Difference & { impact?: DiffImpact | undefined; caveats?: readonly string[] };

/** The sections share a comment on GitHub, which takes 65,536 characters. */
const TOTAL_LENGTH = 60_000;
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

const SIGNS = { added: "+", changed: "!", removed: "-" };

/** All the sections, each with its heading and rows. What a reviewer must act on comes first. */
function headedSections({ impact, ...difference }: Reviewed): [heading: string, rows: string[]][] {
  const tallied = ([title, rows]: [string, string[]]): [string, string[]] => [`${title}: ${tallyOf(rows)}`, rows];
  const ofMap = changeSections(difference).map(tallied);
  if (!impact) return ofMap;
  const { changed, broken, guards, reaches } = impact;
  const guardRows = guards.flatMap(({ method, url, gained, lost }) => [
    ...lost.map((name) => `- ${method} ${url}  ${name}`),
    ...gained.map((name) => `+ ${method} ${url}  ${name}`),
  ]);
  const reached = REACHED.map((list): [string, string[]] => [
    `${list.charAt(0).toUpperCase()}${list.slice(1).replace("_", " ")} reached: ${totalOf(reaches, list)}`,
    bareRows(reaches, list).map(
      (row, at) => `  ${row}${list !== "tests" && reaches[list][at]?.possible ? "  (possible)" : ""}`,
    ),
  ]);
  const sections: [string, string[]][] = [
    [
      `Broken imports: ${totalOf(impact, "broken")}`,
      broken.map(({ file, line, name, from }) => `- ${file}:${line}  ${name} from ${from}`),
    ],
    tallied(["Guards", guardRows]),
    ...ofMap,
    tallied(["Changed code", changed.map(({ id, change }) => `${SIGNS[change]} ${id}`)]),
    ...reached,
  ];
  return sections.filter(([, rows]) => rows.length > 0);
}

function shortened(rows: readonly string[], sectionCount: number): string[] {
  const kept = leading(
    rows.map((row) => printable(clipped(row, ROW_WIDTH))),
    Math.min(SECTION_LENGTH, TOTAL_LENGTH / sectionCount),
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

function unchanged({ caveats = [] }: Reviewed): string {
  return caveats.length > 0 ? "No change was found in what was read." : UNCHANGED;
}

/** The difference as Markdown. Its rows are in `diff` blocks, so they are coloured and nothing in them is markup. */
export function diffMarkdown(difference: Reviewed, ref: string): string {
  const parts = headedSections(difference).map(([heading, rows], _, all) => {
    const block = fenced(shortened(rows, all.length), "diff");
    const body = rows.length > ROWS_IN_VIEW ? `<details><summary>Show</summary>\n\n${block}\n\n</details>` : block;
    return `### ${heading}\n\n${body}`;
  });
  const caveats = difference.caveats?.map((caveat) => `> Caveat: ${escapeMarkdown(printable(caveat))}`) ?? [];
  const text = [parts.join("\n\n") || unchanged(difference), ...caveats].join("\n\n");
  return `${MARK_COMMENT}\n## Map changes since ${escapeMarkdown(ref)}\n\n${text}\n`;
}

/** The difference as plain lines. */
export function summarizeDiff(difference: Reviewed): string {
  const parts = headedSections(difference).map(([heading, rows], _, all) =>
    [heading, ...shortened(rows, all.length)].join("\n"),
  );
  const caveats = difference.caveats?.map((caveat) => `Caveat: ${printable(caveat)}`) ?? [];
  return [parts.join("\n\n") || unchanged(difference), ...caveats].join("\n\n");
}
