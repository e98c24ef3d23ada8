// `check`: what a change has broken.

import { resolve } from "node:path";
import { Failure, quote } from "../lib/base/failure.ts";
import { refuseTogether } from "../lib/base/input/flags.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { repositoryAround } from "../lib/base/io/repository.ts";
import { checkText } from "../lib/check/formats/text.ts";
import { bareLines } from "../lib/check/io/bare-lines.ts";
import { runCheck } from "../lib/check/io/check.ts";
import { FORMATS, formatted } from "../lib/check/io/format.ts";
import { SCAN_FLAGS } from "../lib/patch/io/update-flags.ts";
import { bareRows, IMPACT_FLAGS } from "../lib/query/impact/lines.ts";

export type { Finding } from "../lib/check/finding.ts";
export { type CheckData, type CheckOptions, check } from "../lib/check/io/check.ts";

/** The command. */
export const main: Main = defineCommand({
  name: "check",
  description: "Says what the changes since a git ref have broken, and which tests to run. It fails on an error.",
  usage: ["[REF] [--merge-base] [--staged]", "--with OTHER", "--all"],
  examples: [
    "freshmap check",
    "freshmap check origin/main --merge-base --format markdown",
    "freshmap check --with ../other-work-tree",
    "freshmap check --only commands --raw | sh -e",
  ],
  flags: {
    "merge-base": { type: "boolean", help: "Compare with the commit where REF and HEAD parted" },
    staged: { type: "boolean", help: "Judge what is staged, in place of the work tree" },
    with: { type: "string", value: "OTHER", help: "Find what breaks when these changes meet a work tree's or a ref's" },
    all: { type: "boolean", help: "Judge the whole tree, by the rules that need no earlier state" },
    "or-all": { type: "boolean", help: "Outside a git repository, act as --all" },
    "fail-on": { type: "list", value: "RULE,...", help: "Fail on these rules' warnings too" },
    format: { type: "string", choices: FORMATS, help: "Print this in place of the envelope" },
    ...IMPACT_FLAGS,
    limit: { type: "integer", value: "N", help: "Return at most this many items in each list" },
    raw: { type: "boolean", help: "Print text, or with --only the bare list" },
    ...SCAN_FLAGS,
  },
  async run({ flags, operands: [ref, extra] }) {
    if (extra !== undefined)
      throw new Failure("usage", `check compares one ref with the work tree, and ${quote(extra)} is a second.`);
    refuseTogether(flags, "format", ["json"]);
    const { staged, only, certain, limit } = flags;
    const all = flags.all || (flags["or-all"] && !repositoryAround(resolve(flags.root ?? ".")));
    const { data, failure } = await runCheck({
      ...projectOptions(flags),
      ...{ ref, staged, all, only, certain, limit },
      with: flags.with,
      mergeBase: flags["merge-base"],
      failOn: flags["fail-on"]?.flatMap((list) => list.match(/[^\s,]+/g) ?? []),
      strictNames: flags["strict-names"],
      lockTimeout: flags["lock-timeout"],
    });
    const outcome = { data, failure, summary: () => checkText(data, only) };
    if (flags.format) return { ...outcome, raw: `${await formatted(data, flags.format)}\n` };
    if (!flags.raw) return outcome;
    const notes = failure ? [failure.message, ...data.caveats] : data.caveats;
    return { ...outcome, raw: only ? await bareLines(bareRows(data, only), notes) : `${checkText(data)}\n` };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
