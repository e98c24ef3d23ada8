// Shortens a section: a digest of the whole, then its most important rows, then a note of what was left out.
import { count } from "../../base/text.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { leading, lengthOf } from "../lists.ts";
import { type Section, type Shortener, sectionLines, type View } from "../section.ts";
import { folding } from "./fold.ts";

/** The command that shows more of a section. An agent will paste it, so it is fresh, bounded, and reads no input. */
export const SHOW_COMMAND = "freshmap map --incremental --raw --budget 4000 --sections";

/** A view of a whole section that is far shorter than its rows. */
export interface Digest {
  legend: string;
  /** The fraction of the section's length that it may take. */
  share: number;
  rows(characters: number): string[];
  /** It names the items, so that only their details are left out. */
  namesItems?: true;
}

/** A digest shorter than this says nothing that the overview and the tree do not. */
const SHORTEST_DIGEST = 100;

/** The last row of a section that was shortened. */
export function noteRow(words: string, section: string): string {
  return `… ${words}: ${SHOW_COMMAND} ${section}`;
}

/** Returns the function that says what follows a section's first rows, such as "640 routes". */
export function remainder(section: Section, map: ProjectMap, rows: readonly string[]): (kept: number) => string {
  const sizes = section.rowSizes?.(map, rows) ?? rows.map(() => 1);
  const sumAfter = (kept: number): number => sizes.slice(kept).reduce((sum, size) => sum + size, 0);
  return (kept) => count(sumAfter(kept), section.noun ?? "row");
}

/** Counts by URL prefix. */
export function byPrefix(items: readonly { url: string }[]): Digest {
  const fold = folding(items.map(({ url }) => [...url.split("/").filter(Boolean), "-"].join("/")).sort(), { top: "/" });
  return { legend: "Counts by URL prefix, then the main ones.", share: 0.6, rows: (length) => fold(length).rows };
}

/** The usual way to shorten a section. In `ranked`, its part is in order of importance. */
export function shortener(section: Section, ranked: View, digest?: Digest): Shortener {
  const all = sectionLines(section, ranked);
  const amountAfter = remainder(section, ranked, all);
  return (characters) => {
    const room = characters * (digest?.share ?? 0);
    const summary = digest && room >= SHORTEST_DIGEST ? digest.rows(room) : [];
    const kept = leading(all, characters - lengthOf(summary));
    const shown = summary.length > 0 ? digest : undefined;
    const amount = amountAfter(kept.length);
    const note = noteRow(shown?.namesItems ? `details of ${amount}` : `${amount} left out`, section.name);
    const rows = [...summary, ...kept];
    return { legend: shown?.legend ?? section.legend ?? "", rows: rows.length > 0 ? [...rows, note] : [] };
  };
}
