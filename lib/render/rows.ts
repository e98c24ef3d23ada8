// The rows of each section. Every row names its file, so that a line found by grep can be acted on.

import { count } from "../base/text.ts";
import { isTestCode } from "../languages/list.ts";
import type { EnvVariable, Gap, Model, Package, Site, Tsconfig } from "../model/project-map.ts";
import { clipped, packed, ROW_WIDTH } from "./lists.ts";

const NAMES_IN_A_ROW = 10;
const READERS_SHOWN = 3;
const MODEL_WIDTH = 1800;
const GAPS_WORTH_GROUPING = 3;

/** The items that share a row: those of one file, which gets several rows if it has many. */
export function groupsByFile<Item extends Site>(items: readonly Item[]): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last?.[0]?.file === item.file && last.length < NAMES_IN_A_ROW) last.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Rows of `file: item:line, item:line`. */
export function rowsByFile<Item extends Site>(items: readonly Item[], describe: (item: Item) => string): string[] {
  return groupsByFile(items).map(
    (group) => `${group[0]?.file}: ${group.map((item) => `${describe(item)}:${item.line}`).join(", ")}`,
  );
}

/** A model's fields, as `id String` and `posts -> Post[]`. */
export function modelFields({ fields, columns, relations }: Model): string[] {
  const parts = new Map(fields.map((field) => [field, field]));
  for (const column of columns) if (column.type !== "?") parts.set(column.name, `${column.name} ${column.type}`);
  for (const relation of relations)
    parts.set(relation.name, `${parts.get(relation.name)} -> ${relation.model}${relation.many ? "[]" : ""}`);
  return [...parts.values()];
}

/** `User (table users)  prisma/schema.prisma:3` */
export function modelHead({ name, table, file, line }: Model): string {
  return `${name}${table && table !== name ? ` (table ${table})` : ""}  ${file}:${line}`;
}

/** A model's head and its fields. */
export function modelRows(model: Model): string[] {
  const head = modelHead(model);
  return model.fields.length === 0 ? [head] : packed(`${head}  `, modelFields(model), ", ", MODEL_WIDTH);
}

/** `PORT (default)  src/main.ts:4` */
export function envRow({ name, has_default, files, reads }: EnvVariable): string {
  const note = !has_default ? "" : reads.every((read) => read.has_default) ? " (default)" : " (default in some reads)";
  const places = files
    .toSorted((a, b) => Number(isTestCode(a)) - Number(isTestCode(b)))
    .slice(0, READERS_SHOWN)
    .map((file) => `${file}:${reads.find((read) => read.file === file)?.line}`);
  const more = files.length > READERS_SHOWN ? ` and ${count(files.length - READERS_SHOWN, "more file")}` : "";
  return `${name}${note}  ${places.join(", ")}${more}`;
}

/** A package's scripts, one a row, and its dependencies. */
export function packageRows({ file, name, scripts, ...tables }: Package): string[] {
  const dependencies = (["dependencies", "devDependencies", "peerDependencies"] as const).flatMap((kind) => {
    const listed = Object.entries(tables[kind]).map(([each, range]) => `${each} ${range}`.trimEnd());
    return packed(`${file}: ${kind}: `, listed);
  });
  const commands = Object.entries(scripts).map(
    ([script, command]) => `${file}: script ${script}: ${clipped(command, ROW_WIDTH)}`,
  );
  return [`${file}: ${name === null ? "no name" : `name ${name}`}`, ...commands, ...dependencies];
}

const TELLING_OPTIONS = ["strict", "target", "module", "moduleResolution", "jsx", "baseUrl"];

/** A tsconfig's bases, its most telling options and its aliases. */
export function tsconfigRow({ file, extends: bases, compilerOptions, aliases }: Tsconfig): string {
  const parts = [
    ...bases.map((base) => `extends ${base}`),
    ...TELLING_OPTIONS.flatMap((option) =>
      /string|boolean/.test(typeof compilerOptions[option]) ? [`${option} ${compilerOptions[option]}`] : [],
    ),
    ...Object.entries(aliases).map(([alias, targets]) => `${alias} -> ${targets.join(" | ")}`),
  ];
  return `${file}: ${parts.join(", ") || "no aliases"}`;
}

/** `src/a.ts:3  syntax error`. A reason that many places share is given once, with all of them. */
export function gapRows(gaps: readonly Gap[]): string[] {
  const single: string[] = [];
  const grouped: string[] = [];
  for (const [reason, same] of Map.groupBy(gaps, (gap) => clipped(gap.reason, ROW_WIDTH))) {
    const places = same.map(({ file, line }) => (line === null ? file : `${file}:${line}`));
    if (same.length < GAPS_WORTH_GROUPING) single.push(...places.map((place) => `${place}  ${reason}`));
    else for (const row of packed(`${reason} (${same.length} places): `, places)) grouped.push(row);
  }
  return [...single.sort(), ...grouped];
}
