// Routes, pages and entry points as nodes of the graph, and the code that each of them runs.
import { dirOf, isWithin } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import type { CodeRef, EntryPoint, Page, ProjectMap, Route } from "../../model/project-map.ts";
import { type Anchor, anchorAt, anchorOf, partsOfAnchor, type Range } from "../symbols/handlers.ts";
import type { Declared, FileTable } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import type { Edge, Junction, Node } from "./walk.ts";

/** A row of the map. */
export type Row = Route | Page | EntryPoint;

/** A way into the code. Its edges lead to the tests that take it. */
export interface Entrance extends Junction {
  row: Row;
}

/** Whether a node is one. */
export function isEntrance(node: Node): node is Entrance {
  return typeof node === "object" && "row" in node;
}

/** Some lines that run for entrances: a function with no name, or the call that registers them. */
export interface Lines extends Range {
  entrances: Entrance[];
  isRegistration: boolean;
  /** The symbols that are declared there. */
  symbols: readonly Declared[];
}

/** What one file has to do with entrances. */
interface Anchors {
  /** The handlers and guards that it defines or names, with their parts. */
  symbols: Map<Declared, Entrance[]>;
  /** The handlers and guards themselves. */
  registered: Set<Declared>;
  byLine: Lines[][];
}

/** Adds to the list that a map holds under a key. */
function append<Key, Item>(map: Map<Key, Item[]>, key: Key, items: readonly Item[]): void {
  const list = map.get(key) ?? [];
  for (const item of items) list.push(item);
  map.set(key, list);
}

/** The entrances of a map. A file's are worked out when the walk first comes to it. */
export class Entrances {
  readonly #uses: Uses;
  readonly #pages: readonly Page[];
  readonly #declared: ReadonlyMap<string, Row[]>;
  /** The handlers and guards, by the file that defines or names them. */
  readonly #refs = new Map<string, { ref: CodeRef; row: Row }[]>();
  readonly #handlers: ReadonlySet<string>;
  readonly of: (row: Row) => Entrance;

  constructor(uses: Uses, map: ProjectMap, edgesOf: (row: Row) => Edge[]) {
    const rows = [...map.routes, ...map.pages, ...map.entry_points];
    this.#uses = uses;
    this.#pages = map.pages;
    this.#declared = Map.groupBy(rows, ({ file }) => file);
    for (const row of rows)
      for (const ref of [row.handled_by ?? [], row.guarded_by ?? []].flat())
        append(this.#refs, ref.file, [{ ref, row }]);
    this.#handlers = new Set(rows.map(({ handled_by }) => `${handled_by?.file}:${handled_by?.line}`));
    this.of = memoized((row: Row) => ({ row, edges: () => edgesOf(row) }));
  }

  /** Whether a route or an entry point has a symbol as its handler. */
  isHandler({ file, definition }: Declared): boolean {
    return this.#handlers.has(`${file.path}:${definition.line}`);
  }

  readonly anchorsIn = memoized((path: string): Anchors => {
    const anchors: Anchors = { symbols: new Map(), registered: new Set(), byLine: [] };
    const add = (anchor: Anchor, rows: readonly Row[], isRegistration: boolean): void => {
      const entrances = rows.map(this.of);
      for (const symbol of partsOfAnchor(anchor)) append(anchors.symbols, symbol, entrances);
      for (const symbol of isRegistration ? [] : anchor.symbols) anchors.registered.add(symbol);
      for (const range of anchor.ranges) {
        const lines = { ...range, entrances, isRegistration, symbols: anchor.symbols };
        for (let line = range.from; line <= range.to; line++)
          if (!anchors.byLine[line]?.push(lines)) anchors.byLine[line] = [lines];
      }
    };
    for (const same of Map.groupBy(this.#refs.get(path) ?? [], ({ ref }) => `${ref.line} ${ref.name}`).values())
      if (same[0])
        add(
          anchorOf(this.#uses, same[0].ref),
          same.map(({ row }) => row),
          false,
        );
    const declared = (this.#declared.get(path) ?? []).filter((row) => "line" in row);
    for (const [line, rows] of Map.groupBy(declared, ({ line }) => line))
      add(anchorAt(this.#uses, path, line), rows, true);
    return anchors;
  });

  /** Whether a file is a client's table of routes. To show a page there is no use of it by the other pages. */
  readonly isPageTable = memoized(({ path, head }: FileTable): boolean => {
    const isPage = (file: string): boolean => this.#declared.get(file)?.some((row) => !("line" in row)) === true;
    const isRouting =
      /rout[^/]*(?:\/[^/]*)?$/i.test(path) || head.imports?.some(({ name }) => /^(?:create\w*)?Route/.test(name));
    return (
      isRouting === true && !isPage(path) && this.#uses.resolver.imports.graph.get(path)?.targets.some(isPage) === true
    );
  });

  /** The entrances that a file declares, or whose handler or guard it defines. */
  in(path: string): Entrance[] {
    const handled = this.#refs.get(path)?.flatMap(({ ref, row }) => (ref.defined ? row : [])) ?? [];
    return [...(this.#declared.get(path) ?? []), ...handled].map(this.of);
  }

  /** The entrances that any code of a file runs for: a page is its whole file, unless that only names another's component. */
  ofWholeFile(path: string, isLayout: boolean): Entrance[] {
    const hasSymbols = this.#uses.resolver.file(path) !== undefined;
    const own = this.#declared
      .get(path)
      ?.filter((row) => !hasSymbols || (!("line" in row) && (row.handled_by?.file ?? path) === path));
    const wrapped = isLayout ? this.#pages.filter(({ file }) => isWithin(dirOf(path), file)) : [];
    return [...(own ?? []), ...wrapped].map(this.of);
  }
}
