// What other runs in the same project did, or are doing, so that a run is not blamed for it.
import * as v from "valibot";
import type { Project } from "../../base/io/project.ts";
import { protectedFilesSchema, type Run } from "../journal.ts";
import { nextStep } from "../machine.ts";
import type { Claim, ProtectedFiles } from "../protection.ts";
import { runIds } from "./history.ts";
import { loadData, observeRun } from "./store.ts";

/** The other runs' work since some moment. */
export interface Neighbours {
  /** The protected places that their running steps may change. */
  claims: Claim[];
  /** The `modifies` of their steps that were running at any time since. */
  modifies: string[];
  /** The protected files as they were at that moment, with the approved changes that those runs have made since. */
  withApproved(files: ProtectedFiles): ProtectedFiles;
}

async function otherRuns(project: Project, ownId: string): Promise<Run[]> {
  const runs: Run[] = [];
  for (const id of runIds(project).filter((each) => each !== ownId)) {
    // A journal that cannot be read excuses nothing.
    const run = await observeRun(project, id).catch(() => undefined);
    if (run?.root === project.root) runs.push(run);
  }
  return runs;
}

/** Call it after reading the disk: a step that made a change by then is still running, or has recorded its end. */
export async function neighboursOf(project: Project, ownId: string, since: number): Promise<Neighbours> {
  const runs = await otherRuns(project, ownId);
  const now = Date.now();
  const ended = runs
    .flatMap(({ run_id, applied = [] }) => applied.map((each) => ({ ...each, run_id })))
    .filter(({ time }) => since <= time && time <= now)
    .sort((a, b) => a.time - b.time);
  const running = runs.filter(({ state }) => state === "ORCHESTRATION_EXECUTION");
  return {
    claims: running.flatMap(({ baseline }) => baseline?.claims ?? []),
    modifies: [...ended, ...running.map((run) => nextStep(run)?.step)].flatMap((step) => step?.modifies ?? []),
    withApproved: (before) =>
      ended.reduce((files, { run_id, paths, snapshot }) => {
        const left = snapshot === undefined ? undefined : loadData(project, run_id, snapshot).files;
        return v.is(protectedFilesSchema, left)
          ? [...files.filter(({ path }) => !paths.includes(path)), ...left]
          : files;
      }, before),
  };
}
