// The interface of a section of the map.

import type { Languages } from "../model/languages.ts";
import type { ProjectMap, Route } from "../model/project-map.ts";
import type { Diagram } from "./diagrams/diagram.ts";
import type { Linker } from "./html/links.ts";
import { linesOf, type Table } from "./table.ts";

/** What rendering is told of the languages. */
export type FileKinds = Pick<Languages, "isTestCode" | "roleOf" | "libraries">;

/** A map, with what its sections need besides. `page` is present if they are for the HTML page, which has more room. */
export type View = ProjectMap & { kinds: FileKinds; page?: { accessOf?: ((route: Route) => string) | undefined } };

/** A section's content. `legend` is our own Markdown; `rows` are the project's text. */
export interface Content {
  legend: string;
  rows: string[];
}

/** A section, ready for a template. */
export type Rendered = Content & { name: string; title: string };

/** A section in about so many characters of rows. It has no rows if nothing fits. */
export type Shortener = (characters: number) => Content;

/** What a map gained and lost. */
export type Difference = Record<"added" | "removed", ProjectMap>;

/** A section of the map. */
export interface Section {
  /** For --sections and templates. */
  name: string;
  title: string;
  legend?: string;
  /** The part of the map that it shows. */
  part?: keyof ProjectMap;
  /** Shown only when --sections names it. */
  onRequest?: true;
  /** Every row names its file, so that a line found by grep can be acted on. */
  tables(map: View): Table[];
  /** Its lines in Markdown, if they are not those of its tables. */
  lines?(map: View): string[];
  /** The same lines in groups, each of which an update renders again only if what it read has changed. */
  lineGroups?: readonly ((map: View) => string[])[];
  /** What a note on omitted rows counts (default: "row"), and how many of those each row has (default: 1). */
  noun?: string;
  rowSizes?(map: ProjectMap, rows: readonly string[]): number[];
  /** Its weight when a budget is divided, and its weight in a project with routes and no pages if that differs. */
  share: number;
  apiShare?: number;
  /** By default, its first rows are kept. */
  shorten?(map: View): Shortener;
  html?: {
    /** Replaces the legend, where the columns' headings say it all. */
    legend?: string;
    /** The table of contents counts its rows, and not the items of `part`. */
    countsRows?: true;
    /** Replaces the tables. */
    body?(map: ProjectMap, href: Linker): string;
  };
  /** Its picture, in the HTML page and as Mermaid. */
  diagram?: { graph(map: View): Diagram | undefined; mermaid(map: View): string[] };
  diff?: {
    /** What a reviewer cares most about comes first. */
    order: number;
    title?: string;
    /** What the map has in this part and the other lacks. */
    subtract(map: ProjectMap, other: ProjectMap): Partial<ProjectMap>;
    rows(difference: Difference): string[];
  };
}

/** A section's rows as lines. */
export function sectionLines(section: Section, map: View): string[] {
  return section.lines?.(map) ?? linesOf(...section.tables(map));
}

/** A section with all its rows. */
export function renderSection(map: View, section: Section): Rendered {
  const { name, title, legend = "" } = section;
  return { name, title, legend, rows: sectionLines(section, map) };
}
