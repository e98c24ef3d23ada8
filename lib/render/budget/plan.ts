// Shares a length out among the sections. One number, the scale, decides how much of each is shown.

import { count } from "../../base/text.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import type { SectionName } from "../section-names.ts";
import { type Section, sectionOf } from "../sections.ts";
import { leftOutSection, noteRow, remainder } from "./notes.ts";
import { rankedMap } from "./rank.ts";
import { lengthOf, shortener } from "./shorten.ts";

/** The characters that each section gets for every 100 of the scale. One that is complete takes no more. */
const SHARES: Readonly<Record<SectionName, number>> = {
  overview: 11,
  tree: 26,
  routes: 17,
  models: 9,
  ranking: 9,
  pages: 8,
  config: 7,
  components: 5,
  types: 4,
  symbols: 4,
  env: 4,
  gaps: 4,
  recent_files: 2,
};

/** In a project that serves routes and no pages, the routes are what a newcomer has come for. */
const API_SHARES: typeof SHARES = { ...SHARES, routes: 40, models: 12, tree: 20, ranking: 6 };

/** The overview has the first characters of the scale to itself. */
const HEAD_START = 600;
/** A heading and a note cost this much, so a section with less waits among those left out. */
const SMALLEST_SECTION = 200;

/** The sections at some scale. `recent` says whether Recent files, which is not among them, has earned a place. */
export interface Plan {
  sections: Section[];
  recent: boolean;
  complete: boolean;
}

/** Returns the function that plans the named sections at a scale. Only the number of recent files matters to it. */
export function planner(map: ProjectMap, names: readonly SectionName[]): (scale: number) => Plan {
  const ranked = rankedMap(map);
  const shares = map.routes.length > 0 && map.pages.length === 0 ? API_SHARES : SHARES;
  const parts = names
    .map((name) => ({ name, whole: sectionOf(map, name) }))
    .filter(({ whole }) => whole.rows.length > 0)
    .map((part) => ({
      ...part,
      length: lengthOf(part.whole.rows),
      amount: remainder(map, part.name, part.whole.rows)(0),
      shorten: shortener(ranked, part.name),
    }));
  return (scale) => {
    const plan: Plan = { sections: [], recent: false, complete: true };
    const absent: [SectionName, string][] = [];
    for (const { name, whole, length, amount, shorten } of parts) {
      const share = (shares[name] * Math.max(0, scale - HEAD_START)) / 100;
      const characters = name === "overview" ? Math.min(scale, HEAD_START) + share : share;
      let section: Section | undefined;
      if (name === "recent_files") plan.recent = characters >= SMALLEST_SECTION;
      else if (length <= characters) section = whole;
      else if (name === "overview") section = shorten(Math.max(characters, lengthOf(whole.rows.slice(0, 1))));
      else if (characters >= SMALLEST_SECTION) section = shorten(characters);
      if (name === "overview" && section && scale < HEAD_START) section = { ...section, legend: "" };
      if (section?.rows.length) plan.sections.push(section);
      else if (name !== "recent_files" || !plan.recent) absent.push([name, amount]);
      plan.complete &&= name === "recent_files" ? plan.recent : section === whole;
    }
    if (absent.length > 0) plan.sections.push(leftOutSection(absent));
    return plan;
  };
}

/** Recent files with its first rows, and a note of how many more there are. */
export function recentSection(map: ProjectMap, kept: number): Section {
  const whole = sectionOf(map, "recent_files");
  const more = whole.rows.length - kept;
  return {
    ...whole,
    rows: more > 0 ? [...whole.rows.slice(0, kept), noteRow(`${count(more, "file")} left out`, "recent")] : whole.rows,
  };
}
