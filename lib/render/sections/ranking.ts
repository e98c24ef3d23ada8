// Key files: the most imported.

import { mainImports, packageDiagram } from "../diagrams/folders.ts";
import { foldersAsMermaid } from "../diagrams/mermaid.ts";
import type { Section } from "../section.ts";
import { place } from "../table.ts";

const KEY_FILES = 30;

/** The section. */
export const ranking: Section = {
  name: "ranking",
  title: "Key files",
  legend: "The most imported, with how many files import each.",
  part: "ranking",
  tables: (map) => [
    {
      columns: [{ title: "File", width: 70 }, { title: "Imported by" }],
      rows: map.ranking
        .slice(0, KEY_FILES)
        .map(({ file, importers }) => ({ cells: [place({ file }), `${importers}`] })),
    },
  ],
  noun: "file",
  share: 9,
  apiShare: 6,
  html: { legend: "The most imported.", countsRows: true },
  diagram: {
    // Where there are no packages to draw, the overview has this diagram.
    graph: (map) => packageDiagram(map) && mainImports(map),
    mermaid: foldersAsMermaid,
  },
};
