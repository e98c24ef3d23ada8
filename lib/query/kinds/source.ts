// `query source`: a definition alone, as it is on disk.
import { count } from "../../base/text.ts";
import { defineKind, matchLines, projectOf } from "../kind.ts";
import type { SymbolRow } from "../symbols/table.ts";
import { subjectOf, symbolLine } from "./symbol.ts";

/** `start_line` is the first line of `source`, which is before `line` if there are decorators. */
type SourceRow = SymbolRow & { start_line: number; source: string };

const LINES_SHOWN = 300;
const LONGEST_LINE = 400;

function sourceLines(matches: readonly SourceRow[], total: number, text: string): string[] {
  const lines: string[] = [];
  let shown = 0;
  for (const { id, file, start_line, end_line, source } of matches) {
    const room = LINES_SHOWN - lines.length;
    if (room <= 0) break;
    const all = source.split(/\r\n?|\n/);
    // Of a definition too long to show, `path:line` shows the part around that line.
    const asked = Number(/:(\d+)(?::\d+)?$/.exec(text)?.[1] ?? start_line) - start_line;
    const from = Math.max(0, Math.min(asked - Math.floor(room / 2), all.length - room));
    const kept = all
      .slice(from, from + room)
      .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
    lines.push(
      `==> ${id} (lines ${start_line}-${end_line}) <==`,
      ...(from > 0 ? [`… from line ${start_line + from}:`] : []),
      ...kept,
    );
    const left = all.length - from - room;
    const next = start_line + from + room;
    // That part is shown around the line which is asked for.
    const middle = Math.min(next + LINES_SHOWN / 2, end_line);
    if (left > 0) lines.push(`… and ${count(left, "more line")}, from line ${next}: ask for ${file}:${middle}`);
    shown++;
  }
  return shown < total ? [...lines, `… and ${count(total - shown, "more definition")}: name one by its id`] : lines;
}

/** The descriptor. */
export const source = defineKind({
  name: "source",
  isNarrow: true,
  usage: "SYMBOL",
  help: "the code of one definition",
  example: "UsersService.create",
  topics: ["symbols"],
  async answer(context, { text }) {
    const project = projectOf(context);
    const [{ findSymbols }, { firstLine, rowOf }] = await Promise.all([
      import("../symbols/find.ts"),
      import("../symbols/table.ts"),
    ]);
    const { matches, near } = await project.symbols((table) => findSymbols(table, text, project.pathOf));
    const rows = matches.map((symbol): SourceRow => {
      const lines = project.read(symbol.file.path).split(/(?<=\n|\r(?!\n))/);
      const code = lines.slice(firstLine(symbol) - 1, symbol.definition.endLine).join("");
      return { ...rowOf(symbol), start_line: firstLine(symbol), source: code.replace(/\r?\n$|\r$/, "") };
    });
    return { matches: rows, near: near.map(rowOf), subject: subjectOf(text, rows) };
  },
  lines: (found) =>
    found.total > 0
      ? sourceLines(found.matches, found.total, found.text)
      : matchLines<SymbolRow>(found, symbolLine, "No symbol is named"),
});
