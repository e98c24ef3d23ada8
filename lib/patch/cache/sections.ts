// The cache's `sections`: the map by file, for other programs to read. freshmap itself never reads it back.

import { memoized } from "../../base/memoized.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { treeRows } from "../../render/tree.ts";
import type { Input } from "../inputs.ts";
import { configOf, partsReading, pathsOf, routesOf } from "../resolve-map.ts";
import { type Entry, mapOf, type Snapshot, shownEntries } from "../snapshot.ts";
import { MOST_CHANGES, type Piece } from "./pieces.ts";

/** How a snapshot differs from the last one: in which inputs, and in which files. */
export interface SectionChanges {
  inputs: ReadonlySet<Input>;
  paths: readonly string[];
}

const others = <Item>(rest: Item[]): Item[] | undefined => (rest.length > 0 ? rest : undefined);

/** The members of `sections`, for a snapshot made at the given time. */
export function sectionPieces(snapshot: Snapshot, generatedAt: string, changes: SectionChanges | undefined): Piece[] {
  const timeOf = memoized((time: number) => new Date(time).toISOString());
  const member = (name: string, value: unknown): string => `"${name}":${JSON.stringify(value)}`;
  const byFile = (name: string, fieldsOf: (entry: Entry) => object | undefined): string => {
    const rows: string[] = [];
    for (const entry of shownEntries(snapshot)) {
      const fields = fieldsOf(entry);
      const row = fields && { hash: entry.hash, ...fields, updated_at: timeOf(entry.updatedAt) };
      if (row) rows.push(`${JSON.stringify(entry.path)}:${JSON.stringify(row)}`);
    }
    return `"${name}":{"files":{${rows.join()}}}`;
  };
  const types = (): string =>
    byFile("types", ({ outline }) => outline.types && { items: outline.types.map(([name]) => name) });
  const routes = (): string => {
    const routesByFile = Map.groupBy(routesOf(snapshot), ({ file }) => file);
    return byFile("routes", ({ path }) => {
      const served = routesByFile.get(path);
      if (!served) return undefined;
      const [url, ...rest] = new Set(served.map((route) => route.url));
      return { methods: [...new Set(served.map(({ method }) => method))], url, other_urls: others(rest) };
    });
  };
  const components = (): string =>
    byFile("components", ({ outline }) => {
      if (!outline.components) return undefined;
      const [name, ...rest] = outline.components.map(([each]) => each);
      return { name, other_names: others(rest) };
    });

  // What cannot be read is not shown, though its entry stays the same.
  const known = changes && !changes.inputs.has("skipped") && changes.paths.length <= MOST_CHANGES ? changes : undefined;
  const isSame = (part: keyof ProjectMap) => (last: Buffer) =>
    known !== undefined &&
    !partsReading(known.inputs).includes(part) &&
    !known.paths.some((path) => last.includes(`${JSON.stringify(path)}:{"hash"`));
  return [
    [isSame("files"), () => `"tree":{${member("content", treeRows(pathsOf(snapshot.sources)).join("\n"))}`],
    [() => false, () => `${member("updated_at", generatedAt)}}`],
    [isSame("types"), types],
    [isSame("routes"), routes],
    [isSame("components"), components],
    [isSame("config"), () => member("config", configOf(snapshot))],
    [() => false, () => member("recent_files", mapOf(snapshot).recent_files)],
  ];
}
