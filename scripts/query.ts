// `query`: refreshes the map, then answers one question from it.
import { Failure } from "../lib/base/failure.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { openProject, type Project } from "../lib/base/io/project.ts";
import { toProjectPath } from "../lib/base/io/safe-path.ts";
import { answer, checkQuestion, type Question } from "../lib/query/answer.ts";
import { type Answer, QUERY_KINDS } from "../lib/query/kinds.ts";
import { storedParts } from "../lib/query/stored-parts.ts";
import { summarizeAnswer } from "../lib/query/summary.ts";
import { updateCache } from "../lib/update/io/current-map.ts";
import { type CacheOptions, SCAN_FLAGS } from "../lib/update/io/update-flags.ts";
import { mapOf } from "../lib/update/snapshot.ts";

/** What to ask, and of which project. */
export interface QueryOptions extends CacheOptions, Question {
  /** The most matches to return. */
  limit?: number | undefined;
}

/** The result of `query`. `total` counts the matches before any limit. */
export type QueryData = Project["carried"] & Answer & { version: number; text: string; total: number };

/** Answers from the project as it is now. Finding nothing is a success, with suggestions in `near`. */
export async function query(options: QueryOptions): Promise<QueryData> {
  const question = checkQuestion(options);
  const project = await openProject(options);
  if (question.kind === "importers") question.text = toProjectPath(project.root, question.text);
  const { data, standing, snapshot } = await updateCache(project, options, "sweep");
  const map = (standing && storedParts(standing, question.kind)) ?? mapOf(await snapshot());
  const found = await answer(map, question);
  const total = found.matches.length;
  found.matches.splice(options.limit ?? total);
  return { ...project.carried, version: data.version, text: question.text, total, ...found };
}

/** The command. */
export const main: Main = defineCommand({
  name: "query",
  description: "Refreshes the map, then finds a route, symbol, model or variable, or a file's importers.",
  usage: ['route "[METHOD] URL"', "symbol|model|env NAME", "importers FILE [--transitive]"],
  examples: ['freshmap query route "POST /api/links/42"', "freshmap query importers src/db.ts --transitive"],
  flags: {
    transitive: { type: "boolean", help: "Follow importers to the routes, pages and tests that they reach" },
    limit: { type: "integer", value: "N", help: "Return at most this many matches" },
    raw: { type: "boolean", help: "Print the answer as lines of text" },
    ...SCAN_FLAGS,
  },
  async run({ flags, operands: [kind, ...words] }) {
    if (kind === undefined) throw new Failure("usage", `Name a kind of query: ${QUERY_KINDS.join(", ")}. See --help.`);
    const data = await query({
      ...projectOptions(flags),
      ...checkQuestion({ kind, text: words.join(" "), transitive: flags.transitive }),
      limit: flags.limit,
      strictNames: flags["strict-names"],
      lockTimeout: flags["lock-timeout"],
    });
    const summary = (): string => summarizeAnswer(data);
    return { data, summary, raw: flags.raw ? `${summary()}\n` : undefined };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
