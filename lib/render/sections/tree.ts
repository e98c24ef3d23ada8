// Directory tree: every file, by folder.

import { baseOf, childOf, isMigration } from "../../base/files/paths.ts";
import { count } from "../../base/text.ts";
import { folding } from "../budget/fold.ts";
import { importerCounts } from "../budget/rank.ts";
import { noteRow } from "../budget/shorten.ts";
import { without } from "../compare.ts";
import { escapeHtml } from "../escape.ts";
import { type Linker, linkTo } from "../html/links.ts";
import type { Section, View } from "../section.ts";
import { buildTree, type Folder, treeRows } from "../tree.ts";

const LANDMARK = /^(?:readme\.md|dockerfile|makefile)$/i;
const MAIN_SOURCE = /^(?:main|server|app|middleware|manage)\.\w+$/;

/** Dot files and lock files, whose names tell a newcomer nothing. */
const BACKGROUND = /(?:^|\/)\.|[.-]lock(?:\.\w+)?$/;

/** Returns how much a file matters in the tree: code more than tests and assets, and more the more it is imported. */
function fileWeigher(map: View): (path: string) => number {
  const importers = importerCounts(map);
  return (path) => {
    const role = map.kinds.roleOf(path) ?? "data";
    if (BACKGROUND.test(path) || isMigration(path)) return 0.02;
    if ((role === "source" ? MAIN_SOURCE : LANDMARK).test(baseOf(path))) return map.kinds.isTestCode(path) ? 0.5 : 6;
    if (role === "data" || role === "document") return 0.2;
    return map.kinds.isTestCode(path) ? 0.5 : 1 + Math.log10(1 + (importers.get(path) ?? 0));
  };
}

function folderHtml({ folders, files }: Folder, dir: string, href: Linker): string {
  const inner = folders.map(
    (folder) =>
      `<details><summary><span>${escapeHtml(folder.name)}/</span> <i>${folder.total}</i></summary>\n${folderHtml(folder, childOf(dir, folder.name), href)}</details>\n`,
  );
  return [
    ...inner,
    ...files.map((name) => `<p>${linkTo({ file: childOf(dir, name) }, escapeHtml(name), href)}</p>\n`),
  ].join("");
}

/** The section. */
export const tree: Section = {
  name: "tree",
  title: "Directory tree",
  legend: "A folder, then its files.",
  part: "files",
  tables: () => [],
  lines: ({ files }) => treeRows(files),
  noun: "file",
  rowSizes: ({ files }) => [files.length],
  share: 26,
  apiShare: 20,
  shorten(map) {
    const fold = folding(map.files, { top: "./", weigh: fileWeigher(map) });
    return (characters) => {
      const { rows, named } = fold(characters);
      const folded = map.files.length - named;
      const note = folded > 0 && rows.length > 0 ? [noteRow(`${count(folded, "file")} folded`, "tree")] : [];
      return { legend: "A folder, then what it holds, with counts of files.", rows: [...rows, ...note] };
    };
  },
  html: { legend: "", body: ({ files }, href) => folderHtml(buildTree(files), "", href) },
  diff: {
    order: 100,
    title: "Files",
    subtract: (map, other) => ({ files: without(map.files, other.files, String) }),
    rows: ({ added, removed }) => [
      ...removed.files.map((file) => `- ${file}`),
      ...added.files.map((file) => `+ ${file}`),
    ],
  },
};
