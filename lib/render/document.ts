// A map as a document in one of the formats.
import { Failure } from "../base/failure.ts";
import type { ProjectMap, Route } from "../model/project-map.ts";
import type { Limits } from "./budget/fit.ts";
import type { LinkTarget } from "./html/links.ts";
import { toMarkdown } from "./markdown.ts";
import { MARK } from "./marker.ts";
import { type FileKinds, renderSection, type Section, type View } from "./section.ts";
import { chooseSections } from "./section-names.ts";
import { SECTIONS } from "./sections/list.ts";

/** How a map is to be rendered. The limits are for Markdown. */
export interface DocumentOptions extends Limits {
  format: "markdown" | "html" | "json" | "mermaid";
  /** Where the HTML page links to (default: nowhere). */
  links?: LinkTarget | undefined;
  /** A route's access, for the HTML page. */
  accessOf?: ((route: Route) => string) | undefined;
  kinds: FileKinds;
  /** The text of the format's template. */
  template: string;
  /** Section names, or comma-separated lists of them. */
  sections?: readonly string[] | undefined;
}

/** The sections that were asked for, or else the usual ones. */
export function sectionsNamed(asked: DocumentOptions["sections"]): Section[] {
  const names = chooseSections(asked);
  return SECTIONS.filter(({ name }) => names.includes(name));
}

/** The map, or only the parts behind the sections that were asked for. */
export function pickParts(map: ProjectMap, sections: DocumentOptions["sections"]): Partial<ProjectMap> {
  if (!sections) return map;
  const parts = sectionsNamed(sections).flatMap(({ part }) => part ?? []);
  return Object.fromEntries(parts.map((part) => [part, map[part]]));
}

/** A map as a JSON file, marked as generated. */
export function jsonDocument(parts: Partial<ProjectMap>): string {
  return `${JSON.stringify({ generated: MARK, ...parts })}\n`;
}

function mermaidDocument(map: View, asked: readonly string[]): string {
  const [section, second] = sectionsNamed(asked);
  if (section?.diagram && !second) return `%% ${MARK}\n${section.diagram.mermaid(map).join("\n")}\n`;
  const drawn = SECTIONS.filter(({ diagram }) => diagram).map(({ name }) => name);
  throw new Failure("usage", `--format mermaid draws one section: ${drawn.join(" or ")}.`);
}

/** The map, with an empty list for each part that it lacks because an earlier release made it. */
function withEveryPart(map: ProjectMap): ProjectMap {
  const missing = SECTIONS.flatMap(({ part }) => (part && !(part in map) ? [[part, []]] : []));
  return missing.length === 0 ? map : { ...map, ...Object.fromEntries(missing) };
}

/** Renders a map. The same map and options give the same bytes. */
export async function renderDocument(given: ProjectMap, options: DocumentOptions): Promise<string> {
  if (options.format === "json") return jsonDocument(pickParts(given, options.sections));
  const map: View = { ...withEveryPart(given), kinds: options.kinds };
  const { template, budget, maxCharacters } = options;
  const sections = sectionsNamed(options.sections);
  if (options.format === "mermaid") return mermaidDocument(map, options.sections ?? ["models"]);
  if (options.format === "markdown" && (budget !== undefined || maxCharacters !== undefined))
    return (await import("./budget/fit.ts")).fitMarkdown(map, sections, template, options);
  if (options.format === "html")
    return (await import("./html/page.ts")).toHtml(
      { ...map, page: { accessOf: options.accessOf } },
      sections,
      template,
      options.links,
    );
  const rendered = sections.map((section) => renderSection(map, section));
  return toMarkdown(map, rendered, template);
}
