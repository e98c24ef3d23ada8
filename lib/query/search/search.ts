// Answers a search: the best files, with their best lines and the symbols that hold them.
import { isWithin } from "../../base/files/paths.ts";
import { count } from "../../base/text.ts";
import { type Corpus, MAX_SEARCH_BYTES } from "../index/search/corpus.ts";
import { keyOf, termsOfWord } from "../index/search/terms.ts";
import { type Found, projectOf, type QueryContext } from "../kind.ts";
import { type Declared, firstLine } from "../symbols/table.ts";
import { changeSetOf, describesTask, type Member } from "./change-set.ts";
import type { Excerpt, Located } from "./excerpts.ts";
import { COMMENT, linesOf } from "./hits.ts";
import { type Place, placesIn, requestsIn } from "./places.ts";
import { rank } from "./rank.ts";
import { importsOf } from "./ties.ts";
import { absentWords, readWords } from "./words.ts";

/** A line of a file. `symbol` is the id of the symbol that it is in or documents, if there is one and its language is read. */
export interface Hit {
  line: number;
  symbol: string | null;
  text: string;
}

/** A file that matches. `why` says what ties it to the best matches, if it is not one of them. */
export interface SearchMatch {
  file: string;
  score: number;
  hits: Hit[];
  why?: string;
  excerpts?: Excerpt[];
}

/** What to look for. `path` has the only files and folders to search. */
export interface SearchQuestion {
  text: string;
  path?: string[] | undefined;
  budget?: number | undefined;
  limit?: number | undefined;
}

/** The answer. `total` counts every file that has one of the words, and `unmatched` lists the words that none has. */
export type SearchResult = Found<SearchMatch> & {
  total: number;
  matches_total: number;
  unmatched: string[];
  caveats: string[];
};

const DEFAULT_LIMIT = 10;

/** The first files show more of their lines than the rest, and more still if there are few files. */
function hitsAt(position: number, fileCount: number): number {
  return position < 5 ? Math.max(3, Math.floor(12 / fileCount)) : 1;
}

/** The handlers of the URLs in a text. */
async function handlersIn(context: QueryContext, text: string): Promise<Place[]> {
  const requests = requestsIn(text);
  if (requests.length === 0) return [];
  const [map, { findRoutes, syntaxesOf }] = await Promise.all([context.map(), import("../routes.ts")]);
  const syntaxes = await syntaxesOf(map);
  return requests.flatMap((request) => {
    const { matches, near } = findRoutes(map, request, syntaxes);
    // With suggestions, only a catch-all has matched.
    const best = near.length > 0 ? [] : matches.filter(({ url }) => url === matches[0]?.url);
    return best.map(({ file, line }) => ({ file, line: line ?? undefined, certainty: 1 }));
  });
}

/** The symbol that a comment stands above, or else the innermost around a line. A field of one line is shown as its class. */
function symbolAt(symbols: readonly Declared[], content: string, hit: number): Declared | undefined {
  const below =
    hit +
    content
      .split("\n")
      .slice(hit - 1)
      .findIndex((text) => !COMMENT.test(text));
  const isAbove = symbols.some((each) => firstLine(each) === below && each.definition.kind !== "heading");
  const line = isAbove ? below : hit;
  return symbols.findLast((each) => {
    const { kind, line: start, endLine } = each.definition;
    return (kind !== "field" || endLine > start) && firstLine(each) <= line && line <= endLine;
  });
}

const SHORT_LINES = 25;
const SHORT_CHARACTERS = 1500;

/** Without a budget, the only excerpt is the function around the best hit, if it is short. */
function shortBodyOf(best: Located | undefined): Excerpt[][] {
  const symbol = best?.hits[0]?.symbol;
  if (!best || !symbol || !/^(?:function|method|constructor)$/.test(symbol.definition.kind)) return [];
  const [line, end_line] = [firstLine(symbol), symbol.definition.endLine];
  const source = best.content
    .split("\n", end_line)
    .slice(line - 1)
    .join("\n");
  const isShort = end_line > line && end_line - line < SHORT_LINES && source.length <= SHORT_CHARACTERS;
  return isShort ? [[{ symbol: symbol.id, line, end_line, source }]] : [];
}

/** Whether a file has a term, perhaps spelt as one word where the text has two, or the other way round. */
function isIndexed({ postings }: Corpus, term: string): boolean {
  const letters = term.replace("=", "");
  return [letters, `=${letters}`, ...termsOfWord(letters)].map(keyOf).some((key) => postings(key, key).length > 0);
}

function caveatsOf(
  { files, tooLarge }: Corpus,
  folders: readonly string[],
  includes: (path: string) => boolean,
): string[] {
  const empty = folders.filter((folder) => !files.some(({ path }) => isWithin(folder, path.normalize())));
  const skipped = tooLarge.filter(includes);
  return [
    ...empty.map((folder) => `The map has no text file at ${JSON.stringify(folder)}.`),
    ...(skipped.length > 0
      ? [`Not searched: ${count(skipped.length, "file")} over ${MAX_SEARCH_BYTES >> 20} MiB, such as ${skipped[0]}.`]
      : []),
  ];
}

/** Searches a project. */
export async function search(context: QueryContext, question: SearchQuestion): Promise<SearchResult> {
  const project = projectOf(context);
  const words = readWords(question.text);
  const folders = (question.path ?? []).map((folder) => project.pathOf(folder).normalize());
  const includes = (path: string): boolean =>
    folders.length === 0 || folders.some((folder) => isWithin(folder, path.normalize()));
  const handlers = await handlersIn(context, words.text);

  const { files, ...found } = await project.corpus(async (corpus) => {
    const places = [...placesIn(words.text, corpus.files), ...handlers];
    const request = { words, places, includes, most: question.limit ?? DEFAULT_LIMIT };
    const ranking = rank(corpus, request);
    const { rarities } = ranking;
    const best: Member[] = describesTask(ranking, request)
      ? changeSetOf(corpus, ranking, request, importsOf(await project.imports()))
      : ranking.best;
    const total = Math.max(ranking.total, best.length);
    const files = best.map((each, at) => {
      const content = corpus.read(each.file.path);
      return {
        file: each.file.path,
        score: each.score,
        why: each.why,
        content,
        lines: linesOf(each, rarities, places, content, hitsAt(at, total)),
      };
    });
    const unmatched = absentWords(words, (term) => !isIndexed(corpus, term));
    return { files, total, unmatched, caveats: caveatsOf(corpus, folders, includes) };
  });

  const located = await project.symbols((table) =>
    files.map(({ file, lines, ...rest }) => {
      const hits = lines.map(({ line, text }) => ({
        line,
        text,
        symbol: symbolAt(table.file(file)?.symbols ?? [], rest.content, line),
      }));
      return { ...rest, file, hits };
    }),
  );
  const { budget } = question;
  const excerpts =
    budget === undefined ? shortBodyOf(located[0]) : (await import("./excerpts.ts")).excerptsOf(located, budget);
  const matches = located.map(
    ({ file, score, why, hits }, at): SearchMatch => ({
      file,
      score: Math.round(score * 100) / 100,
      hits: hits.map(({ line, symbol, text }) => ({ line, symbol: symbol?.id ?? null, text })),
      ...(why && { why }),
      ...(excerpts[at] && { excerpts: excerpts[at] }),
    }),
  );
  return { ...found, matches, matches_total: found.total, near: [] };
}
