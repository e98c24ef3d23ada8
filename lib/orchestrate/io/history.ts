// The list of a project's runs, and the removal of old ones.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../../base/failure.ts";
import { log } from "../../base/io/log.ts";
import type { Project } from "../../base/io/project.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { isRunId } from "../journal.ts";
import type { RunListing } from "../report.ts";
import { expired, KEPT_RUNS } from "../retention.ts";
import { hasJournal, observeRun, RUNS, runPath, withRun } from "./store.ts";

/** The ids of the runs, newest first. */
export function runIds({ stateDir }: Project): string[] {
  const dir = join(stateDir, RUNS);
  return statusOf(dir)?.isDirectory() ? readdirSync(dir).filter(isRunId).sort().reverse() : [];
}

/** The runs, newest first. */
export async function listRuns(project: Project): Promise<RunListing[]> {
  const runs: RunListing[] = [];
  for (const run_id of runIds(project)) {
    try {
      if (!hasJournal(project, run_id)) continue;
      const { plan, state } = await observeRun(project, run_id);
      runs.push({ run_id, name: plan.name ?? null, state });
    } catch (error) {
      runs.push({ run_id, name: null, state: null, problem: causeOf(error) });
    }
  }
  return runs;
}

/** Removes old runs, but none that is being driven and none whose journal cannot be read. */
export async function pruneRuns(project: Project): Promise<void> {
  if (runIds(project).length <= KEPT_RUNS) return;
  for (const id of expired(await listRuns(project))) {
    const remove = (): void => rmSync(runPath(project, id), { recursive: true, force: true });
    try {
      await withRun(project, id, remove, () => {}, 0);
    } catch (error) {
      // Another process may have pruned it first.
      if (statusOf(runPath(project, id))) await log("warn", `The old run ${id} was not removed: ${causeOf(error)}`);
    }
  }
}
