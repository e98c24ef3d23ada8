// Models: database models with their fields and relations.

import { dirOf } from "../../base/files/paths.ts";
import type { Model } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import { shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import { modelsAsMermaid } from "../diagrams/mermaid.ts";
import { modelDiagram, relatedModels } from "../diagrams/models.ts";
import { leading, listedName, packed } from "../lists.ts";
import type { Section, View } from "../section.ts";
import { place, type Row, type Table } from "../table.ts";

const MODEL_WIDTH = 1800;

/** A model's fields by name, as `id String` and `posts -> Post[]`. */
function fieldTexts({ fields, columns, relations }: Model): Map<string, string> {
  const parts = new Map(fields.map((field) => [field, field]));
  for (const column of columns) if (column.type !== "?") parts.set(column.name, `${column.name} ${column.type}`);
  for (const relation of relations)
    parts.set(relation.name, `${parts.get(relation.name)} -> ${relation.model}${relation.many ? "[]" : ""}`);
  return parts;
}

/** A model's fields, as its row has them. */
export function modelFields(model: Model): string[] {
  return [...fieldTexts(model).values()];
}

const nameOf = ({ name, table }: Model): string => (table && table !== name ? `${name} (table ${table})` : name);

/** `User (table users)  prisma/schema.prisma:3` */
export function modelHead(model: Model): string {
  return `${nameOf(model)}  ${place(model).text}`;
}

/** On the page a relation leads to its model, and each model lists the others whose relations lead to it. */
function tables(map: View): Table[] {
  const { nodes, ends } = map.page ? relatedModels(map) : { nodes: [], ends: [] };
  const [outgoing, incoming] = [Map.groupBy(ends, ({ from }) => from), Map.groupBy(ends, ({ to }) => to)];
  const rows = map.models.map((model, at): Row => {
    const node = nodes[at];
    const targets = new Map(node && outgoing.get(node)?.map(({ name, to }) => [name, to.row]));
    const fields = [...fieldTexts(model)].map(([name, text]) => ({ text, row: targets.get(name) }));
    const named = new Set(targets.values());
    const sources = new Set(node && incoming.get(node)?.map(({ from }) => from));
    const referrers = [...sources].filter(({ row }) => !named.has(row)).map(({ name, row }) => ({ text: name, row }));
    return { cells: [nameOf(model), place(model), fields, referrers], id: node?.row };
  });
  const columns = [
    { title: "Model", width: 16 },
    { title: "Place", width: 20 },
    { title: "Fields", wrap: MODEL_WIDTH },
  ];
  return [{ columns: ends.length > 0 ? [...columns, { title: "Also related", width: 18 }] : columns, rows }];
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
  tables,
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
  diagram: {
    graph: modelDiagram,
    mermaid: modelsAsMermaid,
  },
  diff: {
    order: 30,
    subtract: (map, other) => ({ models: without(map.models, other.models, keyOf) }),
    rows: ({ added, removed }) => changeRows(added.models, removed.models, ({ name }) => name, details),
  },
};
