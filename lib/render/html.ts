// The map as one self-contained page. Micromark sets our own prose, a piece at a time; the project's text is escaped.
import { micromark } from "micromark";
import type { ProjectMap } from "../model/project-map.ts";
import { escapeHtml } from "./escape.ts";
import { projectTitle } from "./markdown.ts";
import { MARK_COMMENT } from "./marker.ts";
import type { Section } from "./section.ts";
import { fillTemplate } from "./template.ts";

/** Rows come in blocks of this many, which the browser lays out only when they scroll into view. */
const ROWS_IN_A_BLOCK = 100;

/** Where a row's subject ends: at a double space, or at the colon after its file. */
const SUBJECT = /^(.+?)(?: {2}|(?<=\.\w+): )/;

function rowHtml(row: string, { html }: Section): string {
  const subject = SUBJECT.exec(row)?.[1] ?? "";
  const [head, rest] = [escapeHtml(subject), escapeHtml(row.slice(subject.length))];
  if (subject === "") return `<p>${rest}</p>`;
  // A row that starts with its file has the names after it.
  if (rest.startsWith(":")) return `<p><i>${head}</i>${rest}</p>`;
  return `<p>${html?.subject?.(head) ?? head}<i>${rest}</i></p>`;
}

function rowsHtml(rows: readonly string[], section: Section): string {
  const blocks: string[] = [];
  for (let at = 0; at < rows.length; at += ROWS_IN_A_BLOCK) {
    const block = rows.slice(at, at + ROWS_IN_A_BLOCK).map((row) => rowHtml(row, section));
    blocks.push(`<div class="block" style="--rows:${block.length}">\n${block.join("\n")}\n</div>`);
  }
  return blocks.join("\n");
}

/** Fills the page's template with a map and the sections that have rows. */
export function toHtml(map: ProjectMap, sections: readonly Section[], template: string): string {
  const filled = sections.flatMap((section) => {
    const { name, title, legend = "", part, html } = section;
    const rows = section.rows(map);
    if (rows.length === 0) return [];
    const items = part && map[part];
    const size = html?.count?.(rows) ?? (Array.isArray(items) ? items.length : "");
    const intro = micromark(`## ${title}\n\n${html?.body ? "" : legend}`);
    return { name, title, size, intro, body: html?.body?.(map) ?? rowsHtml(rows, section) };
  });
  const view = { mark: MARK_COMMENT, project: projectTitle(map), sections: filled };
  return fillTemplate(template, view, escapeHtml);
}
