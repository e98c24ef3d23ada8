// The map as one self-contained page. Micromark sets our own prose, a piece at a time; the project's text is escaped.
import { micromark } from "micromark";
import { printable } from "../base/text.ts";
import type { ProjectMap } from "../model/project-map.ts";
import { projectTitle } from "./markdown.ts";
import { MARK_COMMENT } from "./marker.ts";
import type { Section } from "./sections.ts";
import { fillTemplate } from "./template.ts";
import { buildTree, type Folder } from "./tree.ts";

/** Rows come in blocks of this many, which the browser lays out only when they scroll into view. */
const ROWS_IN_A_BLOCK = 100;

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"]/g, (char) => ENTITIES[char] ?? char);
}

/** Where a row's subject ends: at a double space, or at the colon after its file. */
const SUBJECT = /^(.+?)(?: {2}|(?<=\.\w+): )/;

function rowHtml(row: string, section: Section["name"]): string {
  const subject = SUBJECT.exec(row)?.[1] ?? "";
  const [head, rest] = [escapeHtml(subject), escapeHtml(row.slice(subject.length))];
  if (subject === "") return `<p>${rest}</p>`;
  // A row that starts with its file has the names after it.
  if (rest.startsWith(":")) return `<p><i>${head}</i>${rest}</p>`;
  const shown = section === "routes" ? head.replace(/^[A-Z]+/, '<b data-method="$&">$&</b>') : head;
  return `<p>${shown}<i>${rest}</i></p>`;
}

function rowsHtml({ name, rows }: Section): string {
  const blocks: string[] = [];
  for (let at = 0; at < rows.length; at += ROWS_IN_A_BLOCK) {
    const block = rows.slice(at, at + ROWS_IN_A_BLOCK).map((row) => rowHtml(row, name));
    blocks.push(`<div class="block" style="--rows:${block.length}">\n${block.join("\n")}\n</div>`);
  }
  return blocks.join("\n");
}

function folderHtml({ folders, files }: Folder): string {
  const inner = folders.map(
    (folder) =>
      `<details><summary><span>${escapeHtml(folder.name)}/</span> <i>${folder.total}</i></summary>\n${folderHtml(folder)}</details>\n`,
  );
  return [...inner, ...files.map((name) => `<p>${escapeHtml(name)}</p>\n`)].join("");
}

/** How many things a section lists, which the contents show. */
function sizeOf(map: ProjectMap, { name, rows }: Section): number | "" {
  if (name === "overview" || name === "config" || name === "left_out") return "";
  return name === "ranking" ? rows.length : map[name === "tree" ? "files" : name].length;
}

/** Fills the page's template with a map and the sections that have rows. */
export function toHtml(map: ProjectMap, sections: readonly Section[], template: string): string {
  const filled = sections
    .filter(({ rows }) => rows.length > 0)
    .map((section) => {
      const isTree = section.name === "tree";
      return {
        name: section.name,
        title: section.title,
        size: sizeOf(map, section),
        intro: micromark(`## ${section.title}\n\n${isTree ? "" : section.legend}`),
        body: isTree ? folderHtml(buildTree(map.files)) : rowsHtml(section),
      };
    });
  const view = { mark: MARK_COMMENT, project: projectTitle(map), sections: filled };
  return fillTemplate(template, view, escapeHtml);
}
