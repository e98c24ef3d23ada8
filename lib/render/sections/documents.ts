// Documents: each one's title and main headings.
import { dirOf } from "../../base/files/paths.ts";
import { count } from "../../base/text.ts";
import type { Document, ProjectMap } from "../../model/project-map.ts";
import { descending } from "../budget/rank.ts";
import { shortener } from "../budget/shorten.ts";
import { changeRows, without } from "../compare.ts";
import { clipped } from "../lists.ts";
import type { Section, View } from "../section.ts";
import { type Field, place, type Row } from "../table.ts";

const COLUMNS = [
  { title: "File", width: 30 },
  { title: "Title", width: 20 },
  { title: "Headings", before: ": ", between: " | " },
];
const HEADING_WIDTH = 60;

/** How many headings a row has where documents are most of a project, and where they stand beside code. */
const MANY_HEADINGS = 40;
const FEW_HEADINGS = 8;

/** A test's fixture, or a tool's instructions in a hidden folder. */
function isBackground(map: View, file: string): boolean {
  return map.kinds.isTestCode(file) || /(?:^|\/)\./.test(file);
}

/** `guide.md  A guide: Install:5 | Use:20`. It has as many levels of headings as fit. */
function documentRow({ file, title, headings }: Document, most: number): Row {
  const rest = headings.filter(({ name }, at) => at > 0 || name !== title);
  const levels = [1, 2, 3, 4, 5, 6].map((level) => rest.filter(({ depth }) => depth <= level));
  const fitting = levels.findLast(({ length }) => length > 0 && length <= most);
  const shown = fitting ?? levels.find(({ length }) => length > 0)?.slice(0, most) ?? [];
  const names: Field[] = shown.map(({ name, line }) => ({
    text: `${clipped(name, HEADING_WIDTH)}:${line}`,
    file,
    line,
  }));
  if (rest.length > shown.length) names.push({ text: `… ${count(rest.length - shown.length, "more heading")}` });
  return { cells: [place({ file }), clipped(title ?? "", HEADING_WIDTH), names], path: dirOf(file) };
}

function documentRows(map: View): Row[] {
  const most = 2 * map.documents.length >= map.files.length ? MANY_HEADINGS : FEW_HEADINGS;
  return map.documents.map((document) =>
    documentRow(isBackground(map, document.file) ? { ...document, headings: [] } : document, most),
  );
}

/** Those near the root come first, and then those that many others link to. */
function ranked(map: View): Document[] {
  const { documents } = map;
  const backlinks = Map.groupBy(
    documents.flatMap(({ links }) => links),
    (file) => file,
  );
  return descending(documents, ({ file }) =>
    isBackground(map, file) ? -100 : Math.log1p(backlinks.get(file)?.length ?? 0) - file.split("/").length,
  );
}

function headingsOf(map: ProjectMap): { file: string; name: string; line: number }[] {
  return map.documents.flatMap(({ file, headings }) => headings.map(({ name, line }) => ({ file, name, line })));
}

/** The section. */
export const documents: Section = {
  name: "documents",
  title: "Documents",
  legend: "Each document's title, then its main headings as `heading:line`.",
  part: "documents",
  tables: (map) => [{ columns: COLUMNS, rows: documentRows(map) }],
  html: { legend: "" },
  noun: "document",
  share: 4,
  shorten: (map) => shortener(documents, { ...map, documents: ranked(map) }),
  diff: {
    order: 95,
    title: "Headings",
    subtract(map, other) {
      const before = new Map(other.documents.map(({ file, headings }) => [file, headings]));
      const changed = map.documents.map((document) => ({
        ...document,
        headings: without(document.headings, before.get(document.file) ?? [], ({ name }) => name),
      }));
      return { documents: changed.filter(({ headings }) => headings.length > 0) };
    },
    rows: ({ added, removed }) => changeRows(headingsOf(added), headingsOf(removed), ({ name }) => name),
  },
};
