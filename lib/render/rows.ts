// The rows of each section. Every row names its file, so that a line found by grep can be acted on.
import { extensionOf } from "../files/paths.ts";
import type { EnvVariable, Gap, Model, Package, ProjectMap, Site, Tsconfig } from "../map/project-map.ts";
import { compareText, count } from "../text.ts";

const NAMES_IN_A_ROW = 10;
const READERS_SHOWN = 3;

/** Rows of `file: item, item`. A file with many items gets several rows. */
export function rowsByFile<Item extends Site>(items: readonly Item[], describe: (item: Item) => string): string[] {
  const rows: string[] = [];
  let file: string | undefined;
  let inRow = 0;
  for (const item of items) {
    const text = `${describe(item)}:${item.line}`;
    if (item.file === file && ++inRow < NAMES_IN_A_ROW) rows[rows.length - 1] += `, ${text}`;
    else {
      rows.push(`${item.file}: ${text}`);
      file = item.file;
      inRow = 0;
    }
  }
  return rows;
}

function tally(names: readonly string[], limit: number): string {
  const counts = new Map<string, number>();
  for (const name of names) if (name !== "") counts.set(name, (counts.get(name) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
  return sorted
    .slice(0, limit)
    .map(([name, amount]) => `${name} ${amount}`)
    .join(", ");
}

/** What the project is made of. */
export function overviewRows(map: ProjectMap): string[] {
  const counted = (items: readonly unknown[], noun: string, detail = ""): string[] =>
    items.length === 0 ? [] : [`${count(items.length, noun)}${detail && ` (${detail})`}`];
  const frameworks = (items: readonly { framework: string }[]): string =>
    tally(
      items.map(({ framework }) => framework),
      10,
    );
  const rows = [
    [...counted(map.files, "file", tally(map.files.map(extensionOf), 6))],
    [
      ...counted(map.routes, "route", frameworks(map.routes)),
      ...counted(map.pages, "page", frameworks(map.pages)),
      ...counted(map.models, "model", frameworks(map.models)),
    ],
    [
      ...counted(map.types, "type"),
      ...counted(map.components, "component"),
      ...counted(map.env, "environment variable"),
      count(map.gaps.length, "gap"),
    ],
  ];
  const packages = map.config.packages
    .slice(0, 30)
    .flatMap(({ file, name, description }) =>
      name ? [`${name}  ${file}${description ? `  ${description.slice(0, 160)}` : ""}`] : [],
    );
  return [...rows.filter((row) => row.length > 0).map((row) => row.join(", ")), ...packages];
}

/** `User  prisma/schema.prisma:3  id String, posts -> Post[]` */
export function modelRow({ name, table, file, line, fields, columns, relations }: Model): string {
  const parts = new Map(fields.map((field) => [field, field]));
  for (const column of columns) if (column.type !== "?") parts.set(column.name, `${column.name} ${column.type}`);
  for (const relation of relations)
    parts.set(relation.name, `${parts.get(relation.name)} -> ${relation.model}${relation.many ? "[]" : ""}`);
  return `${name}${table && table !== name ? ` (table ${table})` : ""}  ${file}:${line}  ${[...parts.values()].join(", ")}`.trimEnd();
}

/** `PORT (default)  src/main.ts:4` */
export function envRow({ name, has_default, files, reads }: EnvVariable): string {
  const note = !has_default ? "" : reads.every((read) => read.has_default) ? " (default)" : " (default in some reads)";
  const places = files
    .slice(0, READERS_SHOWN)
    .map((file) => `${file}:${reads.find((read) => read.file === file)?.line}`);
  const more = files.length > READERS_SHOWN ? ` and ${count(files.length - READERS_SHOWN, "more file")}` : "";
  return `${name}${note}  ${places.join(", ")}${more}`;
}

/** A package's scripts, one a row, and its dependencies. */
export function packageRows({ file, name, scripts, ...tables }: Package): string[] {
  const dependencies = (["dependencies", "devDependencies", "peerDependencies"] as const).flatMap((kind) => {
    const listed = Object.entries(tables[kind]).map(([each, range]) => `${each} ${range}`.trimEnd());
    return listed.length > 0 ? [`${file}: ${kind}: ${listed.join(", ")}`] : [];
  });
  const commands = Object.entries(scripts).map(([script, command]) => `${file}: script ${script}: ${command}`);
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

/** `src/a.ts:3  syntax error` */
export function gapRow({ file, line, reason }: Gap): string {
  return `${file}${line === null ? "" : `:${line}`}  ${reason}`;
}
