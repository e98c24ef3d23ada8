// Spends a budget of tokens on the source around the best hits.
import { isWithinTokenLimit } from "#tokenizer";
import { type Declared, firstLine } from "../symbols/table.ts";

/** Lines of a file. They are a whole symbol, or with `partial` only those around a hit. */
export interface Excerpt {
  symbol: string | null;
  line: number;
  end_line: number;
  source: string;
  partial?: true;
}

/** A file's text and its hits, best first. */
export interface Located {
  content: string;
  hits: readonly { line: number; symbol: Declared | undefined }[];
}

/** How many lines to show on each side of a hit whose symbol does not fit. The first that fits is taken. */
const CONTEXT_LINES = [20, 8, 3];

/** The best hit may take half of the budget, and each other a quarter, so that one long function leaves room for more. */
const FIRST_SHARE = 0.5;
const OTHER_SHARE = 0.25;

/** A small budget is not divided into less than this. */
const LEAST_SHARE = 300;

/** A file's second hit is worth as much as the first of the file this many places further down. */
const PLACES_PER_HIT = 2.5;

/** The excerpts of each file, in the order of their lines. Together they have at most `budget` tokens. */
export function excerptsOf(files: readonly Located[], budget: number): Excerpt[][] {
  const chosen = files.map(({ content, hits }) => ({
    hits,
    lines: content.replace(/\n$/, "").split("\n"),
    excerpts: [] as Excerpt[],
  }));
  const queue = chosen
    .flatMap((file, place) => file.hits.map((hit, at) => ({ file, hit, turn: place + at * PLACES_PER_HIT })))
    .sort((a, b) => a.turn - b.turn);
  let left = budget;
  for (const { file, hit, turn } of queue) {
    const { lines, excerpts } = file;
    const { symbol } = hit;
    const [start, end] = symbol ? [firstLine(symbol), symbol.definition.endLine] : [1, lines.length];
    // A hit may be in the comment above its symbol.
    const centre = Math.max(hit.line, start);
    if (excerpts.some(({ line, end_line }) => line <= centre && centre <= end_line)) continue;
    // No line is shown twice.
    const first = Math.max(start, ...excerpts.map(({ end_line }) => (end_line < centre ? end_line + 1 : 0)));
    const last = Math.min(end, ...excerpts.map(({ line }) => (line > centre ? line - 1 : end)));
    const allowed = Math.min(left, Math.max(LEAST_SHARE, budget * (turn === 0 ? FIRST_SHARE : OTHER_SHARE)));
    for (const around of symbol || lines.length < 100 ? [lines.length, ...CONTEXT_LINES] : CONTEXT_LINES) {
      const [line, end_line] = [Math.max(first, centre - around), Math.min(last, centre + around)];
      const source = lines.slice(line - 1, end_line).join("\n");
      const tokens =
        source.length <= 10 * allowed && isWithinTokenLimit(source, allowed, { disallowedSpecial: new Set() });
      if (tokens === false) continue;
      excerpts.push({
        symbol: symbol?.id ?? null,
        line,
        end_line,
        source,
        ...((line > start || end_line < end) && { partial: true }),
      });
      left -= tokens;
      break;
    }
  }
  return chosen.map(({ excerpts }) => excerpts.sort((a, b) => a.line - b.line));
}
