// The packages or folders and the imports between them as a graph.

import { ancestorsOf, dirOf, isWithin } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { compareText, count } from "../../base/text.ts";
import { descending } from "../budget/rank.ts";
import { packagesBySize } from "../packages.ts";
import type { View } from "../section.ts";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram.ts";

/** Boxes and arrows, with nothing said of them. */
export type Graph = Pick<Diagram, "nodes" | "edges">;

const MAX_FOLDERS = 30;
/** A folder with more than this share of the files is shown as its subfolders. */
const LARGEST_SHARE = 0.4;
const SMALLEST_SHARE = 0.01;
const MAIN_EDGES = 3;

/** A folder's files by its subfolders. Those directly in it, or in a subfolder that is not `worthABox`, stay its own. */
function split(
  dir: string,
  files: readonly string[],
  worthABox: (dir: string, size: number) => boolean,
): Map<string, string[]> {
  const subfolderOf = (file: string): string => {
    const end = file.indexOf("/", dir === "" ? 0 : dir.length + 1);
    return end < 0 ? dir : file.slice(0, end);
  };
  const all = Map.groupBy(files, subfolderOf);
  return Map.groupBy(files, (file) => {
    const subfolder = subfolderOf(file);
    return worthABox(subfolder, all.get(subfolder)?.length ?? 0) ? subfolder : dir;
  });
}

/** Divides the files among folders: those that gather packages are opened first, and then the largest. */
function partition(files: string[], packages: readonly string[]): Map<string, string[]> {
  const groups = new Map([["", files]]);
  const pending = new Set([""]);
  const gathers = (dir: string): boolean => !packages.includes(dir) && packages.some((each) => isWithin(dir, each));
  const sizeOf = (dir: string): number => groups.get(dir)?.length ?? 0;
  while (pending.size > 0) {
    const [dir = ""] = descending([...pending], (each) => (gathers(each) ? files.length : 0) + sizeOf(each));
    pending.delete(dir);
    const parts = split(
      dir,
      groups.get(dir) ?? [],
      (part, size) => size >= SMALLEST_SHARE * files.length || packages.some((each) => isWithin(part, each)),
    );
    const fits = groups.size + parts.size <= MAX_FOLDERS || groups.size < 3;
    if (!fits || !(gathers(dir) || sizeOf(dir) > LARGEST_SHARE * files.length)) continue;
    groups.delete(dir);
    for (const [part, inside] of parts) {
      groups.set(part, inside);
      if (part !== dir) pending.add(part);
    }
  }
  return groups;
}

/** The imports of source files other than tests. */
function sourceImports({ imports, kinds }: View): [file: string, used: string[]][] {
  const rows = imports.filter(({ file }) => !kinds.isTestCode(file) && kinds.roleOf(file) === "source");
  return rows.map(({ file, targets, reexports }) => [file, [...targets, ...reexports]]);
}

/** An edge counts the files in one box that import from the other. */
function edgesOf(rows: [string, string[]][], nodeOf: (file: string) => DiagramNode | undefined): DiagramEdge[] {
  const uses = rows.flatMap(([file, used]) => {
    const from = nodeOf(file);
    return [...new Set(used.map(nodeOf))].flatMap((to) => (from && to && from !== to ? [{ from, to }] : []));
  });
  const pairs = Map.groupBy(uses, ({ from, to }) => `${from.label}\0${to.label}`);
  return [...pairs.values()].flatMap((same) =>
    same.slice(0, 1).map((use) => ({ ...use, label: count(same.length, "file"), weight: same.length })),
  );
}

/** The folders that import or are imported. */
export function folderDiagram(map: View): Graph {
  const rows = sourceImports(map);
  const groups = partition(
    [...new Set(rows.flat(2))].filter((file) => !map.kinds.isTestCode(file)).sort(),
    map.config.packages.map(({ file }) => dirOf(file)),
  );
  const nodeOf = new Map<string, DiagramNode>();
  for (const [dir, inside] of groups) {
    const node = { label: `${dir || "."}/` };
    for (const file of inside) nodeOf.set(file, node);
  }
  const edges = edgesOf(rows, (file) => nodeOf.get(file));
  const nodes = [...new Set(edges.flatMap(({ from, to }) => [from, to]))];
  return { nodes: nodes.sort((a, b) => compareText(a.label, b.label)), edges };
}

/** Only the heaviest imports of each box, and the heaviest into it. */
function mainEdges(edges: readonly DiagramEdge[]): DiagramEdge[] {
  const ranked = descending(edges, ({ weight }) => weight);
  const heaviest = (end: "from" | "to", amount: number): DiagramEdge[] =>
    [...Map.groupBy(ranked, (edge) => edge[end]).values()].flatMap((same) => same.slice(0, amount));
  const main = heaviest("from", MAIN_EDGES);
  return [...main, ...heaviest("to", 1).filter((edge) => !main.some(({ to }) => to === edge.to))];
}

/** The folders and their main imports. */
export function mainImports(map: View): Diagram {
  const { nodes, edges } = folderDiagram(map);
  const caption = "Folders, with arrows to those that each imports most.";
  return { caption, nodes, edges: mainEdges(edges), downwards: true };
}

/** Every package, and what it imports or declares that it needs. Undefined for a project of one or two. */
export function packageDiagram(map: View): Diagram | undefined {
  const packages = packagesBySize(map);
  const byDir = new Map<string, DiagramNode>();
  for (const { file } of packages.toReversed()) byDir.set(dirOf(file), { label: `${dirOf(file) || "."}/`, file });
  if (byDir.size < 3) return undefined;
  const nodeOf = memoized((file: string) => byDir.get(ancestorsOf(file).find((dir) => byDir.has(dir)) ?? "/"));
  const manifests = new Map(packages.map(({ name, file }) => [name, file]));
  const declared = packages.map(({ file, dependencies, devDependencies, peerDependencies }): [string, string[]] => [
    file,
    Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies }).flatMap(
      (name) => manifests.get(name) ?? [],
    ),
  ]);
  const all = edgesOf([...sourceImports(map), ...declared], nodeOf);
  const edges = all.length > 2 * byDir.size ? mainEdges(all) : all;
  // A root that only gathers the others is no package of its own.
  const isUsed = (node: DiagramNode): boolean => edges.some(({ from, to }) => node === from || node === to);
  const nodes = [...byDir].flatMap(([dir, node]) => (dir !== "" || isUsed(node) ? node : []));
  const caption = `Packages, with arrows to those that each uses${edges.length < all.length ? " most" : ""}.`;
  return { caption, nodes: nodes.sort((a, b) => compareText(a.label, b.label)), edges, downwards: true };
}
