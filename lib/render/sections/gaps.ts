// Gaps: where the map may be incomplete.
import { compareText } from "../../base/text.ts";
import type { Gap } from "../../model/project-map.ts";
import { changeRows, identity, without } from "../compare.ts";
import { clipped, ROW_WIDTH } from "../lists.ts";
import type { Section, View } from "../section.ts";
import { type Field, place, type Row, type Table } from "../table.ts";

const GAPS_WORTH_GROUPING = 3;
const PLACES_NAMED = 5;
const PLACES_ON_THE_PAGE = 12;

/** `src/a.ts:3  syntax error`. A reason that many places share is given once, with the first of them. */
function rowsOf(gaps: readonly Gap[], { page }: View): Row[] {
  const single: [place: Field, reason: string][] = [];
  const grouped: Row[] = [];
  for (const [reason, same] of Map.groupBy(gaps, (gap) => clipped(gap.reason, ROW_WIDTH))) {
    const named = same.slice(0, page ? PLACES_ON_THE_PAGE : PLACES_NAMED).map(place);
    const isGroup = same.length >= GAPS_WORTH_GROUPING;
    const cause = isGroup ? `${reason} (${same.length} places)` : reason;
    if (isGroup || page) grouped.push({ cells: [cause, named.length < same.length ? [...named, "…"] : named] });
    else for (const gap of same) single.push([place(gap), reason]);
  }
  single.sort(([a, first], [b, second]) => compareText(a.text, b.text) || compareText(first, second));
  return [...single.map(([at, text]) => ({ cells: [at, { text, before: "  " }] })), ...grouped];
}

/** What is not read at all comes first: languages, then frameworks. */
function tables(map: View): Table[] {
  const rows = ["language", "framework", undefined].flatMap((kind) =>
    rowsOf(
      map.gaps.filter(({ unread }) => unread?.kind === kind),
      map,
    ),
  );
  return [
    {
      columns: [
        { title: "Cause", width: 55 },
        { title: "Places", before: ": " },
      ],
      rows,
    },
  ];
}

/** The section. */
export const gaps: Section = {
  name: "gaps",
  title: "Gaps",
  legend: "What could not be read, parsed or resolved. The map may be incomplete here.",
  part: "gaps",
  tables,
  share: 4,
  diff: {
    order: 60,
    subtract: (map, other) => ({ gaps: without(map.gaps, other.gaps, identity) }),
    rows: ({ added, removed }) => changeRows(added.gaps, removed.gaps, ({ reason }) => reason),
  },
};
