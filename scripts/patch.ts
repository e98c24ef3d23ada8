// `patch`: applies changed and deleted files to the map's cache.

import { Failure } from "../lib/base/failure.ts";
import { refuseTogether } from "../lib/base/input/flags.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { readRequest } from "../lib/base/io/input.ts";
import { openProject } from "../lib/base/io/project.ts";
import {
  REPORT_FLAGS,
  type ReportOptions,
  readReport,
  reportOptions,
  withReport,
} from "../lib/check/dispatch/io/reported.ts";
import type { ReportData } from "../lib/check/dispatch/report.ts";
import { analyser } from "../lib/languages/io/analyser.ts";
import { withMapLock } from "../lib/patch/io/cache-file.ts";
import { updateCache } from "../lib/patch/io/current-map.ts";
import type { UpdateData } from "../lib/patch/io/update.ts";
import { type CacheOptions, cacheOptions, summarizeUpdate, UPDATE_FLAGS } from "../lib/patch/io/update-flags.ts";

/** What to apply. With no list, with a report or with `scope: "all"`, the whole project is compared with the cache. */
export interface PatchOptions extends CacheOptions, ReportOptions {
  scope?: "all" | "listed" | undefined;
  /** Restore the previous version instead. */
  rollback?: boolean | undefined;
}

/** The result of `patch`. */
export type PatchData = UpdateData & Partial<ReportData>;

/** Updates the cache. With no usable one, it scans the whole project whatever is listed. */
export async function patch(options: PatchOptions = {}): Promise<PatchData> {
  const project = await openProject(options);
  if (options.rollback) {
    const { rollBack } = await import("../lib/patch/io/stored.ts");
    return withMapLock(project, options.lockTimeout, async () =>
      rollBack(analyser.languages, project, options.expectVersion),
    );
  }
  const report = await readReport(options);
  const listed = !report && options.scope !== "all" && (options.paths ?? options.changedFiles ?? options.deletedFiles);
  const update = await updateCache(analyser, project, { ...options, verify: true }, listed ? "listed" : "sweep");
  return withReport(project, { data: update.data, update }, report, options);
}

/** The command. */
export const main: Main = defineCommand({
  name: "patch",
  description: "Applies changed and deleted files to the map's cache. With no list, it finds them itself.",
  usage: ["[PATH | FOLDER | GLOB | -]...", "--rollback"],
  examples: ["freshmap patch src/api/route.ts", "git diff --name-only -z | freshmap patch -z -"],
  flags: { ...UPDATE_FLAGS, ...REPORT_FLAGS, rollback: { type: "boolean", help: "Restore the previous version" } },
  async run(invocation) {
    const { flags, operands } = invocation;
    refuseTogether(flags, "rollback", ["changed-files", "deleted-files", "report"]);
    if (flags.rollback && operands.some((operand) => operand !== "-"))
      throw new Failure("usage", "--rollback takes no paths.");
    const request = await readRequest(
      invocation,
      !(flags.rollback || flags.report || flags["changed-files"] || flags["deleted-files"]),
    );
    const data = await patch({
      ...(await cacheOptions(flags, request)),
      ...reportOptions(flags, operands),
      scope: request.piped.scope,
      rollback: flags.rollback,
    });
    return { data, summary: () => summarizeUpdate(data) };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
