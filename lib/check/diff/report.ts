// A difference between two maps as Markdown for a pull request, and as text for a terminal.

import { count, printable } from "../../base/text.ts";
import { isTestCode } from "../../languages/list.ts";
import type { Reaches } from "../../query/impact/impact.ts";
import { bareRows, REACHED } from "../../query/impact/lines.ts";
import { totalOf } from "../../query/limit.ts";
import { clipped, leading, ROW_WIDTH } from "../../render/lists.ts";
import { escapeMarkdown, fenced } from "../../render/markdown.ts";
import type { Difference } from "../../render/section.ts";
import { SECTIONS } from "../../render/sections/list.ts";
import { commandBlocks, routeRow } from "../formats/markdown.ts";
import type { DiffImpact } from "./impact.ts";

/** A difference, with what `--impact` adds and its caveats. */
type Reviewed = Difference & { impact?: DiffImpact | undefined; caveats?: readonly string[] };

/** The sections share a comment on GitHub, which takes 65,536 characters. */
const TOTAL_LENGTH = 60_000;
const SECTION_LENGTH = 6000;
/** A longer section starts folded. */
const ROWS_IN_VIEW = 20;
/** A review shows this many rows of what is reached, and twice as many of what has changed. */
const REVIEW_ROWS = 5;
/** The sections that a review's changed code repeats. */
const DECLARATIONS = SECTIONS.flatMap(({ name, title }) => (/^(?:types|components|symbols)$/.test(name) ? title : []));

const UNCHANGED = "No route, page, entry point, model, variable, setting, export or file was gained or lost.";

/** The sections that differ, each with its title and rows. */
export function changeSections(difference: Difference): [title: string, rows: string[]][] {
  return SECTIONS.flatMap(({ title, diff }) => (diff ? { title, ...diff } : []))
    .sort((a, b) => a.order - b.order)
    .map(({ title, rows }): [string, string[]] => [title, rows(difference)])
    .filter(([, rows]) => rows.length > 0);
}

const SIGNS = { added: "+", changed: "!", removed: "-" };

/** A section. With `most`, it shows no more rows than that. */
type Part = { heading: string; rows: string[]; most?: number };

/** What a review lists of one kind of thing that is reached. Whatever is only possible is a count. */
function reachedPart(reaches: Reaches, list: (typeof REACHED)[number]): Part[] {
  const possible = new Set(reaches.possible_tests);
  const rows = bareRows(reaches, list);
  const sure = rows.filter((row, at) => (list === "tests" ? !possible.has(row) : !reaches[list][at]?.possible));
  const unsure = rows.length > sure.length ? `, ${rows.length - sure.length} of them only possibly` : "";
  const heading = `${list.charAt(0).toUpperCase()}${list.slice(1).replace("_", " ")} reached: ${totalOf(reaches, list)}${unsure}`;
  return rows.length > 0 ? [{ heading, rows: sure.map((row) => `  ${row}`), most: REVIEW_ROWS }] : [];
}

/** All the sections. What a reviewer must act on comes first. */
function partsOf({ impact, ...difference }: Reviewed): Part[] {
  const tallied = ([title, rows]: [string, string[]]): Part => ({ heading: `${title}: ${tallyOf(rows)}`, rows });
  const ofMap = changeSections(difference);
  if (!impact) return ofMap.map(tallied);
  const { changed, broken, guards, route_changes, reaches } = impact;
  const guardRows = guards.flatMap(({ method, url, gained, lost }) => [
    ...lost.map((name) => `- ${method} ${url}  ${name}`),
    ...gained.map((name) => `+ ${method} ${url}  ${name}`),
  ]);
  // What lies within a symbol that is new or gone goes without saying.
  const whole = new Set(changed.flatMap(({ id, change }) => (change === "changed" ? [] : id)));
  const code = changed
    .filter(({ id }) => !whole.has(id.replace(/\.[^.#]*$/, "")) || !/#.*\./.test(id))
    .sort((a, b) => Number(isTestCode(a.file)) - Number(isTestCode(b.file)));
  const brokenRows = broken.map(({ file, line, name, from }) => `- ${file}:${line}  ${name} from ${from}`);
  const listed: Part[] = [
    { heading: `Broken imports: ${totalOf(impact, "broken")}`, rows: brokenRows },
    tallied(["Access", route_changes.filter(({ change }) => change !== "removed").map(routeRow)]),
    tallied(["Guards", guardRows]),
    ...ofMap.filter(([title]) => !DECLARATIONS.includes(title)).map(tallied),
    tallied(["Changed code", code.map(({ id, change }) => `${SIGNS[change]} ${id}`)]),
  ];
  return [
    ...listed.flatMap((part) => (part.rows.length > 0 ? { ...part, most: 2 * REVIEW_ROWS } : [])),
    ...REACHED.flatMap((list) => reachedPart(reaches, list)),
  ];
}

function shortened({ rows, most }: Part, sectionCount: number): string[] {
  const kept = leading(
    rows.slice(0, most).map((row) => printable(clipped(row, ROW_WIDTH))),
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
  const parts = partsOf(difference).map((part, _, all) => {
    const rows = shortened(part, all.length);
    const block = fenced(rows, "diff");
    const body = rows.length > ROWS_IN_VIEW ? `<details><summary>Show</summary>\n\n${block}\n\n</details>` : block;
    return rows.length > 0 ? `### ${part.heading}\n\n${body}` : `### ${part.heading}`;
  });
  const commands = difference.impact ? bareRows(difference.impact.reaches, "commands") : [];
  if (commands.length > 0) parts.push(...commandBlocks("To run the tests", commands));
  const caveats = difference.caveats?.map((caveat) => `> Caveat: ${escapeMarkdown(printable(caveat))}`) ?? [];
  const text = [parts.join("\n\n") || unchanged(difference), ...caveats].join("\n\n");
  return `<!-- Generated by freshmap diff. -->\n## Map changes since ${escapeMarkdown(ref)}\n\n${text}\n`;
}

/** The difference as plain lines. */
export function summarizeDiff(difference: Reviewed): string {
  const parts = partsOf(difference).map((part, _, all) => [part.heading, ...shortened(part, all.length)].join("\n"));
  const caveats = difference.caveats?.map((caveat) => `Caveat: ${printable(caveat)}`) ?? [];
  return [parts.join("\n\n") || unchanged(difference), ...caveats].join("\n\n");
}
