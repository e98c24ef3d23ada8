// The map as one self-contained page. Micromark sets our own prose, a piece at a time; the project's text is escaped.

import { micromark } from "micromark";
import { escapeHtml } from "../escape.ts";
import { projectTitle } from "../markdown.ts";
import { MARK_COMMENT } from "../marker.ts";
import type { Section, View } from "../section.ts";
import { projectSummary } from "../sections/overview.ts";
import { fillTemplate } from "../template.ts";
import { type LinkTarget, linkerFor } from "./links.ts";
import { diagramHtml } from "./svg.ts";
import { tableHtml } from "./table.ts";

/** Fills the page's template with a map and the sections that have rows. */
export function toHtml(map: View, sections: readonly Section[], template: string, links?: LinkTarget): string {
  const href = linkerFor(links);
  const filled = sections.flatMap(({ name, title, legend = "", part, html = {}, diagram, ...section }) => {
    const tables = section.tables(map).filter(({ rows }) => rows.length > 0);
    const body = html.body?.(map, href) ?? tables.map((table) => tableHtml(table, href)).join("\n");
    if (body === "") return [];
    const items = part && map[part];
    const size = html.countsRows ? tables[0]?.rows.length : Array.isArray(items) ? items.length : "";
    const intro = micromark(`## ${title}\n\n${html.legend ?? legend}`);
    const graph = diagram?.graph(map);
    return { name, title, size, intro, figure: graph ? diagramHtml(graph, href) : "", body };
  });
  const view = { mark: MARK_COMMENT, project: projectTitle(map), summary: projectSummary(map), sections: filled };
  return fillTemplate(template, view, escapeHtml);
}
