// The graph from code to the code that depends on it, and the walk over it.
import type { Declared } from "../symbols/table.ts";
import type { NodeMap } from "./numbered-map.ts";

/** A symbol, or by its path a file's module-level code. */
export type Code = Declared | string;

/** A node that is no code: a route, an event, or the references that several namesakes share. A walk passes through it. */
export interface Junction {
  edges(): readonly Edge[];
}

/** A node of the graph. */
export type Node = Code | Junction;

/** What depends on a node. */
export interface Edge<To = Node> {
  to: To;
  /** Where that code uses it. */
  line?: number;
  possible?: boolean;
  /** It can only run the other code in passing, as an import or a framework does. That matters to tests alone. */
  isIncidental?: boolean;
  /** It holds only for whoever also reaches one of these, which stand for the places where a class's instances come from. */
  needs?: readonly To[];
  /** Nothing but a name suggests it. A `common` name is one that libraries or plain data are likely to have too. */
  byName?: "distinct" | "common";
  /** It leads to code that only queues a job, and holds for the tests that also reach this, where queued jobs are run. */
  queued?: To;
  /** The code only keeps the other for later, as a table keeps a class or a function. */
  holds?: boolean;
  /** It leads to the loading of a file, and holds only where the code that it leaves is run, and not merely kept. */
  loads?: boolean;
  /** It is a call by reflection, which takes this name from somewhere. */
  reflects?: string;
  /** It leads from a route to the code that registers it, and holds only for tests that may compute its URL. */
  registers?: "code" | "module";
}

/** Gives a node's edges. */
export interface Graph<Each = Node> {
  of(node: Each): readonly Edge<Each>[];
}

/** A node of any graph. Those with an id, and paths, are code. */
type AnyNode = string | object;

type CodeAmong<Each> = Extract<Each, string | { id: string }>;

/** Whether a node is code. */
export function isCodeNode<Each extends AnyNode>(node: Each): node is CodeAmong<Each> {
  return typeof node === "string" || (node as { id?: string }).id !== undefined;
}

/** The path of the file that some code is in. */
export function pathOf(code: Code): string {
  return typeof code === "string" ? code : code.file.path;
}

/** The id of some code. */
export function idOf(code: Code): string {
  return typeof code === "string" ? code : code.id;
}

/** How a node was reached. `via` is the last code before it, and `depth` counts the code on the way. */
export interface Step<Each = Node> {
  depth: number;
  via: CodeAmong<Each> | undefined;
  line?: number | undefined;
}

/** The nodes that are reached already, and then all that they lead to by the edges that pass, nearest first. */
export function walk<Each extends AnyNode = Node>(
  graph: Graph<Each>,
  from: NoInfer<ReadonlyMap<Each, Step<Each>>>,
  passes: NoInfer<(edge: Edge<Each>, from: Each) => boolean>,
): Map<Each, Step<Each>> {
  return walkInto(new Map<Each, Step<Each>>(), graph, from, passes);
}

/** The same, into an empty map of the caller's. */
export function walkInto<Each extends AnyNode, Steps extends NodeMap<Each, Step<Each>>>(
  reached: Steps,
  graph: Graph<Each>,
  from: NoInfer<Iterable<[Each, Step<Each>]>>,
  passes: NoInfer<(edge: Edge<Each>, from: Each) => boolean>,
): Steps {
  const levels: Each[][] = [];
  const queue = (node: Each, depth: number): void => {
    if (!levels[depth]?.push(node)) levels[depth] = [node];
  };
  for (const [node, step] of from) {
    reached.set(node, step);
    queue(node, step.depth);
  }
  for (const [depth, level = []] of levels.entries()) {
    for (const node of level) {
      const via = isCodeNode(node) ? node : reached.get(node)?.via;
      for (const edge of graph.of(node)) {
        const { to, line } = edge;
        if (reached.has(to) || !passes(edge, node)) continue;
        const step = { depth: isCodeNode(to) ? depth + 1 : depth, via, line };
        reached.set(to, step);
        queue(to, step.depth);
      }
    }
  }
  return reached;
}
