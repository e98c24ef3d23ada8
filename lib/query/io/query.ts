// Refreshes the map and answers one question, for the command, the library and the MCP tool.

import { ParserPool } from "../../analysis/io/parser-pool.ts";
import { openForReading, type Project } from "../../base/io/project.ts";
import { toProjectPath } from "../../base/io/safe-path.ts";
import { subfolderCaveats } from "../../base/io/subfolder.ts";
import { analyser } from "../../languages/io/analyser.ts";
import { updateCache } from "../../patch/io/current-map.ts";
import { watcherOf } from "../../patch/io/kept-cache.ts";
import type { Update } from "../../patch/io/update.ts";
import type { CacheOptions } from "../../patch/io/update-flags.ts";
import { type Answer, answerFrom, checkQuestion, kindNamed, type Question } from "../answer.ts";
import { type Watchful, whenSettled } from "../index/io/settled.ts";
import { warmIndex } from "../index/io/warm.ts";
import type { Counted, Found } from "../kind.ts";
import { limited } from "../limit.ts";
import { contextFor } from "./context.ts";

/** What to ask, and of which project. `limit` is the most items to return in any list. */
export type QueryOptions = CacheOptions & Question;

/** The result of `query`. */
export type QueryData = Project["carried"] & Counted<Answer> & { version: number };

/** The values of every `file` in an answer. */
function citedFiles(part: unknown, found = new Set<string>()): Set<string> {
  if (typeof part !== "object" || part === null) return found;
  if (Array.isArray(part)) for (const each of part) citedFiles(each, found);
  else {
    for (const key in part) {
      const each: unknown = part[key as keyof typeof part];
      if (key === "file" && typeof each === "string") found.add(each);
      else citedFiles(each, found);
    }
  }
  return found;
}

/** The process that parses an edited file for the map stays on to parse it for the index. */
async function refreshAndAnswer(
  project: Project,
  options: CacheOptions & Watchful,
  question: Question,
): Promise<[Update, Answer]> {
  const firstAnswer = kindNamed(question.kind).isNarrow && { isPartial: false };
  const shared = { ...options, firstAnswer, parsers: new ParserPool() };
  try {
    const update = await updateCache(analyser, project, shared, "sweep");
    const answer = await answerFrom(contextFor(project, update, shared), question);
    const watcher = watcherOf(project);
    for (const path of watcher?.changedAmong(citedFiles(answer)) ?? []) options.onChanged?.(path);
    // A plain command leaves no process behind, so there the next one fills the index.
    if (watcher && firstAnswer?.isPartial) await warmIndex(project, { apart: true });
    return [update, answer];
  } finally {
    shared.parsers.close();
  }
}

/** Answers from the project as it is now. Finding nothing is a success, with suggestions in `near`. */
export function query(options: QueryOptions): Promise<QueryData> {
  return whenSettled((watchful) => queryOnce({ ...options, ...watchful }));
}

async function queryOnce(options: QueryOptions): Promise<QueryData> {
  const question = checkQuestion(options);
  const { takesPath, defaultLimit, matchesAreWhole } = kindNamed(question.kind);
  const project = await openForReading(options);
  if (takesPath) question.text = toProjectPath(project.root, question.text);
  const [update, { caveats, ...found }] = await refreshAndAnswer(project, options, question);
  const { limit } = options;
  const total = (found as Found<unknown>).total ?? found.matches.length;
  const shown = limit === undefined ? found : limited(found, limit);
  if (limit === undefined || matchesAreWhole) shown.matches = found.matches.slice(0, limit ?? defaultLimit) as never;
  const about = { version: update.data.version, text: question.text, total };
  return {
    ...project.carried,
    ...about,
    ...shown,
    caveats: [...subfolderCaveats(project.root), ...caveats],
  } as QueryData;
}
