// The code that each route, page and entry point runs.
import { dirOf, isWithin } from "../../base/files/paths.ts";
import { append } from "../../base/lists.ts";
import { type Anchor, anchorAt, anchorOf, partsOfAnchor, type Range } from "../symbols/handlers.ts";
import type { Declared, FileTable } from "../symbols/table.ts";
import { tracked } from "../symbols/tracked.ts";
import type { Uses } from "../symbols/uses.ts";
import type { Entrance } from "./nodes.ts";
import type { View } from "./view.ts";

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
  byLine: Map<number, Lines[]>;
}

const noAnchors = (): Anchors => ({ symbols: new Map(), registered: new Set(), byLine: new Map() });
const NO_ANCHORS = noAnchors();

/** The entrances of a map. A file's are worked out when the walk first comes to it. */
export class Entrances {
  readonly #uses: Uses;
  readonly #view: View;

  constructor(uses: Uses, view: View) {
    this.#uses = uses;
    this.#view = view;
  }

  #declaredIn(path: string): readonly Entrance[] {
    return this.#view.rowsAt(path)?.declared ?? [];
  }

  readonly #handlerLines = tracked((path: string) => {
    const refs = this.#view.rowsAt(path)?.refs;
    return refs && new Set(refs.flatMap(({ ref, entrance }) => (ref === entrance.row.handled_by ? ref.line : [])));
  });

  /** Whether a route or an entry point has a symbol as its handler. */
  isHandler({ file, definition }: Declared): boolean {
    return this.#handlerLines(file.path)?.has(definition.line) === true;
  }

  readonly anchorsIn = tracked((path: string): Anchors => {
    const rows = this.#view.rowsAt(path);
    if (!rows) return NO_ANCHORS;
    const anchors = noAnchors();
    const add = (anchor: Anchor, entrances: Entrance[], isRegistration: boolean): void => {
      for (const symbol of partsOfAnchor(anchor)) for (const each of entrances) append(anchors.symbols, symbol, each);
      for (const symbol of isRegistration ? [] : anchor.symbols) anchors.registered.add(symbol);
      for (const range of anchor.ranges) {
        const lines = { ...range, entrances, isRegistration, symbols: anchor.symbols };
        for (let line = range.from; line <= range.to; line++) append(anchors.byLine, line, lines);
      }
    };
    for (const same of Map.groupBy(rows.refs, ({ ref }) => `${ref.line} ${ref.name}`).values()) {
      const entrances = same.map(({ entrance }) => entrance);
      if (same[0]) add(anchorOf(this.#uses, same[0].ref), entrances, false);
    }
    for (const [line, entrances] of Map.groupBy(rows.declared, ({ row }) => ("line" in row ? row.line : undefined)))
      if (line !== undefined) add(anchorAt(this.#uses, path, line), entrances, true);
    return anchors;
  });

  /** Whether a file is a client's table of routes. To show a page there is no use of it by the other pages. */
  readonly isPageTable = tracked(({ path, head }: FileTable): boolean => {
    const isPage = (file: string): boolean => this.#declaredIn(file).some(({ row }) => !("line" in row));
    const isRouting =
      /rout[^/]*(?:\/[^/]*)?$/i.test(path) || head.imports?.some(({ name }) => /^(?:create\w*)?Route/.test(name));
    return isRouting === true && !isPage(path) && this.#view.imports.edgesOf(path)?.targets.some(isPage) === true;
  });

  /** The entrances that a file declares, or whose handler or guard it defines. */
  in(path: string): Entrance[] {
    const handled = this.#view.rowsAt(path)?.refs.flatMap(({ ref, entrance }) => (ref.defined ? entrance : [])) ?? [];
    return [...this.#declaredIn(path), ...handled];
  }

  /** The entrances that any code of a file runs for: a page is its whole file, unless that only names another's component. */
  ofWholeFile(path: string, isLayout: boolean): Entrance[] {
    const own = this.#declaredIn(path).filter(
      ({ row }) => !this.#uses.resolver.file(path) || (!("line" in row) && (row.handled_by?.file ?? path) === path),
    );
    const dir = dirOf(path);
    const wrapped = isLayout ? this.#view.pages().filter(({ file }) => isWithin(dir, file)) : [];
    return [...own, ...wrapped.flatMap((page) => this.#view.rows.placeOf(page)?.entrance ?? [])];
  }
}
