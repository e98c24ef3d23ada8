// The map as one self-contained page. Micromark sets our own prose, a piece at a time; the project's text is escaped.

import { micromark } from "micromark";
import type { ProjectMap } from "../../model/project-map.ts";
import { escapeHtml } from "../escape.ts";
import { projectTitle } from "../markdown.ts";
import { MARK_COMMENT } from "../marker.ts";
import type { Section } from "../section.ts";
import { fillTemplate } from "../template.ts";
import { type LinkTarget, linkerFor } from "./links.ts";
import { diagramHtml } from "./svg.ts";
import { tableHtml } from "./table.ts";

/** Fills the page's template with a map and the sections that have rows. */
export function toHtml(map: ProjectMap, sections: readonly Section[], template: string, links?: LinkTarget): string {
  const href = linkerFor(links);
  const context = { files: new Set(map.files), href };
  const filled = sections.flatMap((section) => {
    const { name, title, legend = "", part, html, diagram } = section;
    const rows = section.rows(map);
    if (rows.length === 0) return [];
    const items = part && map[part];
    const size = html?.count?.(rows) ?? (Array.isArray(items) ? items.length : "");
    const intro = micromark(`## ${title}\n\n${html?.body ? "" : legend}`);
    const figure = diagram ? diagramHtml(diagram.graph(map), diagram.caption, href) : "";
    return {
      name,
      title,
      size,
      intro,
      figure,
      body: html?.body?.(map, href) ?? tableHtml(map, section, rows, context),
    };
  });
  const view = { mark: MARK_COMMENT, project: projectTitle(map), sections: filled };
  return fillTemplate(template, view, escapeHtml);
}
