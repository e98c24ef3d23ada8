// `map`: hash, patch and render in one process, under one lock.

import { Failure, quote } from "../lib/base/failure.ts";
import { refuseTogether } from "../lib/base/input/flags.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { readRequest } from "../lib/base/io/input.ts";
import { log } from "../lib/base/io/log.ts";
import {
  REPORT_FLAGS,
  type ReportOptions,
  readReport,
  reportOptions,
  withReport,
} from "../lib/check/dispatch/io/reported.ts";
import type { ReportData } from "../lib/check/dispatch/report.ts";
import { analyser } from "../lib/languages/io/analyser.ts";
import { OUTPUT_FLAGS } from "../lib/patch/io/output.ts";
import { cacheOptions, summarizeUpdate, UPDATE_FLAGS } from "../lib/patch/io/update-flags.ts";
import { type MapOptions as WriteOptions, type MapData as Written, writeMap } from "../lib/patch/io/write-map.ts";

/** What to map, and a report to compare with it. */
export type MapOptions = WriteOptions & ReportOptions;

/** The result of `map`. */
export type MapData = Written & Partial<ReportData>;

async function mapAndCompare(options: MapOptions): Promise<{ data: MapData; markdown(): string }> {
  const report = await readReport(options);
  if (report && options.check) throw new Failure("usage", "--check cannot be combined with --report.");
  const written = await writeMap(analyser, options);
  return options.check ? written : { ...written, data: await withReport(written.project, written, report, options) };
}

/** Writes or checks a project's Markdown map. Without `incremental` it is a full scan, which trusts no cache. */
export async function map(options: MapOptions = {}): Promise<MapData> {
  return (await mapAndCompare(options)).data;
}

/** The command. */
export const main: Main = defineCommand({
  name: "map",
  description: "Writes the project's Markdown map, by default to the setting output, or <state-dir>/<project name>.md.",
  usage: [
    "[ROOT] [--output FILE]",
    "[ROOT] [--output FILE] --incremental [-]",
    "[ROOT] [--output FILE] --check",
    "[ROOT] [--output FILE] --watch",
  ],
  examples: ["freshmap map . --output MAP.md", 'freshmap map --incremental --changed-files "src/a.ts,src/b.ts"'],
  flags: {
    incremental: { type: "boolean", help: "Parse only the files that have changed" },
    check: { type: "boolean", help: "Write nothing, and fail if the output is out of date" },
    watch: { type: "boolean", help: "Keep the map current, and print a line for each update" },
    quiet: { type: "boolean", short: "q", help: "Print only a failure, or what a full scan found to have drifted" },
    ...OUTPUT_FLAGS,
    ...UPDATE_FLAGS,
    ...REPORT_FLAGS,
  },
  async run({ flags, operands }) {
    const [root, extra] = [...operands.filter((operand) => operand !== "-"), ...(flags.root ? [flags.root] : [])];
    if (extra !== undefined) throw new Failure("usage", `map takes one project, and ${quote(extra)} is a second.`);
    refuseTogether(flags, "check", ["force"]);
    refuseTogether(flags, "quiet", ["raw"]);
    refuseTogether(flags, "watch", [
      "check",
      "raw",
      "quiet",
      "changed-files",
      "deleted-files",
      "expect-version",
      "report",
    ]);
    if (flags.watch && operands.includes("-")) throw new Failure("usage", "--watch reads no list of files.");
    const request = await readRequest(
      { flags: { ...flags, root }, operands: operands.filter((operand) => operand === "-") },
      false,
    );
    const options: MapOptions = {
      ...flags,
      ...reportOptions(flags, operands),
      ...(await cacheOptions(flags, request)),
    };
    if (flags.watch) {
      const { printUpdates } = await import("../lib/patch/io/watch/print-updates.ts");
      const { warmIndex } = await import("../lib/query/index/io/warm.ts");
      const resident = await (await import("./resident.ts")).reside(options);
      return {
        exitCode: await printUpdates(options, { ...resident, analyser, onVersion: warmIndex }, flags.json).finally(() =>
          resident.retire(),
        ),
      };
    }
    const { data, markdown } = await mapAndCompare(options);
    if (flags.incremental && !flags.check && data.version === 1 && data.full_scan)
      await log("info", "There was no cache yet, so this was a full scan.");
    const summary = (): string =>
      flags.check ? `${data.output} is up to date.` : `${summarizeUpdate(data)}\nThe map is in ${data.output}`;
    // Cron mails whatever is printed.
    const drift = data.drift.length > 0 ? `The map of ${quote(data.root)} had drifted.\n${summary()}\n` : "";
    return { data, summary, raw: flags.quiet ? drift : flags.raw ? markdown() : undefined };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
