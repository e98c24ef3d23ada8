// `query outline`: a file's symbols in order, or the top level of each file in a folder.
import { languageOf } from "../../languages/list.ts";
import { clipped } from "../../render/lists.ts";
import { capped, defineKind, projectOf, titled } from "../kind.ts";
import type { OutlineRow } from "../symbols/outline.ts";

const ROWS_SHOWN = 200;
const SIGNATURE_WIDTH = 110;

function outlineLines(rows: readonly OutlineRow[]): string[] {
  // Plain fields are most of a class or an interface, so they share one line.
  const isPlain = (row: OutlineRow | undefined): boolean => row?.kind === "field" && row.line === row.end_line;
  return rows.flatMap((row, at) => {
    const { line, end_line, depth, signature, exported, name, file } = row;
    const indent = "  ".repeat(depth + 1);
    if (isPlain(row)) {
      if (isPlain(rows[at - 1]) && rows[at - 1]?.depth === depth) return [];
      const end = rows.findIndex((each, index) => index > at && !(isPlain(each) && each.depth === depth));
      const names = rows.slice(at, end < 0 ? undefined : end).map((each) => each.name);
      return `${indent}${line} ${names.slice(0, 24).join(", ")}${names.length > 24 ? ", …" : ""}`;
    }
    // The other languages show in a signature or a name what is exported.
    const mark = exported && depth === 0 && languageOf(file)?.id === "javascript" ? "export " : "";
    return `${indent}${line}${end_line > line ? `-${end_line}` : ""} ${mark}${clipped(signature || name, SIGNATURE_WIDTH)}`;
  });
}

/** The descriptor. */
export const outline = defineKind({
  name: "outline",
  isNarrow: true,
  usage: "FILE",
  help: "the symbols of a file or folder, with their lines and signatures",
  // Only the files asked about bear on it.
  topics: [],
  async answer(context, { text }) {
    const project = projectOf(context);
    const { outlineOf } = await import("../symbols/outline.ts");
    return project.symbols((table) => outlineOf(table, project.paths(), project.pathOf(text)));
  },
  lines({ matches, total, known, near, text, caveats }) {
    const similar = titled(
      "Near matches:",
      near.map(({ file }) => file),
    );
    if (!known) return [`The map has no file ${JSON.stringify(text)}.`, ...similar];
    if (total === 0)
      return [`${caveats.length > 0 ? "No symbol was found" : "No symbol is defined"} in ${JSON.stringify(text)}.`];
    const files = [...Map.groupBy(matches, ({ file }) => file)];
    const rows = files.flatMap(([file, symbols]) => [file, ...outlineLines(symbols)]);
    return capped(rows, rows.length + total - matches.length, ROWS_SHOWN);
  },
});
