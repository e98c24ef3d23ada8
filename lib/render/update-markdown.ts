// Renders only the sections whose parts of the map have changed, and takes the others from the last document.
import type { ProjectMap } from "../model/project-map.ts";
import { type DocumentOptions, sectionsNamed } from "./document.ts";
import { blockOf, fillMarkdown, projectTitle } from "./markdown.ts";
import { renderSection, type Section, type View } from "./section.ts";

type Part = keyof ProjectMap;

/** For each section of a document, the parts of the map that it read, and where its block starts and ends. */
export type Layout = [name: string, reads: Part[], start: number, end: number][];

/** A document as it was last rendered, and the parts of the map that have changed since. */
export interface LastDocument {
  text: string;
  layout: Layout;
  stale: readonly Part[];
}

/** A section's block, and what was read to make it. Each has a view of its own, so that none hides behind a memo. */
function render(map: ProjectMap, kinds: View["kinds"], section: Section): { block: string; reads: Part[] } {
  const reads = new Set<Part>();
  const view = { kinds };
  for (const part of Object.keys(map) as Part[])
    Object.defineProperty(view, part, { enumerable: true, get: () => reads.add(part) && map[part] });
  return { block: blockOf(renderSection(view as View, section)), reads: [...reads] };
}

/** What `renderDocument` gives for freshmap's own template with no budget, and its layout. */
export function updateMarkdown(
  map: ProjectMap,
  { kinds, template, sections: asked }: DocumentOptions,
  last: LastDocument | undefined,
): { text: string; layout: Layout } {
  const sections = sectionsNamed(asked).map((section) => {
    const { name, title, legend = "" } = section;
    const [, reads, start, end] = last?.layout.find(([each]) => each === name) ?? [];
    const isCurrent = last && reads && !reads.some((part) => last.stale.includes(part));
    return {
      name,
      title,
      legend,
      ...(isCurrent ? { block: last.text.slice(start, end), reads } : render(map, kinds, section)),
    };
  });
  const text = fillMarkdown(template, {
    project: projectTitle(map),
    sections: sections.filter(({ block }) => block !== ""),
  });
  let end = 0;
  const layout = sections.map(({ name, reads, block }): Layout[number] => {
    const start = text.indexOf(block, end);
    end = start + block.length;
    return [name, reads, start, end];
  });
  return { text, layout };
}
