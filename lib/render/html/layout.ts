// Places boxes and the arrows between them, with dagre.
import { Graph, layout } from "#dagre";

/** A point. */
export interface Point {
  x: number;
  y: number;
}

/** A size. */
export interface Size {
  width: number;
  height: number;
}

/** Each box by its centre, and each arrow as the points that it passes, inside an area. */
export interface Layout {
  boxes: (Point & Size)[];
  arrows: Point[][];
  area: Point & Size;
}

/** Where an arrow meets a box: on the side that faces a point. dagre itself would let an arrow leave through the boxes alongside. */
function port(box: Point & Size, towards: Point, downwards: boolean): Point {
  if (downwards)
    return {
      x: box.x + Math.max(-1, Math.min(1, (towards.x - box.x) / 300)) * 0.4 * box.width,
      y: box.y + (Math.sign(towards.y - box.y) * box.height) / 2,
    };
  return { x: box.x + (Math.sign(towards.x - box.x) * box.width) / 2, y: box.y };
}

/** Lays out boxes from left to right, or downwards. An arrow names its ends by their positions in `sizes`. */
export function layOut(
  sizes: readonly Size[],
  ends: readonly [from: number, to: number][],
  downwards: boolean,
): Layout {
  const graph = new Graph().setGraph({ rankdir: downwards ? "TB" : "LR", nodesep: 14, edgesep: 10, ranksep: 60 });
  for (const [at, size] of sizes.entries()) graph.setNode(`${at}`, { ...size });
  for (const [from, to] of ends) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  const boxes: Layout["boxes"] = sizes.map((_, at) => graph.node(`${at}`));
  const arrows = ends.map(([from, to]): Point[] => {
    const inner: Point[] = graph.edge(`${from}`, `${to}`).points.slice(1, -1);
    const [start, end] = [graph.node(`${from}`), graph.node(`${to}`)];
    return [port(start, inner[0] ?? end, downwards), ...inner, port(end, inner.at(-1) ?? start, downwards)];
  });
  const corners = boxes.flatMap(({ x, y, width, height }) =>
    [-1, 1].map((side) => ({ x: x + (side * width) / 2, y: y + (side * height) / 2 })),
  );
  const [xs, ys] = [[...corners, ...arrows.flat()].map(({ x }) => x), [...corners, ...arrows.flat()].map(({ y }) => y)];
  const [x, y] = [Math.floor(Math.min(...xs)) - 2, Math.floor(Math.min(...ys)) - 2];
  return {
    boxes,
    arrows,
    area: { x, y, width: Math.ceil(Math.max(...xs)) + 2 - x, height: Math.ceil(Math.max(...ys)) + 2 - y },
  };
}
