// `diff`: what the map gained and lost since a git ref.

import { Failure, quote } from "../lib/base/failure.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { openProject, type Project } from "../lib/base/io/project.ts";
import { resolveCommit } from "../lib/query/diff/io/objects.ts";
import { pastMap } from "../lib/query/diff/io/past-map.ts";
import { diffMarkdown, summarizeDiff } from "../lib/query/diff/report.ts";
import { subtract } from "../lib/query/diff/subtract.ts";
import type { Difference } from "../lib/render/section.ts";
import { cacheSettings } from "../lib/update/io/baseline.ts";
import { currentSnapshot } from "../lib/update/io/current-map.ts";
import { type CacheOptions, SCAN_FLAGS } from "../lib/update/io/update-flags.ts";
import { mapOf } from "../lib/update/snapshot.ts";

/** What to compare the work tree with. */
export interface DiffOptions extends CacheOptions {
  /** A branch, tag, commit or any other name that git knows for one. */
  ref: string;
  /** Compare with the commit where `ref` and HEAD parted, as a pull request does. */
  mergeBase?: boolean | undefined;
}

/** The result of `diff`. `parsed` is how many of the commit's files were parsed. */
export type DiffData = Project["carried"] &
  Difference & { version: number; ref: string; commit: string; parsed: number };

/** Refreshes the map and compares it with that of a commit. Only the state folder is written to. */
export async function diff(options: DiffOptions): Promise<DiffData> {
  const ref = options.ref.trim();
  const project = await openProject(options);
  const commit = await resolveCommit(project.root, ref, options.mergeBase === true);
  const { data, snapshot } = await currentSnapshot(project, options);
  const { map: past, parsed } = await pastMap(project, cacheSettings(project, options.strictNames), commit, snapshot);
  const today = mapOf(snapshot);
  const [added, removed] = [subtract(today, past), subtract(past, today)];
  return { ...project.carried, version: data.version, ref, commit, parsed, added, removed };
}

/** The command. */
export const main: Main = defineCommand({
  name: "diff",
  description:
    "Shows the routes, models, exports and variables that the work tree has gained and lost since a git ref.",
  usage: ["REF [--merge-base]"],
  examples: ["freshmap diff HEAD", "freshmap diff origin/main --merge-base --raw"],
  flags: {
    "merge-base": { type: "boolean", help: "Compare with the commit where REF and HEAD parted" },
    raw: { type: "boolean", help: "Print Markdown for a pull request" },
    ...SCAN_FLAGS,
  },
  async run({ flags, operands: [ref, extra] }) {
    if (!ref?.trim()) throw new Failure("usage", "Name a git ref to compare with, such as HEAD or main.");
    if (extra !== undefined)
      throw new Failure("usage", `diff compares one ref with the work tree, and ${quote(extra)} is a second.`);
    const data = await diff({
      ...projectOptions(flags),
      ref,
      mergeBase: flags["merge-base"],
      strictNames: flags["strict-names"],
      lockTimeout: flags["lock-timeout"],
    });
    return { data, summary: () => summarizeDiff(data), raw: flags.raw ? diffMarkdown(data, data.ref) : undefined };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
