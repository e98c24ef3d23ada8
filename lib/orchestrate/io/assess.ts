// Assesses a run's current state: what is flagged, what needs approval, and its report.
import { warningFor } from "../approval.ts";
import type { Run } from "../journal.ts";
import { nextStep } from "../machine.ts";
import { expertsOf } from "../read.ts";
import { type Report, reportOf } from "../report.ts";
import { unsettledChanges } from "./changes.ts";
import { commandFor, type RunContext } from "./context.ts";
import { type Review, reviewPlan } from "./review.ts";
import { loadData } from "./store.ts";

async function warningOf(context: RunContext, run: Run, review: Review): Promise<string | null> {
  if (run.state === "ORCHESTRATION_EXECUTION") return null;
  const next = nextStep(run);
  const flagged = (next ? expertsOf(run.plan).slice(next.index) : []).flatMap((step) => {
    const paths = review.get(step.name)?.paths;
    return paths ? { step, paths } : [];
  });
  const changes = await unsettledChanges(context, run).catch((error: unknown) => {
    // The failure itself must still be reported when the protected files cannot be checked.
    if (run.state !== "FAILED") throw error;
    return [];
  });
  const unsettled = run.baseline && changes.length > 0 ? { step: run.baseline.step, changes } : undefined;
  return warningFor({ flagged, unsettled }, context.project.lang);
}

/** Reports a run. `review` is that of its plan, if it has been made. */
export async function assess(context: RunContext, run: Run, review?: Review): Promise<Report> {
  const flagged = review ?? (await reviewPlan(context, run.plan));
  const output = run.state === "COMPLETED" ? run.steps.at(-1)?.done?.output : undefined;
  const resumable = run.run_id !== "" && (run.state === "FAILED" || run.state === "ORCHESTRATION_PLANNING");
  return reportOf(run, flagged, {
    warning: await warningOf(context, run, flagged),
    result: output === undefined ? null : loadData(context.project, run.run_id, output),
    next_command: resumable ? commandFor(context, "resume", run.run_id) : null,
  });
}
