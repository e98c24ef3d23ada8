// `diff`: what the map gained and lost since a git ref.

import { Failure, quote } from "../lib/base/failure.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { diffMarkdown, summarizeDiff } from "../lib/check/diff/report.ts";
import { bareLines } from "../lib/check/io/bare-lines.ts";
import { diff } from "../lib/check/io/diff.ts";
import { SCAN_FLAGS } from "../lib/patch/io/update-flags.ts";
import { bareRows, IMPACT_FLAGS } from "../lib/query/impact/lines.ts";

export { type DiffData, type DiffOptions, diff } from "../lib/check/io/diff.ts";

/** The command. */
export const main: Main = defineCommand({
  name: "diff",
  description:
    "Shows the routes, models, exports and variables that the work tree has gained and lost since a git ref.",
  usage: ["REF [--merge-base] [--impact]"],
  examples: [
    "freshmap diff HEAD",
    "freshmap diff origin/main --merge-base --impact --raw",
    "freshmap diff HEAD --only commands --raw | sh -e",
  ],
  flags: {
    "merge-base": { type: "boolean", help: "Compare with the commit where REF and HEAD parted" },
    impact: { type: "boolean", help: "Add the changed symbols, what they reach, changed guards and broken imports" },
    ...IMPACT_FLAGS,
    limit: { type: "integer", value: "N", help: "Return at most this many items in each list" },
    raw: { type: "boolean", help: "Print Markdown for a pull request" },
    ...SCAN_FLAGS,
  },
  async run({ flags, operands: [ref = "", extra] }) {
    if (extra !== undefined)
      throw new Failure("usage", `diff compares one ref with the work tree, and ${quote(extra)} is a second.`);
    const data = await diff({
      ...projectOptions(flags),
      ref,
      mergeBase: flags["merge-base"],
      impact: flags.impact,
      only: flags.only,
      certain: flags.certain,
      limit: flags.limit,
      strictNames: flags["strict-names"],
      lockTimeout: flags["lock-timeout"],
    });
    const summary = (): string => summarizeDiff(data);
    if (!flags.raw) return { data, summary };
    const rows = flags.only && data.impact && bareRows(data.impact.reaches, flags.only);
    return { data, summary, raw: rows ? await bareLines(rows, data.caveats) : diffMarkdown(data, data.ref) };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
