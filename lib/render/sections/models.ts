// Models: database models with their fields and relations.

import { dirOf } from "../../base/files/paths.ts";
import type { Model } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import { shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import { modelsAsMermaid } from "../diagrams/mermaid.ts";
import { modelDiagram } from "../diagrams/models.ts";
import { leading, listedName, packed } from "../lists.ts";
import type { Section } from "../section.ts";

const MODEL_WIDTH = 1800;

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

function modelRows(model: Model): string[] {
  const head = modelHead(model);
  return model.fields.length === 0 ? [head] : packed(`${head}  `, modelFields(model), ", ", MODEL_WIDTH);
}

/** The names of the first models, by file or folder. */
function nameRows(all: readonly Model[], characters: number): string[] {
  const names = all.map(({ name }) => `${name},`);
  const named = all.slice(0, leading(names, characters - 30).length);
  return [...Map.groupBy(named, ({ file }) => dirOf(file))].flatMap(([dir, same]) => {
    const [only, other] = new Set(same.map(({ file }) => file));
    const items = same.map(({ name }) => name);
    return packed(`${listedName(only && !other ? only : `${dir || "."}/`)}: `, items);
  });
}

function keyOf({ fields, columns, relations, ...head }: Model): string {
  return identity([head, [...fields, ...columns, ...relations].map(identity).sort()]);
}

const details = (model: Model): string[] => [...(model.table ? [`table ${model.table}`] : []), ...modelFields(model)];
const headOf = (row = ""): string => row.split("  ", 2).join();

/** The section. */
export const models: Section = {
  name: "models",
  title: "Models",
  legend: "`->` is a relation, and `[]` many.",
  part: "models",
  rows: (map) => map.models.flatMap(modelRows),
  noun: "model",
  // A model with very many fields goes on in further rows, which start as its first does.
  rowSizes: (_, rows) => rows.map((row, at) => (headOf(row) === headOf(rows[at + 1]) ? 0 : 1)),
  share: 9,
  apiShare: 12,
  shorten(map) {
    const ranked = descending(map.models, ({ relations }) => relations.length);
    const legend = "The most related first. `->` is a relation.";
    const rows = (characters: number): string[] => nameRows(ranked, characters);
    return shortener(models, { ...map, models: ranked }, { legend, share: 0.8, rows, namesItems: true });
  },
  html: { widths: [18, 27] },
  diagram: {
    caption: "An arrow leads from the model that holds the key.",
    graph: modelDiagram,
    mermaid: modelsAsMermaid,
  },
  diff: {
    order: 30,
    subtract: (map, other) => ({ models: without(map.models, other.models, keyOf) }),
    rows: ({ added, removed }) => changeRows(added.models, removed.models, ({ name }) => name, details),
  },
};
