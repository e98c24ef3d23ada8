// Fills an answer, after its best matches, with the files that a change to those is likely to touch too.
import { baseOf } from "../../base/files/paths.ts";
import type { Corpus, IndexedFile } from "../index/search/corpus.ts";
import { TOKEN, termSplitter } from "../index/search/terms.ts";
import type { Ranked, Ranking, RankRequest } from "./rank.ts";
import { categoryWeight, EXACT_SCORE, FILL_WEIGHTS } from "./signals.ts";
import { type Imports, type Tie, type TieKind, tieFinder } from "./ties.ts";

/** A file of the answer. All but the best matches say why they are in it. */
export type Member = Ranked & { why?: string };

/** So many matches keep their places, and so many are followed. */
const KEPT = 5;
const FOLLOWED = 6;
/** How many files are read for their ties alone. */
const FURTHER_FILES = 10;
/** A match that scores this much less than another is 1/e as likely to be wanted. */
const SCORE_SCALE = 2;
/** What a file with no tie counts as. A weaker tie is not given as a reason. */
const CHANCE = 0.03;
/** As a reason, a tie that names a symbol is worth this many that do not. */
const NAMED_REASON = 5;

const KINDS: Record<TieKind, { weight: number; why(match: string, name?: string): string }> = {
  declares: { weight: 1, why: (match, name) => `declares ${name}, which ${match} uses` },
  uses: { weight: 0.6, why: (match, name) => `uses ${name} of ${match}` },
  imported: { weight: 0.7, why: (match) => `imported by ${match}` },
  imports: { weight: 0.7, why: (match) => `imports ${match}` },
  history: { weight: 2.5, why: (match) => `changes with ${match}` },
  namesake: { weight: 0.2, why: (match) => `named like ${match}` },
  shares: { weight: 0.7, why: (match, name) => `has ${name}, as ${match} does` },
};

/** All of a file's ties to the best matches, and the strongest in words. */
interface Bond {
  total: number;
  strongest: number;
  why: string;
}

function bondsOf(matches: readonly Ranked[], tiesOf: (match: Ranked) => Tie[]): Map<string, Bond> {
  const odds = matches.map(({ score }) => Math.exp((score - (matches[0]?.score ?? 0)) / SCORE_SCALE));
  const allOdds = odds.reduce((sum, each) => sum + each, 0);
  const bonds = new Map<string, Bond>();
  for (const [at, match] of matches.entries()) {
    for (const ties of Map.groupBy(tiesOf(match), ({ kind, file }) => `${kind} ${file}`).values()) {
      const { kind, file, name } = ties.reduce((best, each) => (each.strength > best.strength ? each : best));
      const strength = Math.min(
        1,
        ties.reduce((sum, each) => sum + each.strength, 0),
      );
      const amount = (KINDS[kind].weight * strength * (odds[at] ?? 0)) / allOdds;
      const bond = bonds.get(file) ?? { total: 0, strongest: 0, why: "" };
      bond.total += amount;
      const telling = amount * (kind === "declares" || kind === "uses" ? NAMED_REASON : 1);
      if (telling > bond.strongest)
        [bond.strongest, bond.why] = [telling, KINDS[kind].why(baseOf(match.file.path), name)];
      bonds.set(file, bond);
    }
  }
  return bonds;
}

/** Whether a search describes a task. One for a name or a message wants only the files that have it. */
export function describesTask({ best }: Ranking, { words, most }: RankRequest): boolean {
  return most > KEPT && words.terms.length > 1 && best.length > 0 && best.every(({ score }) => score < EXACT_SCORE / 2);
}

/** The best matches, and then the other files by their words and their ties together. */
export function changeSetOf(corpus: Corpus, ranking: Ranking, request: RankRequest, imports: Imports): Member[] {
  const { read, rarities, roughScoreOf } = ranking;
  const { words, includes, most } = request;
  const termsOf = termSplitter();
  const bonds = bondsOf(read.slice(0, FOLLOWED), tieFinder(corpus, imports, rarities));
  const standing = ({ path, category }: IndexedFile): number =>
    FILL_WEIGHTS.ties * Math.log1p((bonds.get(path)?.total ?? 0) / CHANCE) -
    (categoryWeight(category, words.categories) < 1 ? FILL_WEIGHTS.otherKind : 0);

  const known = new Set(read.map(({ file }) => file));
  const further = corpus.files
    .filter((file) => (bonds.get(file.path)?.total ?? 0) >= CHANCE && !known.has(file) && includes(file.path))
    .map((file) => ({ file, score: roughScoreOf(file) + standing(file) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, FURTHER_FILES)
    .map(({ file }) => ranking.judge(file));

  const rarityOf = (terms: Iterable<string>): number =>
    [...terms].reduce((sum, term) => sum + (rarities.get(term) ?? 0), 0);
  const answered = new Set(read.slice(0, 2).flatMap(({ file }) => termsOf(file.path)));
  const asked = rarityOf(words.terms);
  const others = [...read.slice(KEPT), ...further].map((each): Member => {
    const inPath = termsOf(each.file.path);
    const found = new Set([...inPath, ...each.lines.flatMap(({ terms }) => terms)]);
    const otherWords = rarityOf(new Set(inPath.filter((term) => !answered.has(term))));
    const forWords = (FILL_WEIGHTS.otherWords * otherWords + FILL_WEIGHTS.words * rarityOf(found)) / asked;
    const bond = bonds.get(each.file.path);
    const has = (word: string): boolean => termsOf(word).some((term) => found.has(term) && rarities.has(term));
    const spelt = [...new Set(words.text.match(TOKEN))].filter(has).slice(0, 5);
    const byWords = spelt.length > 0 ? `has ${spelt.join(", ")}` : "its commits have these words";
    const why = bond && (bond.strongest >= CHANCE || !known.has(each.file)) ? bond.why : byWords;
    return { ...each, score: each.score + standing(each.file) + forWords, why };
  });
  others.sort((a, b) => b.score - a.score);
  // Scores go on falling after the best matches.
  const kept = read.slice(0, KEPT);
  const excess = Math.max(0, (others[0]?.score ?? 0) - (kept.at(-1)?.score ?? 0));
  return [...kept, ...others.slice(0, most - kept.length).map((each) => ({ ...each, score: each.score - excess }))];
}
