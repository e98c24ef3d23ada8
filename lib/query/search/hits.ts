// The lines that an answer shows of a file.
import { clipped } from "../../render/lists.ts";
import { bestLines, type Line } from "./lines.ts";
import type { Place } from "./places.ts";
import type { Ranked } from "./rank.ts";

/** A line, trimmed and cut to a readable length. */
export interface ShownLine {
  line: number;
  text: string;
}

const LINE_WIDTH = 140;

/** The line without its indentation, cut so that the offset stays in view. */
function shown({ line, text, at }: Pick<Line, "line" | "text" | "at">): ShownLine {
  const start = text.trim().length > LINE_WIDTH && at > LINE_WIDTH * 0.7 ? at - LINE_WIDTH / 4 : 0;
  const rest = text
    .slice(start)
    .trim()
    .replace(/^[\uDC00-\uDFFF]/, "")
    .replaceAll("\t", " ");
  return { line, text: (start > 0 ? "…" : "") + clipped(rest, LINE_WIDTH) };
}

/** A file's best lines, best first. Those that the text points at come before the others. */
export function linesOf({ file, lines }: Ranked, places: readonly Place[], content: string, most: number): ShownLine[] {
  const pointedAt = places.flatMap(({ file: path, line }) => {
    const text = path === file.path && line !== undefined ? content.split("\n", line)[line - 1] : undefined;
    return text === undefined || line === undefined ? [] : { line, text, at: 0 };
  });
  const all = [...pointedAt, ...bestLines(lines, most)];
  return all
    .filter(({ line }, at) => all.findIndex((each) => each.line === line) === at)
    .slice(0, most)
    .map(shown);
}
