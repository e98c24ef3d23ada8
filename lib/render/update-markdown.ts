// Renders only the lines whose parts of the map have changed, and takes the others from the last document.
import type { ProjectMap } from "../model/project-map.ts";
import { type DocumentOptions, sectionsNamed } from "./document.ts";
import { blockOf, fillMarkdown, projectTitle } from "./markdown.ts";
import { type Section, sectionLines, type View } from "./section.ts";

type Part = keyof ProjectMap;

/** A group of a section's lines: the parts of the map that were read to make it, and how many lines it has. */
type Group = [reads: Part[], lines: number];

/** For each section of a document, where its block starts and ends, and its groups of lines. */
export type Layout = [name: string, start: number, end: number, groups: Group[]][];

/** A document as it was last rendered, and the parts of the map that have changed since. */
export interface LastDocument {
  text: string;
  layout: Layout;
  stale: readonly Part[];
}

/** Some lines, and what was read to make them. Each group has a view of its own, so that none hides behind a memo. */
function render(map: ProjectMap, kinds: View["kinds"], linesOf: (view: View) => string[]): [Part[], string[]] {
  const reads = new Set<Part>();
  const view = { kinds };
  for (const part of Object.keys(map) as Part[])
    Object.defineProperty(view, part, { enumerable: true, get: () => reads.add(part) && map[part] });
  const lines = linesOf(view as View);
  return [[...reads], lines];
}

function updatedSection(
  map: ProjectMap,
  kinds: View["kinds"],
  section: Section,
  last: LastDocument | undefined,
): { block: string; groups: Group[] } {
  const [, start, end, old = []] = last?.layout.find(([name]) => name === section.name) ?? [];
  const isCurrent = ([reads]: Group): boolean => !reads.some((part) => last?.stale.includes(part));
  const block = last?.text.slice(start, end) ?? "";
  if (old.length > 0 && old.every(isCurrent)) return { block, groups: old };
  // The first line is the fence.
  const oldLines = old.some(isCurrent) ? block.split("\n").slice(1) : [];
  const made = (section.lineGroups ?? [(view: View) => sectionLines(section, view)]).map((linesOf, at) => {
    const group = old[at];
    const kept = oldLines.splice(0, group?.[1]);
    return group && isCurrent(group) ? ([group[0], kept] as const) : render(map, kinds, linesOf);
  });
  return {
    block: blockOf({ name: section.name, rows: made.flatMap(([, lines]) => lines) }),
    groups: made.map(([reads, lines]) => [reads, lines.length]),
  };
}

/** Does the part of `updateMarkdown` that needs no map: Mustache keeps a template once it has parsed it. */
export function prepareMarkdown({ template }: DocumentOptions): void {
  fillMarkdown(template, {});
}

/** What `renderDocument` gives for freshmap's own template with no budget, and its layout. */
export function updateMarkdown(
  map: ProjectMap,
  { kinds, template, sections: asked }: DocumentOptions,
  last: LastDocument | undefined,
): { text: string; layout: Layout } {
  const sections = sectionsNamed(asked).map((section) => {
    const { name, title, legend = "" } = section;
    return { name, title, legend, ...updatedSection(map, kinds, section, last) };
  });
  const text = fillMarkdown(template, {
    project: projectTitle(map),
    sections: sections.filter(({ block }) => block !== ""),
  });
  let end = 0;
  const layout = sections.map(({ name, groups, block }): Layout[number] => {
    const start = text.indexOf(block, end);
    end = start + block.length;
    return [name, start, end, groups];
  });
  return { text, layout };
}
