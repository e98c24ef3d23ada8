// Executes an approved run: one step at a time, each journalled before it starts and after it ends.
import { writeStderr } from "../../base/io/stdio.ts";
import { elapsed, plain } from "../display.ts";
import type { Run, StepError } from "../journal.ts";
import { advance, nextStep, type RunEvent } from "../machine.ts";
import type { Verdict } from "../outcome.ts";
import { HANDLER } from "../read.ts";
import { explainFailure, type FailureContext } from "../recovery.ts";
import type { Data, Step } from "../schema.ts";
import { STOP_WORDS } from "../stop-words.ts";
import { commandFor, interruptible, type RunContext, reasonOf } from "./context.ts";
import { callExpert } from "./expert.ts";
import { readProtectedFiles } from "./protected-files.ts";
import type { Review } from "./review.ts";
import { cancelFile, loadData, saveData, saveRun } from "./store.ts";

/** The run being driven. `run` is replaced as things happen. */
interface Driver {
  context: RunContext;
  review: Review;
  signal: AbortSignal;
  run: Run;
}

function record(driver: Driver, event: RunEvent): void {
  driver.run = saveRun(driver.context.project, advance(driver.run, event));
}

function show(label: string, step: Step, state: string): void {
  writeStderr(`[${label}] ${plain(step.name)}: ${state}\n`);
}

type TimedVerdict = Verdict & { duration_ms: number };

async function call(driver: Driver, label: string, step: Step, input: Data): Promise<TimedVerdict> {
  const { context, signal, run } = driver;
  const { project } = context;
  const claims = driver.review.get(step.name)?.claims ?? [];
  const before = readProtectedFiles(project.root, context.protectedPaths);
  // A handler must not replace the baseline while its failed step has undeclared changes.
  const baseline = run.baseline ?? {
    step: step.name,
    snapshot: saveData(project, run.run_id, { files: before }),
    claims,
  };
  driver.run = saveRun(project, { ...run, baseline });
  show(label, step, "running");
  const started = performance.now();
  const { verdict, settled } = await callExpert(context, { step, input, claims, before, signal, runId: run.run_id });
  const duration_ms = Math.round(performance.now() - started);
  if (settled) driver.run = run;
  show(label, step, `${verdict.status} (${elapsed(duration_ms)})`);
  return { ...verdict, duration_ms };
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
    for (const step of plan.steps.slice(shown, next?.index)) show(label(shown++), step, "kept");
    shown++;
    if (!next) record(driver, { type: "completed" });
    else if (signal.aborted) record(driver, { type: "interrupted", reason: reasonOf(signal) });
    else {
      // What was just handed on is taken from memory: a step such as `git clean -x` removes the state folder.
      const stored = (address: string): Data =>
        address === handedOn?.address ? handedOn.data : loadData(context.project, run_id, address);
      const input = next.input === undefined ? (plan.input ?? {}) : stored(next.input);
      driver.run = advance(driver.run, { type: "step_started" });
      const { duration_ms, ...verdict } = await call(driver, label(next.index), next.step, input);
      if (verdict.status === "success") {
        handedOn = { address: saveData(context.project, run_id, verdict.data), data: verdict.data };
        record(driver, { type: "step_succeeded", output: handedOn.address, duration_ms });
      } else if (verdict.status === "failure") {
        record(driver, { type: "step_failed", error: verdict.error, duration_ms });
        await handleFailure(driver, verdict.error, input);
      } else record(driver, { type: "interrupted", reason: reasonOf(signal) });
    }
  }
  return driver.run;
}

/** Drives an approved run, whose lock the caller holds, until it is completed, has failed or is interrupted. */
export function drive(context: RunContext, run: Run, review: Review): Promise<Run> {
  writeStderr(`Run ${run.run_id}${context.terminal ? ` (to interrupt: Ctrl-C, or type ${STOP_WORDS})` : ""}\n`);
  return interruptible(context, cancelFile(context.project, run.run_id), (signal, catchUp) =>
    execute({ context, review, signal, run: advance(run, { type: "approved" }) }, catchUp),
  );
}
