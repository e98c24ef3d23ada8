// Config: manifests and compiler settings.
import { dirOf } from "../../base/files/paths.ts";
import { isTestCode } from "../../languages/list.ts";
import type { Package, ProjectMap, Tsconfig } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import { shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import { clipped, packed, ROW_WIDTH } from "../lists.ts";
import type { Section } from "../section.ts";

const MAIN_OPTIONS = ["strict", "target", "module", "moduleResolution", "jsx", "baseUrl"];
const EVERYDAY_SCRIPT = /^(?:dev|test|build|lint|start|typecheck)$/;

/** The position of the first sorted path that is not before the text. */
function positionOf(sorted: readonly string[], text: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? "") < text) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The packages outside test folders with how many files each holds, the top one first and then the largest. */
export function packagesBySize({ config, files }: ProjectMap): (Package & { size: number })[] {
  // "0" follows "/", so a folder's files lie between the two.
  const sizeOf = (dir: string): number =>
    dir === "" ? files.length : positionOf(files, `${dir}0`) - positionOf(files, `${dir}/`);
  return config.packages
    .filter(({ file }) => !isTestCode(file))
    .map((each) => ({ ...each, size: sizeOf(dirOf(each.file)) }))
    .sort((a, b) => b.size - a.size);
}

/** A package's scripts, one a row, and its dependencies. */
function packageRows({ file, name, scripts, ...tables }: Package): string[] {
  const dependencies = (["dependencies", "devDependencies", "peerDependencies"] as const).flatMap((kind) => {
    const listed = Object.entries(tables[kind]).map(([each, range]) => `${each} ${range}`.trimEnd());
    return packed(`${file}: ${kind}: `, listed);
  });
  const commands = Object.entries(scripts).map(
    ([script, command]) => `${file}: script ${script}: ${clipped(command, ROW_WIDTH)}`,
  );
  return [`${file}: ${name === null ? "no name" : `name ${name}`}`, ...commands, ...dependencies];
}

/** A tsconfig's bases, its main options and its aliases. */
function tsconfigRow({ file, extends: bases, compilerOptions, aliases }: Tsconfig): string {
  const parts = [
    ...bases.map((base) => `extends ${base}`),
    ...MAIN_OPTIONS.flatMap((option) =>
      /string|boolean/.test(typeof compilerOptions[option]) ? [`${option} ${compilerOptions[option]}`] : [],
    ),
    ...Object.entries(aliases).map(([alias, targets]) => `${alias} -> ${targets.join(" | ")}`),
  ];
  return `${file}: ${parts.join(", ") || "no aliases"}`;
}

/** The rows in order of importance: how to run and test the main packages, then the rest by package. */
function rankedRows(map: ProjectMap): string[] {
  const sizes = new Map(packagesBySize(map).map(({ file, size }) => [file, size]));
  const rows = map.config.packages.flatMap((each) =>
    packageRows(each).map((text) => {
      const script = /^: script (\S+): /.exec(text.slice(each.file.length))?.[1];
      const worth = script === undefined ? 1 : EVERYDAY_SCRIPT.test(script) ? 100 : 2;
      return { text, points: worth * (sizes.get(each.file) ?? 0) };
    }),
  );
  const tsconfigs = map.config.tsconfig.map((each) => ({
    text: tsconfigRow(each),
    points: Object.keys(each.aliases).length > 0 ? map.files.length : 0,
  }));
  return descending([...rows, ...tsconfigs], ({ points }) => points).map(({ text }) => text);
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
  rows: ({ config }) => [
    ...config.packages.toSorted(rootFirst).flatMap(packageRows),
    ...config.tsconfig.map(tsconfigRow),
  ],
  share: 7,
  shorten: (map) => shortener({ ...config, rows: rankedRows }, map),
  html: { widths: [25] },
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
