// A map's routes, pages and entry points, by the files that they have to do with.
import type { CodeRef, Page, ProjectMap, Route } from "../../model/project-map.ts";
import type { Entrance, Row } from "./nodes.ts";

/** The lists of a map that hold entrances. */
export const LISTS = ["routes", "pages", "entry_points"] as const;

/** One of them. */
export type List = (typeof LISTS)[number];

/** What one file has to do with entrances. */
export interface FileRows {
  declared: Entrance[];
  /** The handlers and guards that it defines or names. */
  refs: { ref: CodeRef; entrance: Entrance }[];
}

function isSameList<Item>(a: readonly Item[] = [], b: readonly Item[] = []): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

/** The rows of one version of a map. */
export class RowTable {
  readonly routes: readonly Route[];
  readonly pages: readonly Page[];
  readonly byFile = new Map<string, FileRows>();
  readonly #byText = new Map<string, Entrance>();
  readonly #places = new Map<Row, { entrance: Entrance; list: List; position: number }>();

  /** A row that an `earlier` table has too is the same entrance in both. */
  constructor(map: Pick<ProjectMap, List>, earlier?: RowTable) {
    const known = earlier ? earlier.#byText : new Map<string, Entrance>();
    const [routes = [], pages = []] = LISTS.map((list) =>
      map[list].map((given, position) => {
        let text = list + JSON.stringify(given);
        while (this.#byText.has(text)) text += "'";
        const entrance = known.get(text) ?? { kind: "entrance", row: given };
        const { row } = entrance;
        this.#byText.set(text, entrance);
        this.#places.set(row, { entrance, list, position });
        this.#rowsOf(row.file).declared.push(entrance);
        for (const ref of [row.handled_by ?? [], row.guarded_by ?? []].flat())
          this.#rowsOf(ref.file).refs.push({ ref, entrance });
        return row;
      }),
    );
    this.routes = routes as Route[];
    this.pages = pages as Page[];
  }

  #rowsOf(path: string): FileRows {
    const rows = this.byFile.get(path) ?? { declared: [], refs: [] };
    this.byFile.set(path, rows);
    return rows;
  }

  /** The entrance of one of this table's rows, and where the map lists it. */
  placeOf(row: Row): { entrance: Entrance; list: List; position: number } | undefined {
    return this.#places.get(row);
  }

  hasSame(list: "routes" | "pages", other: RowTable): boolean {
    return isSameList<Row>(this[list], other[list]);
  }

  /** The files whose rows are not those of another table. */
  filesDiffering(other: RowTable): string[] {
    const referring = (rows: FileRows | undefined): Entrance[] | undefined =>
      rows?.refs.map(({ entrance }) => entrance);
    return [...new Set([...this.byFile.keys(), ...other.byFile.keys()])].filter((path) => {
      const [own, theirs] = [this.byFile.get(path), other.byFile.get(path)];
      return !isSameList(own?.declared, theirs?.declared) || !isSameList(referring(own), referring(theirs));
    });
  }
}
