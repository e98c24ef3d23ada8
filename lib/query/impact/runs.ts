// Which of some roots, such as tests, can run a node. A use that depends on a class counts only where that class can arrive.
import type { Edge, Graph, Node } from "./walk.ts";

/** A set of roots, one bit for each. */
export type Roots = bigint;

/** Every root. */
export const ALL: Roots = -1n;

/** How roots spread against the edges. */
export interface Spread {
  /** The roots that a node is itself a part of. */
  own(node: Node): Roots;
  /** The roots for which an edge can hold at all. */
  allows(edge: Edge): Roots;
  /** The roots for which it holds even where what it needs does not arrive. */
  waives(edge: Edge): Roots;
}

/** Grows each node's set by those of its dependants, as far as `allowed` lets them through, until none changes. */
function propagate(
  edges: ReadonlyMap<Node, readonly Edge[]>,
  readers: ReadonlyMap<Node, readonly Node[]>,
  own: ReadonlyMap<Node, Roots>,
  allowed: (edge: Edge, sets: ReadonlyMap<Node, Roots>) => Roots,
): Map<Node, Roots> {
  const sets = new Map(own);
  const pending = new Set([...edges.keys()].reverse());
  for (const node of pending) {
    pending.delete(node);
    const before = sets.get(node) ?? 0n;
    let after = before;
    for (const edge of edges.get(node) ?? []) {
      const roots = sets.get(edge.to);
      if (roots) after |= roots & allowed(edge, sets);
    }
    if (after === before) continue;
    sets.set(node, after);
    for (const reader of readers.get(node) ?? []) pending.add(reader);
  }
  return sets;
}

/** For each node that the start leads to, the roots that can run it. */
export function rootsRunning(graph: Graph, start: Iterable<Node>, { own, allows, waives }: Spread): Map<Node, Roots> {
  const edges = new Map<Node, Edge[]>([...start].map((node) => [node, []]));
  const readers = new Map<Node, Node[]>();
  const needsOf = (edge: Edge): readonly Node[] => (edge.needs && waives(edge) !== ALL ? edge.needs : []);
  for (const [node, list] of edges) {
    for (const edge of graph.of(node)) {
      if (allows(edge) === 0n) continue;
      list.push(edge);
      for (const next of [edge.to, ...needsOf(edge)]) {
        if (!edges.has(next)) edges.set(next, []);
        if (!readers.get(next)?.push(node)) readers.set(next, [node]);
      }
    }
  }
  const owned = new Map([...edges.keys()].map((node) => [node, own(node)]));
  const loose = propagate(edges, readers, owned, allows);
  return propagate(edges, readers, owned, (edge, sets) => {
    const needs = needsOf(edge);
    // A class that no root is seen to make may be made by reflection, which a common name is no sign of.
    const isUnknown = edge.byName !== "common" && needs.some((need) => !loose.get(need));
    if (needs.length === 0 || isUnknown) return allows(edge);
    return allows(edge) & needs.reduce((set, need) => set | (sets.get(need) ?? 0n), waives(edge));
  });
}

/** Gives each root its bit when it is first met, so that sets are as small as the answer. */
export class Bits<Root> {
  readonly #bits = new Map<Root, Roots>();

  of(root: Root): Roots {
    const bit = this.#bits.get(root) ?? 1n << BigInt(this.#bits.size);
    this.#bits.set(root, bit);
    return bit;
  }

  ofAll(roots: Iterable<Root>): Roots {
    let set = 0n;
    for (const root of roots) set |= this.of(root);
    return set;
  }
}
