// What `map` and `patch` do beyond their update: compare a report with it, and make it the next report's baseline.
import { Failure, quote } from "../../../base/failure.ts";
import type { Flags, FlagValues } from "../../../base/input/flags.ts";
import { log } from "../../../base/io/log.ts";
import type { Project } from "../../../base/io/project.ts";
import { readDocument } from "../../../base/io/read.ts";
import { readStdin } from "../../../base/io/stdio.ts";
import { decode } from "../../../base/text.ts";
import type { Update, UpdateData } from "../../../patch/io/update.ts";
import type { CacheOptions } from "../../../patch/io/update-flags.ts";
import type { Report, ReportData } from "../report.ts";
import { hasBaseline, storeBaseline } from "./baseline.ts";

/** The flags of a comparison with a report. */
export const REPORT_FLAGS = {
  report: { type: "string", value: "FILE", help: 'Compare an agent\'s report with the disk ("-": standard input)' },
  "strict-report": { type: "boolean", help: "Fail if the report is wrong, or a protected file has changed" },
  "keep-baseline": { type: "boolean", help: "Leave what the next report is compared with as it is" },
} as const satisfies Flags;

/** The options that those flags give. */
export interface ReportOptions {
  /** The path of an agent's report, relative to the current folder; "-" is standard input. */
  report?: string | undefined;
  /** Fail with `report_mismatch` if the report differs from the disk, or a protected file has changed. */
  strictReport?: boolean | undefined;
  /** Leave the state that the next report is compared with as it is, as an unattended update should. */
  keepBaseline?: boolean | undefined;
}

/** The options that the flags give. */
export function reportOptions(flags: FlagValues<typeof REPORT_FLAGS>, operands: readonly string[]): ReportOptions {
  if (flags.report === "-" && operands.includes("-"))
    throw new Failure("usage", "Standard input is the report or a list, not both.");
  return { report: flags.report, strictReport: flags["strict-report"], keepBaseline: flags["keep-baseline"] };
}

/** The report that the options name, if any. */
export async function readReport({ report, strictReport }: ReportOptions): Promise<Report | undefined> {
  if (report === undefined && strictReport) throw new Failure("usage", "--strict-report needs --report.");
  if (report === undefined) return undefined;
  const { parseReport } = await import("../report.ts");
  const text = report === "-" ? decode(readStdin()) : readDocument(report);
  return parseReport(text, report === "-" ? "Standard input" : quote(report), /^[^\0\uFFFD]{2,}\0/.test(text));
}

/** An update's data, with its comparison with the report. A strict one that fails keeps the baseline, so it fails again. */
export async function withReport<Data extends UpdateData>(
  project: Project,
  { data, update }: { data: Data; update: Update },
  report: Report | undefined,
  options: ReportOptions & CacheOptions,
): Promise<Data & Partial<ReportData>> {
  let result: Data & Partial<ReportData> = data;
  if (report) {
    const [{ compareWithDisk }, { mismatches }] = await Promise.all([import("./compare.ts"), import("../report.ts")]);
    const found = await compareWithDisk(project, update, report, options);
    result = { ...data, ...found, skipped: [...data.skipped, ...found.skipped] };
    const problems = mismatches(found);
    if (options.strictReport && problems.length > 0 && found.compared_with !== null) {
      throw new Failure("report_mismatch", `${problems.join(" ")} The map is up to date.`, result);
    }
    for (const problem of problems) await log("warn", problem);
  }
  if (!options.keepBaseline || !hasBaseline(project)) storeBaseline(project, update);
  return result;
}
