// Draws a diagram. Hubs are named inside the other boxes rather than joined to them, and what is left falls
// into small clusters, which dagre lays out and the page wraps like words.

import { descending } from "../budget/rank.ts";
import type { Diagram, DiagramEdge, DiagramNode } from "../diagrams/diagram.ts";
import { escapeHtml } from "../escape.ts";
import { layOut, type Point, type Size } from "./layout.ts";
import { type Linker, linkTo } from "./links.ts";

const MAX_NODES = 300;
/** A diagram that would be wider is turned on its side, if that is narrower. */
const PAGE_WIDTH = 1200;
const CHARACTER_WIDTH = 7.4;
const NOTE_CHARACTERS = 30;
const LINE_HEIGHT = 15;

interface Box {
  node: DiagramNode;
  /** The lines under its label, each with the boxes that it names. */
  notes: DiagramNode[][];
}

function mostConnected({ nodes, edges }: Diagram): DiagramNode[] {
  const touching = Map.groupBy(
    edges.flatMap(({ from, to }) => [from, to]),
    (node) => node,
  );
  return descending(nodes, (node) => touching.get(node)?.length ?? 0).slice(0, MAX_NODES);
}

function clustersOf(nodes: readonly DiagramNode[], edges: readonly DiagramEdge[]): DiagramNode[][] {
  const unvisited = new Set(nodes);
  const clusters: DiagramNode[][] = [];
  for (const first of unvisited) {
    const cluster = new Set([first]);
    for (const node of cluster) {
      unvisited.delete(node);
      for (const { from, to } of edges) if (from === node || to === node) cluster.add(from).add(to);
    }
    clusters.push([...cluster]);
  }
  return descending(clusters, ({ length }) => length);
}

function noteLines(named: readonly DiagramNode[]): DiagramNode[][] {
  const lines: DiagramNode[][] = [];
  for (const node of named) {
    const last = lines.at(-1);
    if (last && noteLength([...last, node]) <= NOTE_CHARACTERS) last.push(node);
    else lines.push([node]);
  }
  return lines;
}

const noteLength = (line: readonly DiagramNode[]): number => line.reduce((sum, { label }) => sum + label.length + 2, 0);

function boxSvg({ node, notes }: Box, at: Point & Size, href: Linker): string {
  const lines = notes.map((line, index) => {
    const names = line.map((each) => linkTo(each, escapeHtml(each.label), href));
    return `<text class="note" x="9" y="${18 + (index + 1) * LINE_HEIGHT}">→ ${names.join(", ")}</text>`;
  });
  const corner = `${Math.round(at.x - at.width / 2)} ${Math.round(at.y - at.height / 2)}`;
  const box = `<rect width="${at.width}" height="${at.height}" rx="5"/><text x="9" y="18">${escapeHtml(node.label)}</text>`;
  return `<g${node.isHub ? ' class="hub"' : ""} transform="translate(${corner})">${linkTo(node, box, href)}${lines.join("")}</g>`;
}

function edgeSvg({ from, to, label, weight, isMutual }: DiagramEdge, points: readonly Point[]): string {
  // Each inner point bends a curve between the middles of its two segments.
  const at = (...some: Point[]): string =>
    (["x", "y"] as const)
      .map((axis) => Math.round(some.reduce((sum, point) => sum + point[axis], 0) / some.length))
      .join(" ");
  const curves = points.slice(1, -1).map((point, index) => {
    const next = points.slice(index + 1, index + 3);
    return `Q${at(point)} ${at(...(index === points.length - 3 ? next.slice(1) : next))}`;
  });
  const title = escapeHtml(`${from.label} ${isMutual ? "↔" : "→"} ${to.label}: ${label}`);
  return `<path${isMutual ? ' class="mutual"' : ""} d="M${at(...points.slice(0, 1))}${curves.join("")}" stroke-width="${(1 + Math.log10(weight)).toFixed(1)}"><title>${title}</title></path>`;
}

function sizeOf({ node, notes }: Box): Size {
  const characters = Math.max(node.label.length, ...notes.map((line) => noteLength(line) * 0.88));
  return { width: Math.ceil(18 + CHARACTER_WIDTH * characters), height: 28 + LINE_HEIGHT * notes.length };
}

function clusterSvg(boxes: readonly Box[], { edges, downwards = false }: Diagram, href: Linker): string {
  const nodes = boxes.map(({ node }) => node);
  const inside = edges.filter(({ from }) => nodes.includes(from));
  const ends = inside.map(({ from, to }): [number, number] => [nodes.indexOf(from), nodes.indexOf(to)]);
  const first = layOut(boxes.map(sizeOf), ends, downwards);
  const sideways = downwards && first.area.width > PAGE_WIDTH ? layOut(boxes.map(sizeOf), ends, false) : first;
  const { area, ...placed } = sideways.area.width < first.area.width ? sideways : first;
  const arrows = inside.map((edge, at) => edgeSvg(edge, placed.arrows[at] ?? []));
  const drawn = boxes.map((box, at) => boxSvg(box, placed.boxes[at] ?? area, href));
  const viewBox = [area.x, area.y, area.width, area.height].join(" ");
  return `<div><svg viewBox="${viewBox}" style="--width:${area.width}px">${arrows.join("")}${drawn.join("")}</svg></div>`;
}

/** A figure with a caption, or nothing if it would only repeat a table: models with no arrows, or a single folder. */
export function diagramHtml(diagram: Diagram, href: Linker): string {
  if (diagram.edges.length === 0 && !(diagram.downwards && diagram.nodes.length > 1)) return "";
  const nodes = mostConnected(diagram);
  const shown = new Set(nodes);
  const edges = diagram.edges.filter(({ from, to }) => shown.has(from) && shown.has(to));
  const isDrawn = ({ from, to }: DiagramEdge): boolean => from !== to && !from.isHub && !to.isHub;
  const named = Map.groupBy(
    descending(
      edges.filter((edge) => !isDrawn(edge)),
      ({ weight }) => weight,
    ),
    ({ from }) => from,
  );
  const boxOf = (node: DiagramNode): Box => ({
    node,
    notes: noteLines([...new Set(named.get(node)?.map(({ to }) => to))]),
  });
  const drawn = edges.filter(isDrawn);
  const clusters = descending(clustersOf(nodes, drawn), (cluster) => Number(cluster[0]?.isHub === true));
  const remarks = [
    diagram.caption,
    nodes.some(({ isHub }) => isHub) && "The coloured boxes have so many arrows that these are written, as → Name.",
    nodes.length < diagram.nodes.length && `These are the ${nodes.length} most connected of ${diagram.nodes.length}.`,
  ];
  const pictures = clusters.map((cluster) => clusterSvg(cluster.map(boxOf), { ...diagram, edges: drawn }, href));
  return `<details class="diagram" open><summary>${remarks.filter(Boolean).join(" ")}</summary><figure>\n${pictures.join("\n")}\n</figure></details>`;
}
