// Which sections of a stored Markdown map are out of date.
import { RECENT_BLOCK } from "./markdown.ts";
import { recentFiles } from "./sections/recent-files.ts";

/** A document's text by `##` heading, without its recent files, blank lines or carriage returns. */
function split(document: string): Map<string, string> {
  const sections = new Map<string, string>();
  let title = "Title";
  let fence: { marks: string; skipped: boolean } | undefined;
  for (const line of document.split(/\r?\n/)) {
    const [, marks, info] = /^(`{3,})([^`]*)$/.exec(line) ?? [];
    if (!fence && marks) fence = { marks, skipped: info === RECENT_BLOCK };
    else if (line === fence?.marks) fence = undefined;
    else if (!fence && line.startsWith("## ")) title = line.slice(3).trim();
    else if (line !== "" && !fence?.skipped) sections.set(title, `${sections.get(title) ?? ""}${line}\n`);
  }
  sections.delete(recentFiles.title);
  return sections;
}

/** The headings of the sections that differ between a stored document and a fresh one. */
export function staleSections(stored: string, fresh: string): string[] {
  const [before, after] = [split(stored), split(fresh)];
  return [...new Set([...after.keys(), ...before.keys()])].filter((title) => before.get(title) !== after.get(title));
}
