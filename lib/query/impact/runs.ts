// Which of some roots, such as tests, can run the start. A use that depends on a class counts only where that class can arrive.
import { append } from "../../base/lists.ts";
import { memoized } from "../../base/memoized.ts";
import type { Vertex } from "./graph.ts";
import type { Edge, Graph } from "./walk.ts";

/** A set of roots, one bit for each. */
export type Roots = bigint;

/** Every root. */
export const ALL: Roots = -1n;

/** How roots spread against the edges. */
export interface Spread {
  /** Whether a node is a part of any root, even one that is not asked about. */
  isRoot(node: Vertex): boolean;
  /** Of the roots that are asked about, those that a node is itself a part of. */
  own(node: Vertex): Roots;
  /** The roots for which an edge can hold at all. */
  allows(edge: Edge<Vertex>): Roots;
  /** The roots for which it holds even where what it needs does not arrive. */
  waives(edge: Edge<Vertex>): Roots;
  /** A queued job counts only for the roots that run the queue. */
  heedsQueues?: true;
}

/** A class whose instances lead to more nodes than this, besides those of the answer, is taken to arrive everywhere. */
const NODES_FOR_ONE_CLASS = 500;
const NODES_FOR_ALL_CLASSES = 2500;

/** Whether the roots that a class's instances reach are known. None may be seen to, or there may be too much to follow. */
type Arrival = "known" | "unseen" | "everywhere";

/** Spreads roots from their own nodes back towards the start. What an edge needs is followed when a root first comes to it. */
class Spreading {
  readonly #graph: Graph<Vertex>;
  readonly #spread: Spread;
  readonly #start: ReadonlySet<Vertex>;
  readonly #sets = new Map<Vertex, Roots>();
  /** The edges to look at again when a node's set grows, each with the node that it leaves. */
  readonly #readers = new Map<Vertex, [Vertex, Edge<Vertex>][]>();
  readonly #grown = new Set<Vertex>();
  #budget = NODES_FOR_ALL_CLASSES;
  /** The roots that have come to the start, and need spread no further. */
  found: Roots = 0n;

  constructor(graph: Graph<Vertex>, start: ReadonlySet<Vertex>, spread: Spread) {
    this.#graph = graph;
    this.#spread = spread;
    this.#start = start;
    this.#include(this.#beyond(start, Number.POSITIVE_INFINITY) ?? []);
    for (const node of this.#grown) {
      this.#grown.delete(node);
      for (const [from, edge] of this.#readers.get(node) ?? []) this.#cross(from, edge);
    }
  }

  readonly #edgesOf = memoized((node: Vertex) =>
    this.#graph.of(node).filter((edge) => this.#spread.allows(edge) !== 0n),
  );

  /** The nodes not yet included that some lead to, or undefined if they are too many. */
  #beyond(from: Iterable<Vertex>, most: number): Vertex[] | undefined {
    const nodes = new Set([...from].filter((node) => !this.#sets.has(node)));
    for (const node of nodes) {
      for (const { to } of this.#edgesOf(node)) if (!this.#sets.has(to)) nodes.add(to);
      if (nodes.size > most) return undefined;
    }
    return [...nodes];
  }

  #include(nodes: readonly Vertex[]): void {
    for (const node of nodes) this.#sets.set(node, 0n);
    for (const node of nodes.toReversed()) {
      this.#add(node, this.#spread.own(node));
      for (const edge of this.#edgesOf(node)) {
        for (const read of [edge.to, ...(edge.needs ?? []), ...(edge.queued ? [edge.queued] : [])])
          append(this.#readers, read, [node, edge]);
        if (this.#sets.get(edge.to)) this.#grown.add(edge.to);
      }
    }
  }

  #add(node: Vertex, roots: Roots): void {
    if (roots === 0n) return;
    this.#sets.set(node, (this.#sets.get(node) ?? 0n) | roots);
    this.#grown.add(node);
    if (this.#start.has(node)) this.found |= roots;
  }

  readonly #arrivalOf = memoized((need: Vertex): Arrival => {
    const most = Math.min(this.#budget, NODES_FOR_ONE_CLASS);
    const nodes = this.#beyond([need], most);
    this.#budget -= nodes?.length ?? most;
    if (!nodes) return "everywhere";
    this.#include(nodes);
    const seen = new Set([need]);
    for (const node of seen) {
      if (this.#spread.isRoot(node)) return "known";
      for (const { to } of this.#edgesOf(node)) seen.add(to);
    }
    return "unseen";
  });

  #cross(from: Vertex, edge: Edge<Vertex>): void {
    const { allows, waives } = this.#spread;
    const queue = this.#spread.heedsQueues && edge.queued;
    if (queue && !this.#sets.has(queue)) this.#include(this.#beyond([queue], Number.POSITIVE_INFINITY) ?? []);
    const running = queue ? (this.#sets.get(queue) ?? 0n) : ALL;
    const roots =
      (this.#sets.get(edge.to) ?? 0n) & ~(this.#sets.get(from) ?? 0n) & ~this.found & allows(edge) & running;
    if (roots === 0n) return;
    const needs = edge.needs && (roots & ~waives(edge)) !== 0n ? edge.needs : [];
    // A class that no root is seen to make may be made by reflection, which a common name is no sign of.
    const isOpen = (need: Vertex): boolean =>
      this.#arrivalOf(need) === "everywhere" || (this.#arrivalOf(need) === "unseen" && edge.byName !== "common");
    const isFree = needs.length === 0 || needs.some(isOpen);
    this.#add(
      from,
      isFree ? roots : roots & needs.reduce((set, need) => set | (this.#sets.get(need) ?? 0n), waives(edge)),
    );
  }
}

/** Gives each root that is asked about a bit. */
export class Bits<Root> {
  readonly #bits: ReadonlyMap<Root, Roots>;

  constructor(roots: readonly Root[]) {
    this.#bits = new Map(roots.map((root, at) => [root, 1n << BigInt(at)]));
  }

  /** The set of some roots, without those that are not asked about. */
  of(roots: readonly Root[]): Roots {
    return roots.reduce((set, root) => set | (this.#bits.get(root) ?? 0n), 0n);
  }

  /** Those that are asked about and can run the start. */
  running(graph: Graph<Vertex>, start: Iterable<Vertex>, spread: Spread): Set<Root> {
    const found = this.#bits.size > 0 ? new Spreading(graph, new Set(start), spread).found : 0n;
    return new Set([...this.#bits].flatMap(([root, bit]) => (found & bit ? [root] : [])));
  }
}
