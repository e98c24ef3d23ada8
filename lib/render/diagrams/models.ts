// The models and their relations as a graph.

import { ancestorsOf, isWithin } from "../../base/files/paths.ts";
import type { Model, ProjectMap } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram.ts";

const FEW_RELATIONS = 25;
const HUB_RELATIONS = 6;

/** A model, with the id of its row on the page. */
export type ModelNode = Model & DiagramNode & { row: string };

/** One model's declaration of a relation to another. */
export type End = Model["relations"][number] & { from: ModelNode; to: ModelNode };

/** A relation, from the model that holds the key. Each end may be one row or many. */
export type Relation = DiagramEdge<ModelNode> & { manyFrom: boolean; manyTo: boolean };

/** Of several models with one name, the one whose file is nearest. */
function nearest(candidates: readonly ModelNode[], file: string): ModelNode | undefined {
  return ancestorsOf(file).flatMap((dir) => candidates.filter((each) => isWithin(dir, each.file)))[0];
}

/** The models, and those of their relations that lead to one of them. */
export function relatedModels({ models }: ProjectMap): { nodes: ModelNode[]; ends: End[] } {
  const namesakes = new Map<string, number>();
  const nodes = models.map((model): ModelNode => {
    const turn = (namesakes.get(model.name) ?? 0) + 1;
    namesakes.set(model.name, turn);
    return { ...model, label: model.name, row: `model-${model.name}${turn > 1 ? `~${turn}` : ""}` };
  });
  const byName = Map.groupBy(nodes, ({ name }) => name);
  const ends = nodes.flatMap((from) =>
    from.relations.flatMap((relation) => {
      const to = nearest(byName.get(relation.model) ?? [], from.file);
      return to ? [{ ...relation, from, to }] : [];
    }),
  );
  return { nodes, ends };
}

function hasKeyFor({ columns }: Model, name: string): boolean {
  const stem = (text: string): string => text.toLowerCase().replace(/^.*[:.]|_?ids?$|_/g, "");
  return columns.some(
    (column) => column.name === name || (/ids?$/i.test(column.name) && stem(column.name) === stem(name)),
  );
}

/** Where a relation's key is. If its declaration does not say, the columns and the other side's declarations do. */
function keyOf(end: End, inverses: readonly End[]): NonNullable<End["key"]> | "own" {
  const { from, to, name, many, key } = end;
  if (key) return key;
  if (hasKeyFor(from, name)) return "own";
  if (many) return inverses.length > 0 && inverses.every((other) => other.many) ? "join" : "target";
  if (inverses.some((other) => other.many || other.key === "target")) return "own";
  return hasKeyFor(to, from.name) || inverses.some((other) => hasKeyFor(to, other.name)) ? "target" : "own";
}

/** The edges between two models: one for each that holds a key to the other, and one for a join table. */
function edgesOf(pair: readonly End[]): Relation[] {
  const inversesOf = (end: End): End[] => pair.filter((other) => other !== end && other.from === end.to);
  const keyed = pair.map((end) => ({ ...end, held: keyOf(end, inversesOf(end)) }));
  const edge = (same: typeof keyed, from: ModelNode, to: ModelNode, manyFrom: boolean, manyTo: boolean): Relation => {
    const label = same.map(({ name }) => name).join(", ");
    return { from, to, label, weight: same.length, manyFrom, manyTo };
  };
  const edges: Relation[] = [];
  for (const from of new Set(pair.flatMap((end) => [end.from, end.to]))) {
    const own = keyed.filter((end) => end.held === "own" && end.from === from);
    const others = keyed.filter((end) => end.held === "target" && end.to === from);
    const to = own[0]?.to ?? others[0]?.from;
    // If both sides of a one-to-one relation claim a key that neither shows, there is still only one.
    const isInverse = edges.length > 0 && others.length === 0 && !own.some(({ name }) => hasKeyFor(from, name));
    if (!to || isInverse) continue;
    const inverses = keyed.filter((end) => end.to === from && end.held !== "join" && !own.includes(end));
    const manyFrom = inverses.length === 0 || inverses.some(({ many }) => many);
    edges.push(edge(own.length > 0 ? own : others, from, to, manyFrom, own[0]?.many === true));
  }
  const joined = keyed.filter(({ held }) => held === "join");
  const [first] = joined;
  if (!first) return edges;
  const named = joined.filter(({ from }) => from === first.from);
  return [...edges, { ...edge(named, first.to, first.from, true, true), isMutual: true }];
}

/** Subclasses that share a table repeat its relations. Each is kept for the model with the shortest name: the base, as a rule. */
function withoutInherited(ends: readonly End[]): End[] {
  const same = Map.groupBy(ends, ({ from, to, name }) => [from.table ?? from.row, name, to.row].join("\0"));
  return [...same.values()].flatMap((all) => descending(all, ({ from }) => -from.name.length).slice(0, 1));
}

/** A relation that only goes through others has no key, and so no edge. */
export function modelDiagram(map: ProjectMap): Diagram<ModelNode, Relation> {
  const { nodes, ends } = relatedModels(map);
  const direct = withoutInherited(ends.filter(({ key }) => key !== "through"));
  const pairs = Map.groupBy(direct, ({ from, to }) => [from.row, to.row].sort().join("\0"));
  const edges = [...pairs.values()].flatMap(edgesOf);
  const incoming = Map.groupBy(edges, ({ to }) => to);
  for (const [node, { length }] of incoming) node.isHub = edges.length > FEW_RELATIONS && length >= HUB_RELATIONS;
  const joins = edges.some(({ isMutual }) => isMutual) ? " A dashed line is a join table." : "";
  return { caption: `An arrow leads from the model that holds the key.${joins}`, nodes, edges };
}
