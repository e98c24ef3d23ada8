// Environment: variables, and where they are read.

import { count } from "../../base/text.ts";
import type { EnvVariable, ProjectMap } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import { shortener } from "../budget/shorten.ts";
import { changeRows, without } from "../compare.ts";
import { leading, packed } from "../lists.ts";
import type { Section, View } from "../section.ts";
import { type Field, place, type Row } from "../table.ts";

const COLUMNS = [{ title: "Variable", width: 30 }, { title: "Default", width: 14, before: " " }, { title: "Read in" }];
const READERS_SHOWN = 3;

/** `PORT (default)  src/main.ts:4` */
function envRow(map: View, { name, has_default, files, reads }: EnvVariable): Row {
  const note = !has_default ? "" : reads.every((read) => read.has_default) ? "(default)" : "(default in some reads)";
  const places: Field[] = files
    .toSorted((a, b) => Number(map.kinds.isTestCode(a)) - Number(map.kinds.isTestCode(b)))
    .slice(0, READERS_SHOWN)
    .map((file) => place({ file, line: reads.find((read) => read.file === file)?.line }));
  const more = files.length - READERS_SHOWN;
  if (more > 0) places.push({ text: `and ${count(more, "more file")}`, before: " " });
  return { cells: [name, note, places], path: name.replace(/(?<=[^_])_.*/, "_…") };
}

const firstReads = (map: ProjectMap) =>
  map.env.map(({ name, has_default, reads }) => ({ name, file: "", ...reads[0], has_default }));
const details = ({ has_default }: { has_default: boolean }): string[] => (has_default ? ["has a default"] : []);

/** The section. */
export const env: Section = {
  name: "env",
  title: "Environment",
  legend: "Variables, and where they are read.",
  part: "env",
  tables: (map) => [{ columns: COLUMNS, rows: map.env.map((each) => envRow(map, each)) }],
  noun: "variable",
  share: 4,
  shorten(map) {
    const ranked = descending(map.env, ({ files }) => files.filter((file) => !map.kinds.isTestCode(file)).length);
    const names = ranked.map(({ name }) => name);
    const rows = (characters: number): string[] => packed("", leading(names, characters));
    const legend = "The most read first.";
    return shortener(env, { ...map, env: ranked }, { legend, share: 0.9, rows, namesItems: true });
  },
  html: { legend: "" },
  diff: {
    order: 40,
    subtract: (map, other) => ({ env: without(map.env, other.env, (each) => `${each.name} ${each.has_default}`) }),
    rows: ({ added, removed }) => changeRows(firstReads(added), firstReads(removed), ({ name }) => name, details),
  },
};
