// The interface of a section of the map.

import type { ProjectMap } from "../model/project-map.ts";
import type { Diagram } from "./diagrams/diagram.ts";
import type { Linker } from "./html/links.ts";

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
  rows(map: ProjectMap): string[];
  /** What a note on omitted rows counts (default: "row"), and how many of those each row has (default: 1). */
  noun?: string;
  rowSizes?(map: ProjectMap, rows: readonly string[]): number[];
  /** Its weight when a budget is divided, and its weight in a project with routes and no pages if that differs. */
  share: number;
  apiShare?: number;
  /** By default, its first rows are kept. */
  shorten?(map: ProjectMap): Shortener;
  html?: {
    /** The number in the table of contents (default: the length of `part`). */
    count?(rows: readonly string[]): number;
    /** The width of each column but the last, in percent (default: two equal columns). */
    widths?: readonly number[];
    /** The cells of its rows, under the titles of groups. */
    groups?(map: ProjectMap): Map<string, string[][]>;
    /** Replaces the legend and the rows. */
    body?(map: ProjectMap, href: Linker): string;
  };
  /** Its picture, in the HTML page and as Mermaid. */
  diagram?: { caption: string; graph(map: ProjectMap): Diagram; mermaid(map: ProjectMap): string[] };
  diff?: {
    /** What a reviewer cares most about comes first. */
    order: number;
    title?: string;
    /** What the map has in this part and the other lacks. */
    subtract(map: ProjectMap, other: ProjectMap): Partial<ProjectMap>;
    rows(difference: Difference): string[];
  };
}

/** A section with all its rows. */
export function renderSection(map: ProjectMap, { name, title, legend = "", rows }: Section): Rendered {
  return { name, title, legend, rows: rows(map) };
}
