// The routes, pages and entry points that run some of the code that a change has reached.
import { dirOf, isCovered } from "../../base/files/paths.ts";
import type { CodeRef, EntryPoint, Handled, Page, ProjectMap, Route } from "../../model/project-map.ts";
import { LAYOUT } from "../reach.ts";
import { type Anchor, anchorAt, anchorOf, partsOfAnchor, type Range } from "../symbols/handlers.ts";
import type { Dependants } from "./dependants.ts";
import type { Start } from "./start.ts";
import { type Code, type Edge, idOf, pathOf, type Step } from "./walk.ts";

/** A row of the map, with the id of the code by which a change reaches it. */
export type Reached<Row> = Omit<Row, keyof Handled> & { via: string; possible?: true };

/** The ways into the code that a change reaches, nearest first. */
export interface Entrances {
  routes: Reached<Route>[];
  pages: Reached<Page>[];
  entry_points: Reached<EntryPoint>[];
}

type Row = Handled & { file: string; line?: number };

/** The code by which an anchor is reached, and how far that is from the change. */
type Hit = [via: Code, depth: number];

/** Returns the function that says how a row is reached by one walk, if it is. */
function hitFinder(
  dependants: Dependants,
  reached: ReadonlyMap<Code, Step>,
  passes: (edge: Edge) => boolean,
  start: Start,
): (row: Row) => Hit | undefined {
  const { uses } = dependants;
  const { wholeFiles, lines, callbacks } = start;
  const sites = Map.groupBy(
    [...reached].flatMap(([code, { depth }]) =>
      dependants
        .of(code)
        .flatMap((edge) =>
          edge.site && passes({ ...edge, onlyRegisters: false }) ? { site: edge.site, code, depth } : [],
        ),
    ),
    ({ site }) => site.file.path,
  );
  const touched = new Map([...reached.keys()].reverse().map((code) => [pathOf(code), code]));
  const isTouched = (path: string): boolean => touched.has(path) || sites.has(path);
  const isEdited = ({ file, from, to }: Range): boolean =>
    callbacks.some(([path, line]) => path === file.path && line === from) ||
    lines.some(([path, line]) => path === file.path && from <= line && line <= to);
  const hitsOn = (anchor: Anchor): Hit[] => [
    ...partsOfAnchor(anchor).flatMap((symbol): Hit[] => {
      const step = reached.get(symbol);
      return step ? [[symbol, step.depth]] : [];
    }),
    ...anchor.ranges.filter(isEdited).map(({ file }): Hit => [file.path, 0]),
    ...anchor.ranges.flatMap(({ file, from, to }) =>
      (sites.get(file.path) ?? [])
        .filter(({ site: { reference } }) => from <= reference.line && reference.line <= to)
        .map(({ code, depth }): Hit => [code, depth + 1]),
    ),
  ];
  const known = new Map<string, Hit[]>();
  const hitsBy = (ref: CodeRef): Hit[] => {
    if (wholeFiles.has(ref.file) && ref.defined) return [[ref.file, 0]];
    if (!isTouched(ref.file)) return [];
    const key = `${ref.file}:${ref.line} ${ref.name}`;
    const hits = known.get(key) ?? hitsOn(anchorOf(uses, ref));
    known.set(key, hits);
    return hits;
  };
  const wrapped = [...touched].filter(([path]) => LAYOUT.test(path));

  return ({ file, line, handled_by, guarded_by = [] }) => {
    if (wholeFiles.has(file) || lines.some(([path, at]) => path === file && at === line)) return [file, 0];
    const hits = [...(handled_by ? [handled_by] : []), ...guarded_by].flatMap(hitsBy);
    const inFile = touched.get(file);
    // A page is its whole file, unless that file only names a component from another.
    const isWholeFile = line === undefined && (handled_by?.file ?? file) === file;
    if (inFile && (isWholeFile || !uses.resolver.file(file))) hits.push([inFile, reached.get(inFile)?.depth ?? 0]);
    else if (line !== undefined && isTouched(file)) hits.push(...hitsOn(anchorAt(uses, file, line)));
    for (const [layout, code] of line === undefined ? wrapped : [])
      if (isCovered(new Set([dirOf(layout)]), file)) hits.push([code, (reached.get(code)?.depth ?? 0) + 1]);
    return hits.sort((a, b) => a[1] - b[1])[0];
  };
}

/** One walk, and the edges that it took. */
export type Walked = [reached: ReadonlyMap<Code, Step>, passes: (edge: Edge) => boolean];

/** What two walks reach: one over the uses that are certain, and one over all. */
export function entrancesOf(
  map: ProjectMap,
  dependants: Dependants,
  [certain, all]: [certain: Walked, all: Walked],
  start: Start,
): Entrances {
  const surely = hitFinder(dependants, ...certain, start);
  const possibly = hitFinder(dependants, ...all, start);
  const among = <Each extends Row>(rows: readonly Each[]): Reached<Each>[] =>
    rows
      .flatMap((row) => {
        const maybe = possibly(row);
        const sure = maybe && surely(row);
        const [via, depth] = sure ?? maybe ?? [];
        const { handled_by: _handler, guarded_by: _guards, ...rest } = row;
        return via === undefined
          ? []
          : { row: { ...rest, via: idOf(via), ...(!sure && { possible: true as const }) }, depth };
      })
      .sort((a, b) => Number("possible" in a.row) - Number("possible" in b.row) || (a.depth ?? 0) - (b.depth ?? 0))
      .map(({ row }) => row);
  return { routes: among(map.routes), pages: among(map.pages), entry_points: among(map.entry_points) };
}
