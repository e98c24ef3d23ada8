// The map as Markdown. Rows are in fenced blocks, where no name can turn into markup and grep finds each as it is spelt.

import { causeOf, Failure } from "../base/failure.ts";
import { hasControl, printable } from "../base/text.ts";
import type { ProjectMap } from "../model/project-map.ts";
import { fenceFor } from "./fence.ts";
import { MARK_COMMENT } from "./marker.ts";
import type { Rendered, View } from "./section.ts";
import { projectSummary } from "./sections/overview.ts";
import { recentFiles } from "./sections/recent-files.ts";
import { fillTemplate } from "./template.ts";

/** The info string of the block that `--check` leaves out. */
export const RECENT_BLOCK = "recent";

/** Text from the project, made safe for Markdown outside a code block. */
export function escapeMarkdown(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>&|#!~]/g, "\\$&");
}

/** Rows as a code block whose fence is longer than any run of backticks in them. */
export function fenced(rows: readonly string[], info = ""): string {
  const text = (hasControl(rows.join("")) ? rows.map(printable) : rows).join("\n");
  const fence = fenceFor(text);
  return `${fence}${info}\n${text}\n${fence}`;
}

/** A section's rows as a code block; "" if it has none. */
export function blockOf({ name, rows }: Pick<Rendered, "name" | "rows">): string {
  return rows.length === 0 ? "" : fenced(rows, name === recentFiles.name ? RECENT_BLOCK : "");
}

/** The name in the project's top manifest. The folder's name would differ by clone. */
export function projectTitle({ config }: ProjectMap): string | undefined {
  return config.packages.find(({ file, name }) => name && !file.includes("/"))?.name ?? undefined;
}

/** Fills a Mustache template, which can hold no code, with a map and the sections that have rows. */
export function toMarkdown({ kinds: _, ...map }: View, sections: readonly Rendered[], template: string): string {
  const filled = sections
    .filter(({ rows }) => rows.length > 0)
    .map((section) => ({ ...section, block: blockOf(section) }));
  const view = {
    project: projectTitle(map),
    summary: projectSummary(map),
    sections: filled,
    section: Object.fromEntries(filled.map((each) => [each.name, each])),
    map,
  };
  return fillMarkdown(template, view);
}

/** A template filled with any data, and marked as generated. */
export function fillMarkdown(template: string, view: object): string {
  try {
    const text = fillTemplate(template.replace(/\r\n?/g, "\n"), view, escapeMarkdown);
    return `${MARK_COMMENT}\n${text.trimEnd()}\n`;
  } catch (error) {
    throw new Failure("bad_input", `The template is not valid Mustache: ${causeOf(error)}.`);
  }
}
