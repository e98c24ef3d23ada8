// Key files: the most imported.
import { mainImports } from "../diagrams/folders.ts";
import { foldersAsMermaid } from "../diagrams/mermaid.ts";
import type { Section } from "../section.ts";

const KEY_FILES = 30;

/** The section. */
export const ranking: Section = {
  name: "ranking",
  title: "Key files",
  legend: "The most imported, with how many files import each.",
  part: "ranking",
  rows: (map) => map.ranking.slice(0, KEY_FILES).map(({ file, importers }) => `${file}  ${importers}`),
  noun: "file",
  share: 9,
  apiShare: 6,
  html: { count: (rows) => rows.length },
  diagram: {
    caption: "Packages and folders, with arrows to those that each imports most.",
    graph: mainImports,
    mermaid: foldersAsMermaid,
  },
};
