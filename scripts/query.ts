// `query`: refreshes the map, then answers one question from it.
import { Failure } from "../lib/base/failure.ts";
import type { Piped } from "../lib/base/input/piped.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { NUL_FLAG, projectOptions, readRequest } from "../lib/base/io/input.ts";
import { log } from "../lib/base/io/log.ts";
import { SCAN_FLAGS } from "../lib/patch/io/update-flags.ts";
import { checkQuestion, KIND_FLAGS, KIND_NAMES, kindNamed, summarizeAnswer } from "../lib/query/answer.ts";
import { query } from "../lib/query/io/query.ts";
import { QUERY_KINDS } from "../lib/query/kinds/list.ts";

export { type QueryData, type QueryOptions, query } from "../lib/query/io/query.ts";

/** The paths that came down a pipe. A list of the whole project says nothing of what has changed. */
function changedIn({ scope, files, changed_files, deleted_files, added, changed, removed }: Piped): string[] {
  return [scope === "all" ? [] : files, changed_files, deleted_files, added, changed, removed].flatMap(
    (list) => list ?? [],
  );
}

/** The command. */
export const main: Main = defineCommand({
  name: "query",
  description: "Refreshes the map, then answers one question from it.",
  usage: QUERY_KINDS.map(({ name, usage, help }) => `${`${name} ${usage}`.padEnd(20)}  Finds ${help}`),
  examples: QUERY_KINDS.flatMap(({ name, example }) => (example ? `freshmap query ${name} ${example}` : [])),
  flags: {
    ...KIND_FLAGS,
    limit: { type: "integer", value: "N", help: "Return at most this many items in each list" },
    raw: { type: "boolean", help: "Print the answer as lines of text" },
    ...SCAN_FLAGS,
    ...NUL_FLAG,
  },
  async run({ flags, operands: [kind, ...words] }) {
    if (kind === undefined) throw new Failure("usage", `Name a kind of query: ${KIND_NAMES.join(", ")}. See --help.`);
    const { takesTargets, bareLines } = kindNamed(kind);
    const { project, named, piped } = takesTargets
      ? await readRequest({ flags, operands: words }, false)
      : { project: projectOptions(flags), named: words, piped: {} };
    const targets = takesTargets && { targets: named, files: words.includes("-") ? changedIn(piped) : undefined };
    const data = await query({
      ...checkQuestion({ ...flags, kind, text: named.join(" "), ...targets }),
      ...project,
      strictNames: flags["strict-names"],
      lockTimeout: flags["lock-timeout"],
    });
    const summary = (): string => summarizeAnswer({ ...data, limit: flags.limit });
    if (!flags.raw) return { data, summary };
    const bare = bareLines?.(data);
    for (const caveat of bare ? data.caveats : []) await log("warn", caveat);
    return { data, summary, raw: (bare ?? [summary()]).map((line) => `${line}\n`).join("") };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
