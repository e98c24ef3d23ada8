// What a change reaches, as lines of text.
import { count } from "../../base/text.ts";
import { capped, titled } from "../kind.ts";
import { totalOf } from "../limit.ts";
import { shellLineOf } from "./commands.ts";
import type { Reaches } from "./impact.ts";

/** The lists of `reaches`. */
export const REACHED = ["routes", "pages", "entry_points", "tests"] as const;

/** One of them, or the commands. */
export type ReachedList = (typeof REACHED)[number] | "commands";

/** The flags of every command that works out an impact. */
export const IMPACT_FLAGS = {
  only: {
    type: "string",
    choices: [...REACHED, "commands"],
    help: "Of what a change reaches, give this list alone. With --raw, commands are lines for sh -e",
  },
  certain: { type: "boolean", help: "Of what a change reaches, leave out whatever is only possible" },
} as const;

/** Their values. */
export interface ImpactOptions {
  only?: ReachedList | undefined;
  certain?: boolean | undefined;
}

/** `reaches` with every list empty but one. `possible_tests` goes with `tests`. */
export function narrowed(reaches: Reaches, only: ReachedList | undefined): Reaches {
  if (!only) return reaches;
  const possible_tests = only === "tests" ? reaches.possible_tests : [];
  return { routes: [], pages: [], entry_points: [], tests: [], possible_tests, commands: [], [only]: reaches[only] };
}

const ROWS_SHOWN = 20;

/** One list's rows, each as its bare name. */
export function bareRows(reaches: Reaches, list: ReachedList): string[] {
  if (list === "tests") return reaches.tests;
  if (list === "commands") return reaches.commands.map(shellLineOf);
  if (list === "routes") return reaches.routes.map(({ method, url }) => `${method} ${url}`);
  return list === "pages"
    ? reaches.pages.map(({ url }) => url)
    : reaches.entry_points.map(({ kind, name }) => `${kind} ${name}`);
}

/** A titled list for each kind of thing that is reached, or else a line that says that nothing is. */
export function reachesLines(reaches: Reaches, caveats: readonly string[], only?: ReachedList): string[] {
  const possible = new Set(reaches.possible_tests);
  const lines = (only ? [only] : REACHED).flatMap((list) => {
    if (list === "commands") return titled("Run:", bareRows(reaches, list));
    const rows = bareRows(reaches, list).map((name, at) => {
      const row = list === "tests" ? undefined : reaches[list][at];
      if (!row) return possible.has(name) ? `${name}  (possible)` : name;
      return `${name}  ${row.file}${"line" in row ? `:${row.line}` : ""}${row.possible ? "  (possible)" : ""}`;
    });
    const total = totalOf(reaches, list);
    return titled(`Reaches ${count(total, list.slice(0, -1).replace("_", " "))}:`, capped(rows, total, ROWS_SHOWN));
  });
  const what = only?.replace("_", " ") ?? "route, page, entry point or test";
  return lines.length > 0 ? lines : [`${caveats.length > 0 ? "Not found to reach any" : "Reaches no"} ${what}.`];
}
