// Gaps: where the map may be incomplete.
import type { Gap, ProjectMap } from "../../model/project-map.ts";
import { changeRows, identity, without } from "../compare.ts";
import { clipped, ROW_WIDTH } from "../lists.ts";
import type { Section } from "../section.ts";

const GAPS_WORTH_GROUPING = 3;
const PLACES_NAMED = 5;

/** `src/a.ts:3  syntax error`. A reason that many places share is given once, with the first of them. */
function rowsOf(gaps: readonly Gap[]): string[] {
  const single: string[] = [];
  const grouped: string[] = [];
  for (const [reason, same] of Map.groupBy(gaps, (gap) => clipped(gap.reason, ROW_WIDTH))) {
    const places = same.map(({ file, line }) => (line === null ? file : `${file}:${line}`));
    if (same.length < GAPS_WORTH_GROUPING) single.push(...places.map((place) => `${place}  ${reason}`));
    else {
      const more = places.length > PLACES_NAMED ? ", …" : "";
      grouped.push(`${reason} (${same.length} places): ${places.slice(0, PLACES_NAMED).join(", ")}${more}`);
    }
  }
  return [...single.sort(), ...grouped];
}

/** What is not read at all comes first: languages, then frameworks. */
function gapRows({ gaps }: ProjectMap): string[] {
  return ["language", "framework", undefined].flatMap((kind) =>
    rowsOf(gaps.filter(({ unread }) => unread?.kind === kind)),
  );
}

/** The section. */
export const gaps: Section = {
  name: "gaps",
  title: "Gaps",
  legend: "What could not be read, parsed or resolved. The map may be incomplete here.",
  part: "gaps",
  rows: gapRows,
  share: 4,
  diff: {
    order: 60,
    subtract: (map, other) => ({ gaps: without(map.gaps, other.gaps, identity) }),
    rows: ({ added, removed }) => changeRows(added.gaps, removed.gaps, ({ reason }) => reason),
  },
};
