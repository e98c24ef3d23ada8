// The lines that an answer shows of a file.
import { clipped } from "../../render/lists.ts";
import { declaredNames } from "../index/search/declarations.ts";
import { saturation } from "./bm25.ts";
import type { Line } from "./lines.ts";
import type { Place } from "./places.ts";
import type { Ranked, Ranking } from "./rank.ts";

/** A line, trimmed and cut to a readable length. */
export interface ShownLine {
  line: number;
  text: string;
}

const LINE_WIDTH = 140;

/** So many of the best lines are weighed by their passage too. */
const WEIGHED_LINES = 60;

/** A line that is a comment, in any of the usual languages. */
export const COMMENT: RegExp = /^\s*(?:\/\/|\/?\*|#)/;
const IMPORT = /^\s*(?:import|from|use|using|require|package|namespace)\b|^\s*(?:type )?[\w$]+,$|^\} from /;

/** Lines this near are taken to be about the same thing. */
const NEAR_LINES = 15;

/** A line is worth the rarity of its words: more if it declares something, and little if it only imports. */
function ownScore(
  { text, terms, pairs, exact, isNamed }: Line,
  isProse: boolean,
  rarities: Ranking["rarities"],
): number {
  const bonus = 0.1 + Math.min(pairs, terms.length) + 20 * exact + (isNamed ? 5 : 0);
  const score = terms.reduce((sum, term) => sum + (rarities.get(term) ?? 0), bonus);
  if (!isProse && IMPORT.test(text)) return score * 0.3;
  const declares =
    terms.length > 0 && (isProse || !COMMENT.test(text)) && declaredNames(text.slice(0, 200), isProse).length > 0;
  return declares ? score * 1.4 : score;
}

/** The BM25 of the lines around one of them. */
function densityAt(lines: readonly Line[], at: number, rarities: Ranking["rarities"]): number {
  const centre = lines[at]?.line ?? 0;
  const counts = new Map<string, number>();
  for (const { line, terms } of lines.slice(Math.max(0, at - NEAR_LINES), at + NEAR_LINES + 1))
    if (Math.abs(line - centre) <= NEAR_LINES) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return [...counts].reduce((sum, [term, count]) => sum + (rarities.get(term) ?? 0) * saturation(count, 1), 0);
}

/** The best lines, best first. They are in the passages that have most of the words, and seldom two in one. */
export function bestLines({ file, lines }: Ranked, rarities: Ranking["rarities"], most: number): Line[] {
  const left = lines
    .map((line, at) => ({ line, at, score: ownScore(line, file.category === "documentation", rarities) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, WEIGHED_LINES);
  for (const each of left) if (!IMPORT.test(each.line.text)) each.score += 1.5 * densityAt(lines, each.at, rarities);
  const least = 0.3 * Math.max(...left.map(({ score }) => score));
  const chosen: Line[] = [];
  while (chosen.length < most) {
    const best = left.sort((a, b) => b.score - a.score).shift();
    if (!best || best.score < least) break;
    chosen.push(best.line);
    for (const each of left) if (Math.abs(each.line.line - best.line.line) <= NEAR_LINES) each.score *= 0.6;
  }
  return chosen;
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
