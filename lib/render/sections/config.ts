// Config: manifests and compiler settings.
import { maskSecrets } from "../../base/mask.ts";
import type { Package, ProjectMap, Tsconfig } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import { shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import { clipped, ROW_WIDTH } from "../lists.ts";
import { packagesBySize } from "../packages.ts";
import type { Section, View } from "../section.ts";
import { type Cell, place, type Row, type Table } from "../table.ts";

const MAIN_OPTIONS = ["strict", "target", "module", "moduleResolution", "jsx", "baseUrl"];
const EVERYDAY_SCRIPT = /^(?:dev|test|build|lint|start|typecheck)$/;

const COLUMNS = [
  { title: "File", width: 26 },
  { title: "Setting", width: 18, before: ": " },
  { title: "Value", before: ": ", wrap: ROW_WIDTH },
];

/** A row, and how much it tells a newcomer. */
type Setting = Row & { worth: number };

/** A package's name, its scripts, one a row, and its dependencies. */
function packageRows({ file, name, scripts, ...tables }: Package): Setting[] {
  const row = (setting: string, value: Cell, worth = 1): Setting => ({
    cells: [place({ file }), setting, value],
    path: file,
    worth,
  });
  const dependencies = (["dependencies", "devDependencies", "peerDependencies"] as const).flatMap((kind) => {
    const listed = Object.entries(tables[kind]).map(([each, range]) => `${each} ${range}`.trimEnd());
    return listed.length > 0 ? row(kind, listed) : [];
  });
  // Early releases stored scripts with fewer of their secrets masked.
  const commands = Object.entries(scripts).map(([script, command]) =>
    row(`script ${script}`, clipped(maskSecrets(command), ROW_WIDTH), EVERYDAY_SCRIPT.test(script) ? 100 : 2),
  );
  return [name === null ? row("no name", "") : row("name", { text: name, before: " " }), ...commands, ...dependencies];
}

/** A tsconfig's bases, its main options and its aliases. */
function tsconfigRow({ file, extends: bases, compilerOptions, aliases }: Tsconfig): Row {
  const parts = [
    ...bases.map((base) => `extends ${base}`),
    ...MAIN_OPTIONS.flatMap((option) =>
      /string|boolean/.test(typeof compilerOptions[option]) ? [`${option} ${compilerOptions[option]}`] : [],
    ),
    ...Object.entries(aliases).map(([alias, targets]) => `${alias} -> ${targets.join(" | ")}`),
  ];
  return { cells: [place({ file }), "", { text: parts.join(", ") || "no aliases", before: ": " }], path: file };
}

/** The rows in order of importance: how to run and test the main packages, then the rest by package. */
function rankedTables(map: View): Table[] {
  const sizes = new Map(packagesBySize(map).map(({ file, size }) => [file, size]));
  const rows = map.config.packages.flatMap((each) =>
    packageRows(each).map((row) => ({ ...row, worth: row.worth * (sizes.get(each.file) ?? 0) })),
  );
  const tsconfigs = map.config.tsconfig.map((each) => ({
    ...tsconfigRow(each),
    worth: Object.keys(each.aliases).length > 0 ? map.files.length : 0,
  }));
  return [{ columns: COLUMNS, rows: descending([...rows, ...tsconfigs], ({ worth }) => worth) }];
}

function entriesOf(settings: object): string[] {
  return Object.entries(settings).flatMap(([group, value]: [string, unknown]) => {
    if (group === "file" || value === null) return [];
    const text = (each: unknown): string => (typeof each === "string" ? each : identity(each));
    if (typeof value !== "object" || Array.isArray(value)) return [`${group}: ${text(value)}`];
    return Object.entries(value).map(([name, each]) => `${group}: ${name} ${text(each)}`);
  });
}

const settingsOf = (map: ProjectMap): (Package | Tsconfig)[] => [...map.config.packages, ...map.config.tsconfig];
const labelOf = (each: Package | Tsconfig): string =>
  "aliases" in each ? "tsconfig" : `package ${each.name ?? "without a name"}`;
const rootFirst = (a: Package, b: Package): number => Number(a.file.includes("/")) - Number(b.file.includes("/"));

/** The section. */
export const config: Section = {
  name: "config",
  title: "Config",
  part: "config",
  tables: ({ config: { packages, tsconfig } }) => [
    { columns: COLUMNS, rows: [...packages.toSorted(rootFirst).flatMap(packageRows), ...tsconfig.map(tsconfigRow)] },
  ],
  share: 7,
  shorten: (map) => shortener({ ...config, tables: rankedTables }, map),
  diff: {
    order: 50,
    subtract: (map, other) => ({
      config: {
        packages: without(map.config.packages, other.config.packages, identity),
        tsconfig: without(map.config.tsconfig, other.config.tsconfig, identity),
      },
    }),
    rows: ({ added, removed }) => changeRows(settingsOf(added), settingsOf(removed), labelOf, entriesOf),
  },
};
