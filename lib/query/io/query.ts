// Refreshes the map and answers one question, for the command, the library and the MCP tool.
import { openProject, type Project } from "../../base/io/project.ts";
import { toProjectPath } from "../../base/io/safe-path.ts";
import { updateCache } from "../../update/io/current-map.ts";
import type { CacheOptions } from "../../update/io/update-flags.ts";
import { mapOf } from "../../update/snapshot.ts";
import { type Answer, answerFrom, checkQuestion, kindNamed, type Question } from "../answer.ts";
import type { Counted } from "../kind.ts";

/** What to ask, and of which project. `limit` is the most matches to return. */
export type QueryOptions = CacheOptions & Question & { limit?: number | undefined };

/** The result of `query`. */
export type QueryData = Project["carried"] & Counted<Answer> & { version: number };

/** Answers from the project as it is now. Finding nothing is a success, with suggestions in `near`. */
export async function query(options: QueryOptions): Promise<QueryData> {
  const question = checkQuestion(options);
  const project = await openProject(options);
  if (kindNamed(question.kind).takesPath) question.text = toProjectPath(project.root, question.text);
  const { data, snapshot } = await updateCache(project, options, "sweep");
  const found = await answerFrom({ map: async () => mapOf(await snapshot()) }, question);
  const total = found.matches.length;
  found.matches.splice(options.limit ?? total);
  return { ...project.carried, version: data.version, text: question.text, total, ...found };
}
