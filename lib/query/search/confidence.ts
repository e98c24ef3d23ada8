// Tells a text that is about the project from chat, whose words are in some file by chance.
import { termSplitter } from "../index/search/terms.ts";
import { rarity } from "./bm25.ts";
import type { Place } from "./places.ts";
import type { Ranked, Ranking } from "./rank.ts";
import { closenessOf } from "./reading-signals.ts";
import type { Words } from "./words.ts";

/** Words that are about the conversation or the work, not about the project. */
const CONVERSATION = new Set(
  termSplitter()(
    `thanks thank hello hi sorry yes ok okay sure great good perfect nice hmm go ahead continue again try think look looks
  explain tell give show let lets wait stop keep going still else anything something everything same other one way mind
  never didn doesn isn about last first yet any them they am re ll ve work understand mean meant done left far much
  write read run see need help want code file project commit push pull miss right long take merge diff test pass fail 고마워 감사 계속 진행 다시 설명`,
  ),
);

/** A long text is judged as if it had this many terms: no file has all of its words. */
const JUDGED_TERMS = 8;

/** So many words in a row are a quotation. */
const QUOTATION = 6;

/**
 * From 0 to 1. A task names things as the project does: several of its words are together in one file, and some are in
 * that file's path. A file's name, a quotation and an identifier that the project has are sure signs.
 */
export function confidenceOf(
  words: Words,
  { best, rarities }: Ranking,
  places: readonly Place[],
  fileCount: number,
): number {
  if (places.some(({ certainty }) => certainty === 1)) return 1;
  const termsOf = termSplitter();
  const terms = words.terms.filter((term) => !CONVERSATION.has(term));
  const telling = new Map(terms.map((term) => [term, rarities.get(term) ?? 0]));
  const asked = [...telling.values()].reduce((sum, each) => sum + each, 0) * Math.min(1, JUDGED_TERMS / terms.length);
  const named = words.text.match(/\w+_\w+|\w*[a-z][A-Z]\w*/g) ?? [];

  const judge = ({ file, lines, longestRun }: Ranked): number => {
    if (longestRun >= QUOTATION && terms.length > 1) return 1;
    if (named.some((name) => lines.some(({ text }) => text.includes(name)))) return 0.9;
    const inPath = [...new Set(termsOf(file.path))].filter((term) => telling.has(term));
    const inText = new Set(lines.flatMap((line) => line.terms));
    const found = terms.filter((term) => inText.has(term) || inPath.includes(term));
    if (found.length < 2) return 0;
    const share = Math.min(1, found.reduce((sum, term) => sum + (telling.get(term) ?? 0), 0) / asked);
    const amount = Math.min(1, closenessOf(lines, telling) / rarity(1, fileCount));
    const evidence =
      0.35 * share + 0.25 * amount + 0.12 * Math.min(2, inPath.length) + 0.08 * Math.min(2, found.length - 2);
    return evidence * Math.sqrt(terms.length / words.terms.length);
  };
  return Math.max(0, ...best.slice(0, 3).map(judge));
}
