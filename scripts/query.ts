// `query`: refreshes the map, then answers one question from it.
import { Failure } from "../lib/base/failure.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { checkQuestion, KIND_FLAGS, KIND_NAMES, summarizeAnswer } from "../lib/query/answer.ts";
import { query } from "../lib/query/io/query.ts";
import { QUERY_KINDS } from "../lib/query/kinds/list.ts";
import { SCAN_FLAGS } from "../lib/update/io/update-flags.ts";

export { type QueryData, type QueryOptions, query } from "../lib/query/io/query.ts";

/** The command. */
export const main: Main = defineCommand({
  name: "query",
  description: "Refreshes the map, then answers one question from it.",
  usage: QUERY_KINDS.map(({ name, usage, help }) => `${`${name} ${usage}`.padEnd(20)}  Finds ${help}`),
  examples: QUERY_KINDS.flatMap(({ name, example }) => (example ? `freshmap query ${name} ${example}` : [])),
  flags: {
    ...KIND_FLAGS,
    limit: { type: "integer", value: "N", help: "Return at most this many matches" },
    raw: { type: "boolean", help: "Print the answer as lines of text" },
    ...SCAN_FLAGS,
  },
  async run({ flags, operands: [kind, ...words] }) {
    if (kind === undefined) throw new Failure("usage", `Name a kind of query: ${KIND_NAMES.join(", ")}. See --help.`);
    const data = await query({
      ...checkQuestion({ ...flags, kind, text: words.join(" ") }),
      ...projectOptions(flags),
      strictNames: flags["strict-names"],
      lockTimeout: flags["lock-timeout"],
    });
    const summary = (): string => summarizeAnswer(data);
    return { data, summary, raw: flags.raw ? `${summary()}\n` : undefined };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
