// Ranks files for a search. The index picks the likely ones, and those are then read.
import { compareText } from "../../base/text.ts";
import type { Corpus, IndexedFile } from "../index/search/corpus.ts";
import { blankCandidate, type Candidate, findCandidates } from "./candidates.ts";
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

/** The BM25 of the best file's text in a usual search. */
const USUAL_BEST = 7;

/** What BM25 is divided by. It grows with the best file's, but more slowly, so that a strong match outweighs the other signals. */
function unitOf(candidates: readonly Candidate[], { categories }: Words): number {
  let unit = 0;
  for (const { file, text, similar, path } of candidates)
    unit = Math.max(unit, categoryWeight(file.category, categories) * Math.max(text, similar / 2, path / 2));
  return Math.sqrt(USUAL_BEST * unit) || 1;
}

/** Scores files by the index and the history, best first. */
function firstStage(
  corpus: Corpus,
  candidates: Candidate[],
  unit: number,
  precedents: Precedents,
  { words, places, includes }: RankRequest,
): Scored[] {
  const history = scoreHistory(corpus.history, precedents, corpus.files.length);
  const byFile = new Map(candidates.map((candidate) => [candidate.file, candidate]));
  const certainties = new Map(
    places.toSorted((a, b) => a.certainty - b.certainty).map(({ file, certainty }) => [file, certainty]),
  );
  const scored: Scored[] = [];
  for (const file of corpus.files) {
    const { subjects, activity } = history(file.path);
    const certainty = certainties.get(file.path) ?? 0;
    const matches = byFile.has(file) || subjects > 0 || certainty > 0 || words.terms.length === 0;
    if (!matches || !includes(file.path)) continue;
    const { text, similar, path, names, identifiers, label, rareWords, termCount } =
      byFile.get(file) ?? blankCandidate(file);
    const signals = {
      text: text / unit,
      similar: similar / unit,
      path: path / unit,
      names: names / unit,
      identifiers: identifiers / unit,
      subjects: subjects / unit,
      label,
      rareWords,
      activity: Math.log1p(3 * activity),
      size: Math.log(file.textLength + 20),
    };
    const score = categoryWeight(file.category, words.categories) * sumOf(signals) + PLACE_SCORE * certainty;
    scored.push({ file, score, hasEveryTerm: termCount === words.terms.length });
  }
  scored.sort(byScore);
  const layerOf = affinityFinder(corpus.history, precedents, "layer");
  const folderOf = affinityFinder(corpus.history, precedents, "folder");
  for (const each of scored.slice(0, PLACED_FILES)) {
    const { path, category } = each.file;
    const signals = { usualLayer: layerOf(path), usualFolder: folderOf(path) };
    each.score += categoryWeight(category, words.categories) * sumOf(signals);
  }
  return scored.sort(byScore);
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
  const scored = firstStage(corpus, candidates, unit, precedents, request);

  const literal = literalFinder(words.text);
  const readCount = Math.max(READ_FILES, most);
  const further = words.plainWords !== 1 ? scored.slice(readCount).filter(({ hasEveryTerm }) => hasEveryTerm) : [];
  const exactOnes: Scored[] = [];
  for (const each of words.terms.length > 0 ? further.slice(0, SCANNED_FILES) : further) {
    if (exactOnes.length < readCount && literal(corpus.read(each.file.path).normalize()) > 0) exactOnes.push(each);
  }
  const read = lineReader(words, literal);
  const readings = [...scored.slice(0, readCount), ...exactOnes].map((first) => ({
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
  const rough = new Map(scored.map(({ file, score }) => [file, score]));
  const roughScoreOf = (file: IndexedFile): number => rough.get(file) ?? 0;
  return {
    best: found.slice(0, most),
    total: words.terms.length > 0 ? scored.length : found.length,
    rarities,
    read: found,
    roughScoreOf,
    judge: (file) => completed({ file, score: roughScoreOf(file), ...read(corpus.read(file.path).normalize()) }),
  };
}
