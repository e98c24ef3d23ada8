// The actions on a run that another process may be driving: `status` and `cancel`.
import { closeSync, constants, openSync, rmSync } from "node:fs";
import { Failure, quote } from "../../base/failure.ts";
import { writeFailure } from "../../base/io/write.ts";
import type { Report } from "../report.ts";
import type { RunContext } from "./context.ts";
import { listRuns } from "./history.ts";
import { assess } from "./review.ts";
import { cancelFile, loadIdle, loadRun, observeRun, withRun } from "./store.ts";

const CANCEL_WAIT_SECONDS = 30;
const CANCEL_RETRY_SECONDS = 0.1;

/** Reports a run; with no id, the newest one that can be read, and a list of all. */
export async function runStatus(context: RunContext, id?: string): Promise<Report> {
  const { project } = context;
  if (id !== undefined) return assess(context, await observeRun(project, id));
  const runs = await listRuns(project);
  const newest = runs.find(({ state }) => state !== null) ?? runs[0];
  if (newest) return { ...(await runStatus(context, newest.run_id)), runs };
  const message = `There is no run in ${quote(project.stateDir)}. Start one with "freshmap orchestrate run PLAN".`;
  throw new Failure("bad_input", message, { runs });
}

function requestStop(path: string): undefined {
  try {
    closeSync(openSync(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW, 0o600));
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/** Stops the process that drives a run, waits for that, and reports the run. One that is not running is left as it is. */
export async function cancelRun(context: RunContext, id: string): Promise<Report> {
  const { project, signal } = context;
  loadRun(project, id);
  const request = cancelFile(project, id);
  const stopped = (): ReturnType<typeof loadIdle> => {
    rmSync(request, { force: true, recursive: true });
    return loadIdle(project, id);
  };
  // A driver clears old requests as it starts, so the request is made again until the lock is free.
  const deadline = performance.now() + CANCEL_WAIT_SECONDS * 1000;
  for (let wait = 0; performance.now() < deadline; wait = CANCEL_RETRY_SECONDS) {
    if (signal.aborted) throw new Failure("interrupted", `Gave up waiting for the run ${id} to stop.`, { run_id: id });
    const run = await withRun(project, id, stopped, () => requestStop(request), wait);
    if (run) return assess(context, run);
  }
  const message = `The run ${id} did not stop within ${CANCEL_WAIT_SECONDS} s. Its process may be suspended, or waiting for an approval: end it where it was started.`;
  throw new Failure("lock_timeout", message, { run_id: id });
}
