// What a change reaches, as lines of text.
import { count } from "../../base/text.ts";
import { capped, titled } from "../kind.ts";
import { totalOf } from "../limit.ts";
import type { Reaches } from "./impact.ts";

/** The lists of `reaches`. */
export const REACHED = ["routes", "pages", "entry_points", "tests"] as const;

/** One of them. */
export type ReachedList = (typeof REACHED)[number];

const ROWS_SHOWN = 20;

/** One list's rows, each as its bare name. */
export function bareRows(reaches: Reaches, list: ReachedList): string[] {
  if (list === "tests") return reaches.tests;
  if (list === "routes") return reaches.routes.map(({ method, url }) => `${method} ${url}`);
  return list === "pages"
    ? reaches.pages.map(({ url }) => url)
    : reaches.entry_points.map(({ kind, name }) => `${kind} ${name}`);
}

/** A titled list for each kind of thing that is reached. */
export function reachesLines(reaches: Reaches, lists: readonly ReachedList[] = REACHED): string[] {
  return lists.flatMap((list) => {
    const rows = bareRows(reaches, list).map((name, at) => {
      const row = list === "tests" ? undefined : reaches[list][at];
      if (!row) return name;
      return `${name}  ${row.file}${"line" in row ? `:${row.line}` : ""}${row.possible ? "  (possible)" : ""}`;
    });
    const total = totalOf(reaches, list);
    return titled(`Reaches ${count(total, list.slice(0, -1).replace("_", " "))}:`, capped(rows, total, ROWS_SHOWN));
  });
}
