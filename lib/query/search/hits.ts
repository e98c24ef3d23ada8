// The lines that an answer shows of a file.
import { clipped } from "../../render/lists.ts";
import { declaredNames } from "../../update/index/search/declarations.ts";
import type { Line } from "./lines.ts";
import type { Place } from "./places.ts";
import type { Ranked, Ranking } from "./rank.ts";

/** A line, trimmed and cut to a readable length. */
export interface ShownLine {
  line: number;
  text: string;
}

const LINE_WIDTH = 140;
const COMMENT = /^\s*(?:\/\/|\/?\*|#)/;
const IMPORT = /^\s*(?:import|from|use|using|require|package|namespace)\b|^\s*[\w$]+,$|^\} from /;

/** A line is worth the rarity of its words: more if it declares something, and little if it only imports. */
function scoreOf({ text, terms, pairs, exact }: Line, isProse: boolean, rarities: Ranking["rarities"]): number {
  const score = terms.reduce(
    (sum, term) => sum + (rarities.get(term) ?? 0),
    0.1 + Math.min(pairs, terms.length) + 20 * exact,
  );
  if (!isProse && IMPORT.test(text)) return score * 0.3;
  const declares =
    terms.length > 0 && (isProse || !COMMENT.test(text)) && declaredNames(text.slice(0, 200), isProse).length > 0;
  return declares ? score * 1.5 : score;
}

/** The best lines, best first. A line that has no word which a better one lacks counts for less. */
function bestLines({ file, lines }: Ranked, rarities: Ranking["rarities"], most: number): Line[] {
  const left = lines.map((line) => ({ line, score: scoreOf(line, file.category === "documentation", rarities) }));
  const chosen: typeof left = [];
  const isShown = (term: string): boolean => chosen.some(({ line }) => line.terms.includes(term));
  const worth = ({ line, score }: (typeof left)[number]): number => (line.terms.every(isShown) ? score * 0.6 : score);
  while (left.length > 0 && chosen.length < most) {
    const best = left.reduce((a, b) => (b.score > a.score * 0.6 && worth(b) > worth(a) ? b : a));
    if (best.score < 0.3 * (chosen[0]?.score ?? 0)) break;
    chosen.push(...left.splice(left.indexOf(best), 1));
  }
  return chosen.map(({ line }) => line);
}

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
export function linesOf(
  ranked: Ranked,
  rarities: Ranking["rarities"],
  places: readonly Place[],
  content: string,
  most: number,
): ShownLine[] {
  const pointedAt = places.flatMap(({ file: path, line }) => {
    const text = path === ranked.file.path && line !== undefined ? content.split("\n", line)[line - 1] : undefined;
    return text === undefined || line === undefined ? [] : { line, text, at: 0 };
  });
  const all = [...pointedAt, ...bestLines(ranked, rarities, most)];
  return all
    .filter(({ line }, at) => all.findIndex((each) => each.line === line) === at)
    .slice(0, most)
    .map(shown);
}
