// Ranks files for a search. The index picks the likely ones, and those are then read.
import { once } from "../../base/memoized.ts";
import { compareText } from "../../base/text.ts";
import type { Corpus, IndexedFile } from "../index/search/corpus.ts";
import { blankCandidate, type Candidates, findCandidates } from "./candidates.ts";
import { affinityFinder, termWeigher } from "./feedback.ts";
import { type Precedents, precedentsOf, scoreHistory } from "./history.ts";
import { lineReader, type Reading } from "./lines.ts";
import { exactScore, literalFinder } from "./literal.ts";
import type { Place } from "./places.ts";
import { signalFinder } from "./reading-signals.ts";
import { categoryWeight, EXACT_SCORE, sumOf } from "./signals.ts";
import type { Words } from "./words.ts";

/** What to rank. `places` are those that the text points at, and `most` is how many files are wanted. */
export interface RankRequest {
  words: Words;
  places: readonly Place[];
  includes(path: string): boolean;
  most: number;
}

/** A file with its score. */
export interface Ranked extends Reading {
  file: IndexedFile;
  score: number;
}

/** The best files, how many files match at all, and how rare each term is. */
export interface Ranking {
  best: Ranked[];
  total: number;
  rarities: ReadonlyMap<string, number>;
  /** All the files that were read, best first. */
  read: Ranked[];
  /** The score of a file by the index alone. */
  roughScoreOf(file: IndexedFile): number;
  /** Reads and scores any other file. */
  judge(file: IndexedFile): Ranked;
}

/** For a file that the text names. */
const PLACE_SCORE = 10;

const REPEAT_WEIGHT = 0.92;

/** So many of the best files get a score for their areas too. */
const PLACED_FILES = 100;

/** How many files the second stage reads, and how many more it looks through for an exact match. */
const READ_FILES = 20;
const SCANNED_FILES = 400;

interface Scored {
  file: IndexedFile;
  score: number;
  /** The index says that it could have the whole text. */
  hasEveryTerm: boolean;
}

function byScore(a: Pick<Scored, "file" | "score">, b: Pick<Scored, "file" | "score">): number {
  return b.score - a.score || compareText(a.file.path, b.file.path);
}

/** The best so many, in order. Most of a large project can match, and to sort it all would take longer than to score it. */
function highest(scored: readonly Scored[], most: number): Scored[] {
  const scores = new Float64Array(scored.length);
  for (let at = 0; at < scored.length; at++) scores[at] = scored[at]?.score ?? 0;
  const least = scores.sort().at(-most) ?? Number.NEGATIVE_INFINITY;
  return scored
    .filter(({ score }) => score >= least)
    .sort(byScore)
    .slice(0, most);
}

/** The BM25 of the best file's text in a usual search. */
const USUAL_BEST = 7;

/** What BM25 is divided by. It grows with the best file's, but more slowly, so that a strong match outweighs the other signals. */
function unitOf(candidates: Candidates["candidates"], { categories }: Words): number {
  let unit = 0;
  for (const candidate of candidates) {
    if (!candidate) continue;
    const { file, text, similar, path } = candidate;
    unit = Math.max(unit, categoryWeight(file.category, categories) * Math.max(text, similar / 2, path / 2));
  }
  return Math.sqrt(USUAL_BEST * unit) || 1;
}

/** Scores files by the index and the history. The best `count` are given apart too, in order. */
function firstStage(
  corpus: Corpus,
  candidates: Candidates["candidates"],
  unit: number,
  precedents: Precedents,
  { words, places, includes }: RankRequest,
  count: number,
): { scored: Scored[]; best: Scored[] } {
  const history = scoreHistory(corpus, precedents);
  const certainties = new Map(
    places.toSorted((a, b) => a.certainty - b.certainty).map(({ file, certainty }) => [file, certainty]),
  );
  const scored: Scored[] = [];
  for (let at = 0; at < corpus.files.length; at++) {
    const file = corpus.files[at] as IndexedFile;
    const subjects = history.subjects[at] ?? 0;
    const certainty = (places.length > 0 && certainties.get(file.path)) || 0;
    const matches = candidates[at] || subjects > 0 || certainty > 0 || words.terms.length === 0;
    if (!matches || !includes(file.path)) continue;
    const { text, similar, path, names, identifiers, label, rareWords, termCount } =
      candidates[at] ?? blankCandidate(file);
    const signals = {
      text: text / unit,
      similar: similar / unit,
      path: path / unit,
      names: names / unit,
      identifiers: identifiers / unit,
      subjects: subjects / unit,
      label,
      rareWords,
      activity: Math.log1p(3 * (history.activity[at] ?? 0)),
      size: Math.log(file.textLength + 20),
    };
    const score = categoryWeight(file.category, words.categories) * sumOf(signals) + PLACE_SCORE * certainty;
    scored.push({ file, score, hasEveryTerm: termCount === words.terms.length });
  }
  const best = highest(scored, Math.max(PLACED_FILES, count));
  const layerOf = affinityFinder(corpus.history, precedents, "layer");
  const folderOf = affinityFinder(corpus.history, precedents, "folder");
  // This only adds, so the best stay the best.
  for (const each of best.slice(0, PLACED_FILES)) {
    const { path, category } = each.file;
    const signals = { usualLayer: layerOf(path), usualFolder: folderOf(path) };
    each.score += categoryWeight(category, words.categories) * sumOf(signals);
  }
  return { scored, best: best.sort(byScore).slice(0, count) };
}

/** Lowers each further file of a category other than source, so that forty translations do not fill the answer. */
function varied(ranked: Ranked[]): Ranked[] {
  for (const [category, same] of Map.groupBy(ranked, ({ file }) => file.category)) {
    if (category === "source") continue;
    for (const [at, each] of same.entries())
      each.score -= Math.min(each.score, EXACT_SCORE / 10) * (1 - REPEAT_WEIGHT ** at);
  }
  return ranked.sort(byScore);
}

/** Ranks the files of a corpus. */
export function rank(corpus: Corpus, request: RankRequest): Ranking {
  const { words, most } = request;
  const precedents = precedentsOf(corpus.history, words.terms);
  const { candidates, rarities } = findCandidates(corpus, words, termWeigher(corpus, words, precedents));
  const unit = unitOf(candidates, words);
  const readCount = Math.max(READ_FILES, most);
  const { scored, best } = firstStage(corpus, candidates, unit, precedents, request, readCount);

  const literal = literalFinder(words.text);
  const taken = new Set(best);
  const further = words.plainWords !== 1 ? scored.filter((each) => each.hasEveryTerm && !taken.has(each)) : [];
  const exactOnes: Scored[] = [];
  for (const each of highest(further, words.terms.length > 0 ? SCANNED_FILES : further.length)) {
    if (exactOnes.length < readCount && literal(corpus.read(each.file.path).normalize()) > 0) exactOnes.push(each);
  }
  const read = lineReader(words, literal);
  const readings = [...best, ...exactOnes].map((first) => ({
    ...first,
    ...read(corpus.read(first.file.path).normalize()),
  }));

  const signalsOf = signalFinder(readings, words, rarities, unit);
  const completed = (reading: Ranked): Ranked => {
    const weight = categoryWeight(reading.file.category, words.categories);
    reading.score += weight * sumOf(signalsOf(reading.file.path, reading));
    reading.score += exactScore(words, reading, weight);
    return reading;
  };
  const found = varied(
    readings
      .map(completed)
      .filter(({ exact }) => words.terms.length > 0 || exact > 0)
      .sort(byScore),
  );
  const rough = once(() => new Map(scored.map(({ file, score }) => [file, score])));
  const roughScoreOf = (file: IndexedFile): number => rough().get(file) ?? 0;
  return {
    best: found.slice(0, most),
    total: words.terms.length > 0 ? scored.length : found.length,
    rarities,
    read: found,
    roughScoreOf,
    judge: (file) => completed({ file, score: roughScoreOf(file), ...read(corpus.read(file.path).normalize()) }),
  };
}
