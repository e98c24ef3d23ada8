// Which of some roots, such as tests, can run the start. A use that depends on a class counts only where that class can arrive.
import type { ImpactGraph, Vertex } from "./graph.ts";
import type { NodeMap } from "./numbered-map.ts";
import type { Edge } from "./walk.ts";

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
  allows(edge: Edge<Vertex>, from: Vertex): Roots;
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

/** An edge that can hold for some root. */
interface Link {
  from: Point;
  to: Point;
  edge: Edge<Vertex>;
  allowed: Roots;
  needs: readonly Point[] | undefined;
  queue: Point | undefined;
}

/** A node, with the roots that have come to it. */
interface Point {
  node: Vertex;
  roots: Roots;
  /** The others, since to negate a large set is slow. */
  lacking: Roots;
  links: Link[] | undefined;
  /** The links to look at again when its set grows. */
  readers: Link[];
  isIncluded: boolean;
  isPending: boolean;
  /** The last list of points that it was put in. */
  foundBy: Point[] | undefined;
  arrival: Arrival | undefined;
  /** Whether it leads to any root, once that is known. */
  leadsToRoot: boolean | undefined;
}

/** Spreads roots from their own nodes back towards the start. What an edge needs is followed when a root first comes to it. */
class Spreading {
  readonly #graph: ImpactGraph;
  readonly #spread: Spread;
  readonly #start: ReadonlySet<Vertex>;
  readonly #all: Roots;
  readonly #points: NodeMap<Vertex, Point>;
  /** The points whose sets have grown, in that order. */
  #pending: Point[] = [];
  #budget = NODES_FOR_ALL_CLASSES;
  /** The roots that have not come to the start. The others need spread no further. */
  missing: Roots;

  constructor(graph: ImpactGraph, start: ReadonlySet<Vertex>, spread: Spread, all: Roots) {
    this.#graph = graph;
    this.#spread = spread;
    this.#start = start;
    this.#all = all;
    this.#points = graph.newMap();
    this.missing = all;
    this.#include(this.#beyond([...start].map(this.#pointOf), Number.POSITIVE_INFINITY) ?? []);
    while (this.#pending.length > 0 && this.missing !== 0n) {
      const round = this.#pending;
      this.#pending = [];
      for (const point of round) {
        point.isPending = false;
        for (const link of point.readers) this.#cross(link);
      }
    }
  }

  readonly #pointOf = (node: Vertex): Point => {
    const known = this.#points.get(node);
    if (known) return known;
    const point: Point = {
      node,
      roots: 0n,
      lacking: this.#all,
      links: undefined,
      readers: [],
      isIncluded: false,
      isPending: false,
      foundBy: undefined,
      arrival: undefined,
      leadsToRoot: undefined,
    };
    this.#points.set(node, point);
    return point;
  };

  #linksOf(from: Point): Link[] {
    if (from.links) return from.links;
    from.links = [];
    for (const edge of this.#graph.of(from.node)) {
      const allowed = this.#spread.allows(edge, from.node);
      if (allowed === 0n) continue;
      const queue = this.#spread.heedsQueues && edge.queued && this.#pointOf(edge.queued);
      from.links.push({
        from,
        to: this.#pointOf(edge.to),
        edge,
        allowed,
        needs: edge.needs?.map(this.#pointOf),
        queue,
      });
    }
    return from.links;
  }

  /** The points not yet included that some lead to, or undefined if they are too many. */
  #beyond(from: readonly Point[], most: number): Point[] | undefined {
    const points: Point[] = [];
    const add = (point: Point): void => {
      if (point.isIncluded || point.foundBy === points) return;
      point.foundBy = points;
      points.push(point);
    };
    from.forEach(add);
    for (const point of points) {
      for (const { to } of this.#linksOf(point)) add(to);
      if (points.length > most) return undefined;
    }
    return points;
  }

  #include(points: readonly Point[]): void {
    for (const point of points) point.isIncluded = true;
    for (const point of points.toReversed()) {
      this.#add(point, this.#spread.own(point.node));
      for (const link of this.#linksOf(point)) {
        link.to.readers.push(link);
        if (link.needs) for (const need of link.needs) need.readers.push(link);
        link.queue?.readers.push(link);
        if (link.to.roots !== 0n) this.#schedule(link.to);
      }
    }
  }

  #schedule(point: Point): void {
    if (!point.isPending) this.#pending.push(point);
    point.isPending = true;
  }

  #add(point: Point, roots: Roots): void {
    if (roots === 0n) return;
    point.roots |= roots;
    point.lacking = this.#all ^ point.roots;
    this.#schedule(point);
    if (this.#start.has(point.node)) this.missing &= point.lacking;
  }

  #leadsToRoot(start: Point): boolean {
    const cameFrom = new Map<Point, Point | undefined>([[start, undefined]]);
    for (const point of cameFrom.keys()) {
      if (point.leadsToRoot || this.#spread.isRoot(point.node)) {
        for (let each: Point | undefined = point; each; each = cameFrom.get(each)) each.leadsToRoot = true;
        return true;
      }
      for (const { to } of this.#linksOf(point))
        if (to.leadsToRoot !== false && !cameFrom.has(to)) cameFrom.set(to, point);
    }
    for (const point of cameFrom.keys()) point.leadsToRoot = false;
    return false;
  }

  #arrivalOf(need: Point): Arrival {
    if (need.arrival) return need.arrival;
    const most = Math.min(this.#budget, NODES_FOR_ONE_CLASS);
    const points = this.#beyond([need], most);
    this.#budget -= points?.length ?? most;
    if (points) this.#include(points);
    need.arrival = !points ? "everywhere" : this.#leadsToRoot(need) ? "known" : "unseen";
    return need.arrival;
  }

  #cross({ from, to, edge, allowed, needs, queue }: Link): void {
    if (queue && !queue.isIncluded) this.#include(this.#beyond([queue], Number.POSITIVE_INFINITY) ?? []);
    let roots = to.roots & from.lacking;
    if (roots !== 0n) roots &= this.missing;
    if (roots !== 0n && allowed !== ALL) roots &= allowed;
    if (queue) roots &= queue.roots;
    if (roots === 0n) return;
    const waived = needs?.length ? this.#spread.waives(edge) : ALL;
    // A class that no root is seen to make may be made by reflection, which a common name is no sign of.
    const isOpen = (need: Point): boolean =>
      this.#arrivalOf(need) === "everywhere" || (this.#arrivalOf(need) === "unseen" && edge.byName !== "common");
    const isFree = !needs || waived === ALL || (roots & waived) === roots || needs.some(isOpen);
    this.#add(from, isFree ? roots : roots & needs.reduce((set, need) => set | need.roots, waived));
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
  running(graph: ImpactGraph, start: Iterable<Vertex>, spread: Spread): Set<Root> {
    const all = (1n << BigInt(this.#bits.size)) - 1n;
    const missing = all === 0n ? 0n : new Spreading(graph, new Set(start), spread, all).missing;
    return new Set([...this.#bits].flatMap(([root, bit]) => (missing & bit ? [] : [root])));
  }
}
