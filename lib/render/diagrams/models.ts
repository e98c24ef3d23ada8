// The models and their relations as a graph.

import { ancestorsOf, isWithin } from "../../base/files/paths.ts";
import type { Model, ProjectMap } from "../../model/project-map.ts";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram.ts";

const FEW_RELATIONS = 25;
const HUB_RELATIONS = 6;

type ModelNode = Model & DiagramNode;

/** A relation, from the model that holds the key. Each end may be one row or many. */
export type Relation = DiagramEdge<ModelNode> & { manyFrom: boolean; manyTo: boolean };

/** Of several models with one name, the one whose file is nearest. */
function nearest(candidates: readonly ModelNode[], file: string): ModelNode | undefined {
  return ancestorsOf(file).flatMap((dir) => candidates.filter((each) => isWithin(dir, each.file)))[0];
}

function hasKeyFor({ columns }: Model, relation: string): boolean {
  return columns.some(({ name }) => name.replace(/_?id$/i, "") === relation);
}

/** Each pair of related models has one edge, whichever of them declares the relation. */
export function modelDiagram({ models }: ProjectMap): Diagram<ModelNode, Relation> {
  const nodes = models.map((model): ModelNode => ({ ...model, label: model.name }));
  const byName = Map.groupBy(nodes, ({ name }) => name);
  const ends = nodes.flatMap((from) =>
    from.relations.flatMap(({ name, model, many }) => {
      const to = nearest(byName.get(model) ?? [], from.file);
      return to ? [{ from, to, name, many }] : [];
    }),
  );
  const pairs = Map.groupBy(ends, ({ from, to }) =>
    [from, to]
      .map(({ file, name }) => `${file}#${name}`)
      .sort()
      .join("\0"),
  );
  const edges = [...pairs.values()].flatMap((pair): Relation[] => {
    const single = pair.filter(({ many }) => !many);
    const holder = single.find(({ from, name }) => hasKeyFor(from, name)) ?? single[0];
    const end = holder ?? pair[0];
    if (!end) return [];
    const inverse = pair.filter((other) => other !== end && other.from === end.to);
    const own = pair.filter(({ from, many }) => from === end.from && many === end.many);
    const [label, weight] = [own.map(({ name }) => name).join(", "), own.length];
    const { from, to } = end;
    if (holder)
      return [
        { from, to, label, weight, manyFrom: inverse.length === 0 || inverse.some(({ many }) => many), manyTo: false },
      ];
    return [{ from: to, to: from, label, weight, manyFrom: true, manyTo: inverse.length > 0 }];
  });
  const incoming = Map.groupBy(edges, ({ to }) => to);
  for (const [node, { length }] of incoming) node.isHub = edges.length > FEW_RELATIONS && length >= HUB_RELATIONS;
  return { nodes, edges };
}
