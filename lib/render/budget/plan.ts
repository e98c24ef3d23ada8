// Shares a length out among the sections. One number, the scale, decides how much of each is shown.

import { count } from "../../base/text.ts";
import { lengthOf } from "../lists.ts";
import { type Content, type Rendered, renderSection, type Section, type View } from "../section.ts";
import { overview } from "../sections/overview.ts";
import { recentFiles } from "../sections/recent-files.ts";
import { noteRow, remainder, SHOW_COMMAND, shortener } from "./shorten.ts";

/** The overview has the first characters of the scale to itself. */
const HEAD_START = 600;
/** A heading and a note cost this much, so a section with less waits among those left out. */
const SMALLEST_SECTION = 200;

const RAISE_BUDGET = "raise --budget, or look one up with freshmap query";

/** The sections at some scale. `recent` says whether Recent files, which is not among them, has earned a place. */
export interface Plan {
  sections: Rendered[];
  recent: boolean;
  complete: boolean;
}

/** Returns the function that plans the sections at a scale. Each gets `share` characters for every 100 of it. */
export function planner(map: View, sections: readonly Section[]): (scale: number) => Plan {
  const isApi = map.routes.length > 0 && map.pages.length === 0;
  const parts = sections.flatMap((section) => {
    const whole = renderSection(map, section);
    if (whole.rows.length === 0) return [];
    const amount = remainder(section, map, whole.rows)(0).replace(` ${section.name}`, "");
    const shorten = section.shorten?.(map) ?? shortener(section, map);
    return { section, whole, length: lengthOf(whole.rows), amount, shorten };
  });
  return (scale) => {
    const plan: Plan = { sections: [], recent: false, complete: true };
    const absent: string[] = [];
    for (const { section, whole, length, amount, shorten } of parts) {
      const share = (((isApi && section.apiShare) || section.share) * Math.max(0, scale - HEAD_START)) / 100;
      const characters = section === overview ? Math.min(scale, HEAD_START) + share : share;
      let shown: Content | undefined;
      if (section === recentFiles) plan.recent = characters >= SMALLEST_SECTION;
      else if (length <= characters) shown = whole;
      else if (section === overview || characters >= SMALLEST_SECTION) shown = shorten(characters);
      if (section === overview && shown && scale < HEAD_START) shown = { ...shown, legend: "" };
      // The usual note would send the reader round in a circle.
      if (shown && shown !== whole && parts.length === 1)
        shown.rows = shown.rows.map((row) => row.replace(`${SHOW_COMMAND} ${section.name}`, RAISE_BUDGET));
      if (shown?.rows.length) plan.sections.push({ ...whole, ...shown });
      else if (section !== recentFiles || !plan.recent) absent.push(`${section.name} (${amount})`);
      plan.complete &&= section === recentFiles ? plan.recent : shown === whole;
    }
    const rows = [absent.join(", "), `${SHOW_COMMAND} NAME`];
    if (absent.length > 0) plan.sections.push({ name: "left_out", title: "Left out", legend: "", rows });
    return plan;
  };
}

/** Recent files with its first rows, and a note of how many more there are. */
export function recentSection(map: View, kept: number): Rendered {
  const whole = renderSection(map, recentFiles);
  const more = whole.rows.length - kept;
  return {
    ...whole,
    rows: more > 0 ? [...whole.rows.slice(0, kept), noteRow(`${count(more, "file")} left out`, "recent")] : whole.rows,
  };
}
