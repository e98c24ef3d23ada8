// What a shortened map says about the parts it leaves out: how much, and which command shows them.

import { count } from "../../base/text.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { groupsByFile } from "../rows.ts";
import type { SectionName } from "../section-names.ts";
import type { Section } from "../sections.ts";

const COMMAND = "freshmap render --raw --sections";

const NOUNS: Partial<Record<SectionName, string>> = {
  routes: "route",
  pages: "page",
  models: "model",
  types: "type",
  components: "component",
  symbols: "symbol",
  env: "variable",
  ranking: "file",
  tree: "file",
  recent_files: "file",
};

/** How many things each of a section's rows stands for. */
function rowSizes(map: ProjectMap, name: SectionName, rows: readonly string[]): number[] {
  if (name === "tree") return [map.files.length];
  if (name === "types" || name === "components" || name === "symbols")
    return groupsByFile(map[name]).map(({ length }) => length);
  // A model with very many fields goes on in further rows, which start as its first does.
  const headOf = (row = ""): string => row.split("  ", 2).join();
  return rows.map((row, at) => (name === "models" && headOf(row) === headOf(rows[at + 1]) ? 0 : 1));
}

/** Returns the function that says what follows a section's first rows, such as "640 routes". */
export function remainder(map: ProjectMap, name: SectionName, rows: readonly string[]): (kept: number) => string {
  const sizes = rowSizes(map, name, rows);
  return (kept) =>
    count(
      sizes.slice(kept).reduce((sum, size) => sum + size, 0),
      NOUNS[name] ?? "row",
    );
}

/** The last row of a section that was shortened. */
export function noteRow(words: string, section: string): string {
  return `… ${words}: ${COMMAND} ${section}`;
}

/** The section that stands for those with no room at all, each given with its remainder. */
export function leftOutSection(absent: readonly [name: SectionName, amount: string][]): Section {
  const listed = absent.map(([name, amount]) => `${name} (${amount.replace(` ${name}`, "")})`);
  return { name: "left_out", title: "Left out", legend: "", rows: [listed.join(", "), `${COMMAND} NAME`] };
}
