// Entry points: a row for each way into the code that is not a URL.
import { dirOf } from "../../base/files/paths.ts";
import type { EntryPoint } from "../../model/project-map.ts";
import { shortener } from "../budget/shorten.ts";
import { changeRows, identity, without } from "../compare.ts";
import { leading, packed } from "../lists.ts";
import type { Section } from "../section.ts";
import { linesOf, place, type Table } from "../table.ts";

const labelOf = ({ kind, name }: EntryPoint): string => `${kind} ${name}`;

function tableOf(entries: readonly EntryPoint[]): Table {
  return {
    columns: [{ title: "Kind", width: 12 }, { title: "Name", width: 36, before: " " }, { title: "Place" }],
    rows: entries.map((each) => ({
      cells: [each.kind, each.name, place(each)],
      path: `${each.kind} in ${dirOf(each.file) || "."}`,
    })),
  };
}

/** `procedure post.byId  server/post.ts:12` */
export function entryLine(entry: EntryPoint): string {
  return linesOf(tableOf([entry])).join();
}

/** The kinds take turns, so that a few jobs are not lost behind hundreds of procedures. */
function inTurns(all: readonly EntryPoint[]): EntryPoint[] {
  const kinds = [...Map.groupBy(all, ({ kind }) => kind).values()];
  const turns = kinds.flatMap((same) => same.map((entry, turn) => ({ entry, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ entry }) => entry);
}

/** The names of the first entry points, by kind. */
function nameRows(ranked: readonly EntryPoint[], characters: number): string[] {
  const names = ranked.map(({ name }) => `${name},`);
  const named = ranked.slice(0, leading(names, characters - 40).length);
  return [...Map.groupBy(named, ({ kind }) => kind)].flatMap(([kind, same]) =>
    packed(`${kind}: `, [...new Set(same.map(({ name }) => name))]),
  );
}

/** The section. */
export const entryPoints: Section = {
  name: "entry_points",
  title: "Entry points",
  legend: "Ways into the code other than a URL: kind, name, place.",
  part: "entry_points",
  tables: (map) => [tableOf(map.entry_points)],
  html: { legend: "Ways into the code other than a URL." },
  noun: "entry point",
  share: 8,
  shorten(map) {
    const ranked = inTurns(map.entry_points);
    const rows = (characters: number): string[] => nameRows(ranked, characters);
    const digest = { legend: "Names by kind.", share: 1, rows, namesItems: true } as const;
    return shortener(entryPoints, { ...map, entry_points: ranked }, digest);
  },
  diff: {
    order: 25,
    subtract: (map, other) => ({ entry_points: without(map.entry_points, other.entry_points, identity) }),
    rows: ({ added, removed }) => changeRows(added.entry_points, removed.entry_points, labelOf),
  },
};
