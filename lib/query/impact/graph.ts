// The graph of what depends on what, as far as it has been walked. It is small and holds nothing of a resolver's, so it
// outlasts the decoded rows that it was worked out from. After an edit, only the edges that read what has changed are redone.
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import { countWhile } from "../../base/sorted.ts";
import { compareText, isSameJson } from "../../base/text.ts";
import { languageOf } from "../../languages/list.ts";
import type { Dispatch } from "../../model/dispatch.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import type { Testing } from "../../model/runners.ts";
import type { SymbolIndex } from "../index/rows.ts";
import { Resolver } from "../symbols/resolver.ts";
import { dispatchOf, Signals } from "../symbols/signals.ts";
import { type Declared, isTopLevel } from "../symbols/table.ts";
import { isCurrent, type Known, record } from "../symbols/tracked.ts";
import { Uses } from "../symbols/uses.ts";
import { Dependants } from "./dependants.ts";
import type { Entrance, Node, Virtual } from "./nodes.ts";
import { type NodeMap, NumberedMap } from "./numbered-map.ts";
import { Requests } from "./requests.ts";
import { View } from "./view.ts";
import { type Code, type Edge, type Step, walkInto } from "./walk.ts";

/** The fields of every vertex. All have them all, in this order, which keeps a walk quick. */
interface Fields {
  /** Its place among the graph's vertices, in the order in which they were made. */
  number: number;
  id: string | undefined;
  path: string | undefined;
  /** A symbol's own name, its line, and its position among its file's symbols. */
  name: string | undefined;
  line: number;
  index: number | undefined;
  isMember: boolean;
  /** What it stands for, if it is no code. A virtual node's symbol is its `holder`. */
  node: Entrance | Omit<Virtual, "symbol"> | undefined;
  holder: Vertex | undefined;
  virtuals: Map<string, Vertex> | undefined;
  edges: Known<Edge<Vertex>[]> | undefined;
}

/** A symbol, or a file's module-level code. */
export type CodeVertex = Fields & { id: string; path: string };

/** A node as the graph keeps it. */
export type Vertex = CodeVertex | (Fields & { id: undefined; path: undefined });

/** The vertices that a walk has reached. */
export type Steps = NodeMap<Vertex, Step<Vertex>>;

/** Whether a walk follows an edge. */
export type Passes = (edge: Edge<Vertex>, from: Vertex) => boolean;

/** An edge takes about 200 bytes. Those that edits have outdated count too, since some of them stay in memory. */
const MOST_EDGES = 1_500_000;

/** The entrance that a vertex is, if it is one. */
export function entranceOf({ node }: Vertex): Entrance | undefined {
  return node?.kind === "entrance" ? node : undefined;
}

/** Of the edges that differ only in their lines, a walk can take only the first. */
function withoutRepeats(edges: readonly Edge<Vertex>[]): Edge<Vertex>[] {
  const last = new Map<Vertex, Edge<Vertex>>();
  return edges.filter((edge) => {
    const other = last.get(edge.to);
    last.set(edge.to, edge);
    return (
      !other || (Object.keys(edge) as (keyof typeof edge)[]).some((key) => key !== "line" && edge[key] !== other[key])
    );
  });
}

/** The file near which a vertex's edges lie, unless they may be anywhere. */
function nearPathOf(vertex: Vertex): string | undefined {
  return vertex.isMember ? undefined : (vertex.path ?? entranceOf(vertex)?.row.file);
}

/** The rows of a project's languages, by their ids, in the order of their first files. */
interface Languages {
  dispatch: ReadonlyMap<string, Dispatch>;
  testing: ReadonlyMap<string, Testing | undefined>;
}

/** A project's graph. */
export class ImpactGraph {
  readonly view: View;
  readonly languages: Languages;
  readonly requests: Requests;
  #cache: SymbolIndex["cache"];
  #edgeCount = 0;
  #vertexCount = 0;
  readonly #symbols = new Map<string, CodeVertex[]>();
  readonly #file = memoized((path: string) => this.#vertexWith({ id: path, path }) as CodeVertex);
  readonly #entrance = weaklyMemoized((node: Entrance) => this.#vertexWith({ node }));
  readonly #virtual = memoized((kind: Virtual["kind"]) =>
    memoized((key: string | undefined) => this.#vertexWith({ node: { kind, key } })),
  );
  readonly #dependants = new WeakMap<object, Dependants>();

  constructor(view: View, languages: Languages, cache: SymbolIndex["cache"]) {
    this.view = view;
    this.languages = languages;
    this.#cache = cache;
    this.requests = new Requests(this.readers, view);
  }

  /** What works edges out. It is replaced when the index drops its decoded rows, so keep nothing of it across a walk. */
  get dependants(): Dependants {
    const era = this.#cache?.era ?? this;
    let dependants = this.#dependants.get(era);
    if (!dependants) {
      const { view, requests } = this;
      const resolver = new Resolver(view.index, view.imports);
      dependants = new Dependants(
        new Uses(resolver, view.loadedWith),
        view,
        new Signals(resolver, this.languages.dispatch),
        requests,
      );
      this.#dependants.set(era, dependants);
    }
    return dependants;
  }

  /** The resolver and the signals of `dependants`. */
  readonly readers = () => ({ resolver: this.dependants.uses.resolver, signals: this.dependants.places.signals });

  #vertexWith({ id, path, name, line = 1, index, isMember = false, node, holder }: Partial<Fields>): Vertex {
    const number = this.#vertexCount++;
    return {
      number,
      id,
      path,
      name,
      line,
      index,
      isMember,
      node,
      holder,
      virtuals: undefined,
      edges: undefined,
    } as Vertex;
  }

  /** An empty map for its vertices. */
  newMap<Value>(): NodeMap<Vertex, Value> {
    return new NumberedMap(this.#vertexCount);
  }

  /** The vertex of a node, which may be any resolver's. */
  vertexOf(node: Code): CodeVertex;
  vertexOf(node: Node): Vertex;
  vertexOf(node: Node): Vertex {
    if (typeof node === "string") return this.#file(node);
    if ("id" in node) return this.#symbol(node);
    if (node.kind === "entrance") return this.#entrance(node);
    const { kind, symbol, key } = node;
    if (!symbol) return this.#virtual(kind)(key);
    const holder = this.#symbol(symbol);
    holder.virtuals ??= new Map();
    return memoized(() => this.#vertexWith({ node: { kind, key }, holder }), holder.virtuals)(`${kind} ${key}`);
  }

  #symbol(symbol: Declared): CodeVertex {
    const {
      id,
      file: { path },
      definition: { name, line },
      index,
    } = symbol;
    const symbols = this.#symbols.get(path) ?? [];
    const vertex =
      symbols[index] ??
      (this.#vertexWith({ id, path, name, line, index, isMember: !isTopLevel(symbol) }) as CodeVertex);
    symbols[index] = vertex;
    this.#symbols.set(path, symbols);
    return vertex;
  }

  /** A vertex's symbol, as `dependants` knows it. */
  symbolOf({ path, index }: Vertex): Declared | undefined {
    if (path === undefined || index === undefined) return undefined;
    this.view.readLines(path);
    return this.dependants.uses.resolver.file(path)?.symbols[index];
  }

  readonly #edgesOf = (vertex: Vertex): Edge<Vertex>[] => {
    const { node, holder } = vertex;
    const named = holder ? { ...node, symbol: this.symbolOf(holder) } : (node ?? this.symbolOf(vertex) ?? vertex.path);
    const edges = this.dependants.of(named as Node).map(
      ({ to, line, possible, isIncidental, needs, byName, queued, holds, loads, reflects, registers }) =>
        ({
          to: this.vertexOf(to),
          line,
          possible,
          isIncidental,
          byName,
          holds,
          loads,
          reflects,
          registers,
          needs: needs?.map((need) => this.vertexOf(need)),
          queued: queued === undefined ? undefined : this.vertexOf(queued),
        }) as Edge<Vertex>,
    );
    return withoutRepeats(edges);
  };

  #isKnown({ edges }: Vertex): boolean {
    return edges !== undefined && isCurrent(edges.reads);
  }

  /** What depends directly on a vertex. */
  of(vertex: Vertex): readonly Edge<Vertex>[] {
    if (vertex.edges && isCurrent(vertex.edges.reads)) return vertex.edges.value;
    this.#cache?.trim();
    vertex.edges = record(this.#edgesOf, vertex);
    this.#edgeCount += vertex.edges.value.length + 1;
    return vertex.edges.value;
  }

  /**
   * Works out the edges that a walk will need, in the order that reads the fewest rows twice. A member's uses are found by
   * its name in any file, so namesakes go together. All else has its uses nearby, and goes by its path.
   */
  #prepare(from: Iterable<Vertex>, passes: Passes): void {
    const seen = new Set(from);
    const [byPath, byName, known]: [Vertex[], Vertex[], Vertex[]] = [[], [], []];
    const add = (vertex: Vertex): void => {
      const path = nearPathOf(vertex);
      if (this.#isKnown(vertex)) known.push(vertex);
      else if (path === undefined) byName.push(vertex);
      else
        byPath.splice(
          countWhile(byPath, (each) => (nearPathOf(each) ?? "") > path),
          0,
          vertex,
        );
    };
    const follow = (vertex: Vertex): void => {
      for (const edge of this.of(vertex)) {
        if (seen.has(edge.to) || !passes(edge, vertex)) continue;
        seen.add(edge.to);
        add(edge.to);
      }
    };
    seen.forEach(add);
    while (known.length + byPath.length + byName.length > 0) {
      const next = known.pop() ?? byPath.pop();
      if (next) follow(next);
      else for (const each of byName.splice(0).sort((a, b) => compareText(a.name ?? "", b.name ?? ""))) follow(each);
    }
  }

  /** The vertices that are reached already, and then all that they lead to by the edges that pass, nearest first. */
  walk(from: Steps, passes: Passes): Steps {
    let isPrepared = false;
    const of = (vertex: Vertex): readonly Edge<Vertex>[] => {
      if (!isPrepared && !this.#isKnown(vertex)) {
        this.#prepare(from.keys(), passes);
        isPrepared = true;
      }
      return this.of(vertex);
    };
    return walkInto(this.newMap<Step<Vertex>>(), { of }, from, passes);
  }

  /** Moves on to a later version of the project. Returns false if it has to be made anew. */
  async moveTo(resolver: Resolver, map: ProjectMap): Promise<boolean> {
    if (this.#edgeCount > MOST_EDGES) return false;
    if (this.view.isOf(resolver)) return true;
    const moved = await this.view.moveTo(resolver, map);
    if (!moved) return false;
    if (moved.hasOtherPaths && !isSameJson(languagesIn(map), [...this.languages.testing.keys()])) return false;
    for (const [kind, path] of moved.changes) if (kind === "head") this.#symbols.delete(path);
    for (const [kind, path] of moved.changes) {
      if (kind !== "body") continue;
      this.#dependants.get(this.#cache?.era ?? this)?.uses.resolver.updateLines(path);
      this.#symbols.get(path)?.forEach((vertex, at) => {
        vertex.line = resolver.index.head(path)?.definitions[at]?.line ?? 1;
      });
    }
    return true;
  }
}

const languagesOf = ({ files }: ProjectMap) => [...new Set(files.map(languageOf))].flatMap((each) => each ?? []);
const languagesIn = (map: ProjectMap): string[] => languagesOf(map).map(({ id }) => id);

/** By the record of an index's changes where it has one, and otherwise for one resolver alone. */
const graphs = new WeakMap<object, ImpactGraph>();

/** The graph of the version of a project that a resolver and a map are of. */
export async function graphOf(resolver: Resolver, map: ProjectMap): Promise<ImpactGraph> {
  const { changes = resolver, cache } = resolver.index;
  const known = graphs.get(changes);
  if (known && (await known.moveTo(resolver, map))) return known;
  const present = languagesOf(map);
  const testing = await Promise.all(present.map(async ({ id, loadTesting }) => [id, await loadTesting?.()] as const));
  const languages = { dispatch: await dispatchOf(present), testing: new Map(testing) };
  const graph = new ImpactGraph(await View.of(resolver, map), languages, cache);
  graphs.set(changes, graph);
  return graph;
}
