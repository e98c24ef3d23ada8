// What the sections of exported names share: rows of `file: name:line, name:line`, ranked by their files' importers.
import { dirOf } from "../base/files/paths.ts";
import type { ProjectMap, Site } from "../model/project-map.ts";
import { folding } from "./budget/fold.ts";
import { descending, importerCounts } from "./budget/rank.ts";
import { shortener } from "./budget/shorten.ts";
import { changeRows, without } from "./compare.ts";
import type { Section } from "./section.ts";
import { place, type Row } from "./table.ts";

type Declared = Site & { name: string; kind?: string };

interface Declarations extends Pick<Section, "title" | "legend" | "noun" | "share" | "onRequest"> {
  name: "types" | "components" | "symbols";
  label(item: Declared): string;
  diffOrder: number;
  /** The items that `diff` lists (default: all). */
  inDiff?(map: ProjectMap): Declared[];
}

const COLUMNS = [
  { title: "File", width: 50 },
  { title: "Exports", before: ": " },
];
const NAMES_IN_A_ROW = 10;
const DIGEST_LEGEND = "Counts by folder, then the most imported, as `Name:line`.";

/** The items that share a row: those of one file, which gets several rows if it has many. */
function groupsByFile(items: readonly Declared[]): Declared[][] {
  const groups: Declared[][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last?.[0]?.file === item.file && last.length < NAMES_IN_A_ROW) last.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** A section that lists exported names by file. */
export function declarations({ label, diffOrder, inDiff, ...basics }: Declarations): Section {
  const part = basics.name;
  const listed = inDiff ?? ((map: ProjectMap): Declared[] => map[part]);
  const keyOf = ({ kind, name, file }: Declared): string => `${kind} ${name}\0${file}`;
  const section: Section = {
    ...basics,
    part,
    tables(map) {
      const rows = groupsByFile(map[part]).map((group): Row => {
        const file = group[0]?.file ?? "";
        const names = group.map((item) => ({ text: `${label(item)}:${item.line}`, file, line: item.line }));
        return { cells: [place({ file }), names], path: dirOf(file) };
      });
      return [{ columns: COLUMNS, rows }];
    },
    html: { legend: "" },
    rowSizes: (map) => groupsByFile(map[part]).map(({ length }) => length),
    shorten(map) {
      const importers = importerCounts(map);
      const ranked = descending<Declared>(
        map[part],
        ({ file }) => importers.get(file) ?? (map.kinds.isTestCode(file) ? -1 : 0),
      );
      const fold = folding(ranked.map(({ file }) => file).sort(), { top: "./" });
      const digest = { legend: DIGEST_LEGEND, share: 0.2, rows: (length: number) => fold(length).rows };
      return shortener(section, { ...map, [part]: ranked }, digest);
    },
    diff: {
      order: diffOrder,
      subtract: (map, other) => ({ [part]: without(map[part], other[part], keyOf) }),
      rows: ({ added, removed }) => changeRows(listed(added), listed(removed), label),
    },
  };
  return section;
}
