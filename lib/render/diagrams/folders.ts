// The packages or folders and the imports between them as a graph.

import { dirOf, isWithin } from "../../base/files/paths.ts";
import { compareText, count } from "../../base/text.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram.ts";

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

/** Tests are left out. An edge counts the files in one folder that import from the other. */
export function folderDiagram({ imports, config }: ProjectMap): Diagram {
  const rows = imports.filter(({ file }) => !isTestCode(file) && classify(file)?.kind.role === "source");
  const files = new Set(rows.flatMap(({ file, targets, reexports }) => [file, ...targets, ...reexports]));
  const groups = partition(
    [...files].filter((file) => !isTestCode(file)).sort(),
    config.packages.map(({ file }) => dirOf(file)),
  );
  const nodeOf = new Map<string, DiagramNode>();
  for (const [dir, inside] of groups) {
    const node = { label: `${dir || "."}/` };
    for (const file of inside) nodeOf.set(file, node);
  }
  const uses = rows.flatMap(({ file, targets, reexports }) => {
    const from = nodeOf.get(file);
    const used = new Set([...targets, ...reexports].flatMap((target) => nodeOf.get(target) ?? []));
    return [...used].flatMap((to) => (from && from !== to ? [{ from, to }] : []));
  });
  const pairs = Map.groupBy(uses, ({ from, to }) => `${from.label}\0${to.label}`);
  const edges = [...pairs.values()].flatMap((same) =>
    same.slice(0, 1).map((use) => ({ ...use, label: count(same.length, "file"), weight: same.length })),
  );
  const nodes = [...new Set(edges.flatMap(({ from, to }) => [from, to]))];
  return { nodes: nodes.sort((a, b) => compareText(a.label, b.label)), edges };
}

/** The same, with only the heaviest imports of each folder, and the heaviest into it. */
export function mainImports(map: ProjectMap): Diagram {
  const { nodes, edges } = folderDiagram(map);
  const heaviest = (end: "from" | "to", amount: number): DiagramEdge[] =>
    [
      ...Map.groupBy(
        descending(edges, ({ weight }) => weight),
        (edge) => edge[end],
      ).values(),
    ].flatMap((same) => same.slice(0, amount));
  const main = heaviest("from", MAIN_EDGES);
  const others = heaviest("to", 1).filter((edge) => !main.some(({ to }) => to === edge.to));
  return { nodes, edges: [...main, ...others], downwards: true };
}
