// The cache's `links`. An edit inside a file needs few of the graph's rows and none of the routes, so they are decoded on demand.
import { memoized, once } from "../../base/memoized.ts";
import { countWhile } from "../../base/sorted.ts";
import type { Edges, ImportGraph, Links } from "../../model/links.ts";
import type { Input } from "../inputs.ts";
import type { Piece } from "./pieces.ts";

type Files = readonly { path: string }[];

/** A file's edges, with files as their positions in `files`. The rows are in that order too. */
type GraphRow = [file: number, targets: number[], reexports?: number[], missing?: Edges["missing"]];

/** The links that are results of an evaluation. Each is stored with these fields first, and `gaps` ends the long ones. */
const EVALUATED = ["conventions", "programs"];
const ROWS = { routes: [], pages: [], entry_points: [], models: [] };
const FIRST_FIELDS = { ...ROWS, served: undefined, gaps: [] };

function encodeGraph(graph: ImportGraph, files: Files): GraphRow[] {
  const positions = new Map<string, number>();
  for (const { path } of files) positions.set(path, positions.size);
  const positionOf = (path: string): number => positions.get(path) ?? -1;
  return Array.from(graph, ([file, { targets, reexports, missing }]) =>
    reexports.length + missing.length === 0
      ? [positionOf(file), targets.map(positionOf)]
      : [positionOf(file), targets.map(positionOf), reexports.map(positionOf), missing],
  );
}

function decodeGraph(stored: readonly GraphRow[], files: Files): ImportGraph {
  const pathAt = (at: number): string => (files[at] as Files[number]).path;
  const rowOf = memoized((path: string): GraphRow | undefined => {
    const row = stored[countWhile(stored, (each) => pathAt(each[0]) < path)];
    return row && pathAt(row[0]) === path ? row : undefined;
  });
  const edgesOf = memoized(
    (row: GraphRow): Edges => ({
      targets: row[1].map(pathAt),
      reexports: row[2]?.map(pathAt) ?? [],
      missing: row[3] ?? [],
    }),
  );
  const all = once(() => new Map(stored.map((row) => [pathAt(row[0]), edgesOf(row)])));
  return {
    size: stored.length,
    has: (path) => rowOf(path) !== undefined,
    get(path) {
      const row = rowOf(path);
      return row && edgesOf(row);
    },
    withMissing: () => stored.filter((row) => row[3]?.length).map((row) => [pathAt(row[0]), edgesOf(row)]),
    keys: () => all().keys(),
    values: () => all().values(),
    entries: () => all().entries(),
    forEach: (visit) => all().forEach(visit),
    [Symbol.iterator]: () => all().entries(),
  };
}

/** The members of `links`. `changed` are the inputs that differ from the last cache's. */
export function linkPieces(links: Links, files: Files, changed: ReadonlySet<Input> | undefined): Piece[] {
  return Object.entries(links).map(([name, value]): Piece => {
    const inputs = [`links.${name}`, ...(name === "graph" ? ["paths", "skipped"] : [])] as Input[];
    const stored = (): unknown =>
      name === "graph"
        ? encodeGraph(links.graph, files)
        : EVALUATED.includes(name)
          ? { ...FIRST_FIELDS, ...value }
          : value;
    const text = (): string => `"${name}":${JSON.stringify(stored())}`;
    return [() => !inputs.some((input) => changed?.has(input)), text];
  });
}

/** The result of an evaluation. */
function decodeEvaluated(bytes: Buffer): object {
  const cut = bytes.lastIndexOf(',"gaps":[');
  if (cut < 0) return JSON.parse(`${bytes}`);
  const result = {};
  const onDemand = (names: readonly string[], start: number, end: number): void => {
    // A copy, so as not to hold on to the whole file.
    const members = Buffer.from(bytes.subarray(start + 1, end));
    const decoded = once(() => JSON.parse(`{${members}}`));
    for (const name of names) Object.defineProperty(result, name, { enumerable: true, get: () => decoded()[name] });
  };
  const served = bytes.lastIndexOf(',"served":[', cut);
  onDemand(Object.keys(ROWS), 0, served < 0 ? cut : served);
  if (served >= 0) onDemand(["served"], served, cut);
  return Object.assign(result, JSON.parse(`{${bytes.toString("utf8", cut + 1)}`));
}

/** The links, from the bytes of their members. Earlier releases put no tabs between them, so those are one piece. */
export function decodeLinks(bytes: Buffer, files: Files): Links {
  const links: Record<string, unknown> = {};
  for (let start = 0; start < bytes.length; ) {
    const tab = bytes.indexOf(9, start);
    const piece = bytes.subarray(start, tab < 0 ? undefined : tab - 1);
    const name = EVALUATED.find((each) => piece.toString("latin1", 0, each.length + 3) === `"${each}":`);
    if (name) links[name] = decodeEvaluated(piece.subarray(name.length + 3));
    else Object.assign(links, JSON.parse(`{${piece}}`));
    start += piece.length + 2;
  }
  return { ...links, graph: decodeGraph(links.graph as GraphRow[], files) } as Links;
}
