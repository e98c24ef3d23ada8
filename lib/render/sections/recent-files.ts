// Recent files. They differ by clone, so `--check` ignores them and a budget fits them last.

import type { Section } from "../section.ts";
import { place } from "../table.ts";

/** The section. */
export const recentFiles: Section = {
  name: "recent_files",
  title: "Recent files",
  legend: "Newest first.",
  part: "recent_files",
  tables: (map) => [
    { columns: [{ title: "File" }], rows: map.recent_files.map((file) => ({ cells: [place({ file })] })) },
  ],
  noun: "file",
  share: 2,
};
