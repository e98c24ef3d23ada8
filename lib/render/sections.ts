// The sections of a map, in the order in which they are shown.
import type { ProjectMap } from "../map/project-map.ts";
import { envRow, gapRow, modelRow, overviewRows, packageRows, rowsByFile, tsconfigRow } from "./rows.ts";
import type { SectionName } from "./section-names.ts";
import { treeRows } from "./tree.ts";

/** A section, ready for a layout. `legend` is our own Markdown; `rows` are the project's text. */
export interface Section {
  name: SectionName;
  title: string;
  legend: string;
  rows: string[];
}

const KEY_FILES = 30;

const SECTIONS: Readonly<Record<SectionName, [title: string, legend: string, rows: (map: ProjectMap) => string[]]>> = {
  overview: ["Overview", "", overviewRows],
  routes: [
    "Routes",
    "Method, whole URL, handler. A `?` is a part known only at run time: see Gaps.",
    ({ routes }) => routes.map(({ method, url, file, line }) => `${method} ${url}  ${file}:${line}`),
  ],
  pages: ["Pages", "", ({ pages }) => pages.map(({ url, file }) => `${url}  ${file}`)],
  models: ["Models", "`->` is a relation, and `[]` many.", ({ models }) => models.map(modelRow)],
  types: [
    "Types",
    "Exported, as `kind Name:line`.",
    ({ types }) => rowsByFile(types, ({ kind, name }) => `${kind} ${name}`),
  ],
  components: [
    "Components",
    "Exported, as `Name:line`.",
    ({ components }) => rowsByFile(components, ({ name }) => name),
  ],
  symbols: [
    "Symbols",
    "Exported functions and constants, as `name:line`.",
    ({ symbols }) => rowsByFile(symbols, ({ kind, name }) => (kind === "function" ? `${name}()` : name)),
  ],
  env: ["Environment", "Variables, and where they are read.", ({ env }) => env.map(envRow)],
  ranking: [
    "Key files",
    "The most imported, with how many files import each.",
    ({ ranking }) => ranking.slice(0, KEY_FILES).map(({ file, importers }) => `${file}  ${importers}`),
  ],
  config: [
    "Config",
    "",
    ({ config }) => [...config.packages.flatMap(packageRows), ...config.tsconfig.map(tsconfigRow)],
  ],
  tree: [
    "Directory tree",
    "A folder, then its files. Indented folders lie in the one above.",
    ({ files }) => treeRows(files),
  ],
  gaps: [
    "Gaps",
    "What could not be read, parsed or resolved. The map may be incomplete here.",
    ({ gaps }) => gaps.map(gapRow),
  ],
  recent_files: ["Recent files", "Newest first.", ({ recent_files }) => recent_files],
};

/** One section of a map. */
export function sectionOf(map: ProjectMap, name: SectionName): Section {
  const [title, legend, rows] = SECTIONS[name];
  return { name, title, legend, rows: rows(map) };
}
