// The sections of a map, in the order in which they are shown.
import type { ProjectMap } from "../model/project-map.ts";
import { overviewRows, rootFirst } from "./overview.ts";
import { envRow, gapRows, modelRows, packageRows, rowsByFile, tsconfigRow } from "./rows.ts";
import type { SectionName } from "./section-names.ts";
import { treeRows } from "./tree.ts";

/** A section, ready for a layout. `legend` is our own Markdown; `rows` are the project's text. */
export interface Section {
  name: SectionName | "left_out";
  title: string;
  legend: string;
  rows: string[];
}

const KEY_FILES = 30;

const SECTIONS: Readonly<Record<SectionName, [title: string, legend: string, rows: (map: ProjectMap) => string[]]>> = {
  overview: ["Overview", "To look one thing up: `freshmap query route|symbol|model|env|importers TEXT`.", overviewRows],
  routes: [
    "Routes",
    "Method, whole URL, handler. A `?` segment is known only at run time: see Gaps.",
    ({ routes }) => routes.map(({ method, url, file, line }) => `${method} ${url}  ${file}:${line}`),
  ],
  pages: ["Pages", "", ({ pages }) => pages.map(({ url, file }) => `${url}  ${file}`)],
  models: ["Models", "`->` is a relation, and `[]` many.", ({ models }) => models.flatMap(modelRows)],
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
    ({ config }) => [...config.packages.toSorted(rootFirst).flatMap(packageRows), ...config.tsconfig.map(tsconfigRow)],
  ],
  tree: ["Directory tree", "A folder, then its files.", ({ files }) => treeRows(files)],
  gaps: [
    "Gaps",
    "What could not be read, parsed or resolved. The map may be incomplete here.",
    ({ gaps }) => gapRows(gaps),
  ],
  recent_files: ["Recent files", "Newest first.", ({ recent_files }) => recent_files],
};

/** One section of a map. */
export function sectionOf(map: ProjectMap, name: SectionName): Section {
  const [title, legend, rows] = SECTIONS[name];
  return { name, title, legend, rows: rows(map) };
}
