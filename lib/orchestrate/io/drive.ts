// Executes an approved run: one step at a time, each journalled before it starts and after it ends.

import { log } from "../../base/io/log.ts";
import { elapsed, listed, named, plain } from "../display.ts";
import type { Run, StepError } from "../journal.ts";
import { advance, nextStep, type RunEvent } from "../machine.ts";
import type { Verdict } from "../outcome.ts";
import { HANDLER } from "../read.ts";
import { explainFailure, type FailureContext } from "../recovery.ts";
import type { Data, Step } from "../schema.ts";
import { STOP_WORDS } from "../stop-words.ts";
import { scriptWrites } from "../writes.ts";
import { appliedBy } from "./changes.ts";
import { commandFor, interruptible, type RunContext, reasonOf } from "./context.ts";
import { type Call, callExpert } from "./expert.ts";
import { neighboursOf } from "./neighbours.ts";
import { readProtectedFiles } from "./protected-files.ts";
import type { Review } from "./review.ts";
import { cancelFile, loadData, saveData, saveRun } from "./store.ts";
import { changedBetween, outside, readTree, type Tree } from "./undeclared.ts";

/** The run being driven. `run` is replaced as things happen. */
interface Driver {
  context: RunContext;
  review: Review;
  signal: AbortSignal;
  run: Run;
  /** The project's files when they were last read, for a step with `modifies`. */
  tree?: Tree;
}

function record(driver: Driver, event: RunEvent): void {
  driver.run = saveRun(driver.context.project, advance(driver.run, event));
}

function show(label: string, step: Step, state: string): Promise<void> {
  return log("log", `[${label}] ${plain(step.name)}: ${state}`);
}

type TimedVerdict = Verdict & { duration_ms: number; undeclared: string[] | undefined };

/** The files that a step which has ended changed outside its `modifies`, and that are no other run's work. */
async function undeclaredBy(driver: Driver, { step, input, time, runId }: Call, before: Tree): Promise<string[]> {
  const { project, installPaths } = driver.context;
  driver.tree = readTree(project, before);
  const declared = [...(step.modifies ?? []), ...scriptWrites(step, input, installPaths, project.settings.output)];
  const found = await outside(project.root, changedBetween(before, driver.tree), declared);
  return found.length > 0 ? outside(project.root, found, (await neighboursOf(project, runId, time)).modifies) : [];
}

async function call(driver: Driver, label: string, step: Step, input: Data): Promise<TimedVerdict> {
  const { context, signal, run } = driver;
  const { project } = context;
  const claims = driver.review.get(step.name)?.claims ?? [];
  const time = Date.now();
  const tree = step.modifies && readTree(project, driver.tree);
  const before = readProtectedFiles(project.root, context.protectedPaths);
  // A handler must not replace the baseline while its failed step has undeclared changes.
  const baseline = run.baseline ?? {
    step: step.name,
    snapshot: saveData(project, run.run_id, { files: before }),
    claims,
    time,
  };
  driver.run = saveRun(project, { ...run, baseline });
  await show(label, step, "running");
  const started = performance.now();
  const made: Call = { step, input, claims, before, time, signal, runId: run.run_id };
  const { verdict, settled } = await callExpert(context, made);
  const duration_ms = Math.round(performance.now() - started);
  // If the protected files cannot be read, the verdict says so.
  const applied = [...(run.applied ?? []), ...(await appliedBy(context, made, step.modifies).catch(() => []))];
  driver.run = { ...(settled ? run : driver.run), ...(applied.length > 0 ? { applied } : {}) };
  const undeclared = tree && (await undeclaredBy(driver, made, tree));
  const aside = undeclared?.length ? `; outside its "modifies" it changed ${listed(undeclared.map(named))}` : "";
  await show(label, step, `${verdict.status} (${elapsed(duration_ms)})${aside}`);
  return { ...verdict, duration_ms, undeclared };
}

async function handleFailure(driver: Driver, error: StepError, input: Data): Promise<void> {
  const { run_id, plan } = driver.run;
  const resume_command = commandFor(driver.context, "resume", run_id);
  const failure: FailureContext = { ...error, input, run_id, resume_command };
  const verdict = plan.on_failure && (await call(driver, "handler", { ...plan.on_failure, name: HANDLER }, failure));
  if (verdict?.status === "success") return record(driver, { type: "handled", recovery: verdict.data });
  if (verdict?.status === "interrupted") driver.run = { ...driver.run, interruption: reasonOf(driver.signal) };
  const handlerError = verdict?.status === "failure" ? verdict.error : undefined;
  record(driver, { type: "handled", recovery: explainFailure(failure), error: handlerError });
}

async function execute(driver: Driver, catchUp: () => Promise<void>): Promise<Run> {
  const { context, signal } = driver;
  const { run_id, plan } = driver.run;
  const label = (index: number): string => `${index + 1}/${plan.steps.length}`;
  let shown = 0;
  let handedOn: { address: string; data: Data } | undefined;
  while (driver.run.state === "ORCHESTRATION_EXECUTION") {
    await catchUp();
    const next = nextStep(driver.run);
    for (const step of plan.steps.slice(shown, next?.index)) await show(label(shown++), step, "kept");
    shown++;
    if (!next) record(driver, { type: "completed" });
    else if (signal.aborted) record(driver, { type: "interrupted", reason: reasonOf(signal) });
    else {
      // What was just handed on is taken from memory: a step such as `git clean -x` removes the state folder.
      const stored = (address: string): Data =>
        address === handedOn?.address ? handedOn.data : loadData(context.project, run_id, address);
      const input = next.input === undefined ? (plan.input ?? {}) : stored(next.input);
      driver.run = advance(driver.run, { type: "step_started" });
      const { duration_ms, undeclared, ...verdict } = await call(driver, label(next.index), next.step, input);
      if (verdict.status === "success") {
        handedOn = { address: saveData(context.project, run_id, verdict.data), data: verdict.data };
        record(driver, { type: "step_succeeded", output: handedOn.address, duration_ms, undeclared });
      } else if (verdict.status === "failure") {
        record(driver, { type: "step_failed", error: verdict.error, duration_ms, undeclared });
        await handleFailure(driver, verdict.error, input);
      } else record(driver, { type: "interrupted", reason: reasonOf(signal) });
    }
  }
  return driver.run;
}

/** Drives an approved run, whose lock the caller holds, until it is completed, has failed or is interrupted. */
export async function drive(context: RunContext, run: Run, review: Review): Promise<Run> {
  await log("log", `Run ${run.run_id}${context.terminal ? ` (to interrupt: Ctrl-C, or type ${STOP_WORDS})` : ""}`);
  return interruptible(context, cancelFile(context.project, run.run_id), (signal, catchUp) =>
    execute({ context, review, signal, run: advance(run, { type: "approved" }) }, catchUp),
  );
}
