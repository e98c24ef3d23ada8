// Recent files. They differ by clone, so `--check` ignores them and a budget fits them last.
import type { Section } from "../section.ts";

/** The section. */
export const recentFiles: Section = {
  name: "recent_files",
  title: "Recent files",
  legend: "Newest first.",
  part: "recent_files",
  rows: (map) => map.recent_files,
  noun: "file",
  share: 2,
};
