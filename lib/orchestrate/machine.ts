// The life of a run, as a pure function from a run and an event to the next run.
import { inputAddress, stepKey } from "./identity.ts";
import { JOURNAL_FORMAT, type Run, type StepError, type StepRecord } from "./journal.ts";
import type { Data, Plan, Step } from "./schema.ts";

/** Something that happens to a run. An event about a step is about the first one that has not succeeded. */
export type RunEvent =
  | { type: "planned"; plan: Plan; redoFrom?: number | undefined }
  | { type: "approved" }
  | { type: "step_started" }
  | { type: "step_succeeded"; output: string; duration_ms: number; undeclared?: string[] | undefined }
  | { type: "step_failed"; error: StepError; duration_ms: number; undeclared?: string[] | undefined }
  | { type: "handled"; recovery: Data; error?: StepError | undefined }
  | { type: "interrupted"; reason: string }
  | { type: "abandoned" }
  | { type: "completed" };

/** The step to run next, with the address of its stored input; the first step has the plan's instead. */
export function nextStep(run: Run): { step: Step; index: number; input: string | undefined } | undefined {
  const index = run.steps.findIndex(({ status }) => status !== "success");
  const step = run.plan.steps[index];
  return step && { step, index, input: run.steps[index - 1]?.done?.output };
}

function nextKey(run: Run): string {
  const next = nextStep(run);
  return next ? stepKey(next.step, next.input ?? inputAddress(run.plan)) : "";
}

function withNext(run: Run, change: (record: StepRecord) => StepRecord): Run {
  const at = nextStep(run)?.index;
  return { ...run, steps: run.steps.map((record, index) => (index === at ? change(record) : record)) };
}

/** Skips the steps that finished earlier with the definition and input they have now. */
function keepFinished(start: Run): Run {
  let run = start;
  for (let next = nextStep(run); next && run.steps[next.index]?.done?.key === nextKey(run); next = nextStep(run)) {
    run = withNext(run, (record) => ({ ...record, status: "success" }));
  }
  return run;
}

function replan(run: Run, plan: Plan, redoFrom = plan.steps.length): Run {
  const earlier = new Map(run.steps.map((record) => [record.name, record]));
  const steps = plan.steps.map(({ name }, index): StepRecord => {
    const record = earlier.get(name);
    return record?.done && index < redoFrom ? { ...record, status: "pending" } : { name, status: "pending" };
  });
  return keepFinished({ ...run, state: "ORCHESTRATION_PLANNING", plan, steps });
}

function endRunning(run: Run, status: "interrupted" | "unknown"): Run {
  const ended = withNext(run, (record) => (record.status === "running" ? { ...record, status } : record));
  return { ...ended, state: "ORCHESTRATION_PLANNING" };
}

/** Whether the event can happen to the run as it is. */
export function allows(run: Run, type: RunEvent["type"]): boolean {
  const executing = run.state === "ORCHESTRATION_EXECUTION";
  const status = run.steps.find((record) => record.status !== "success")?.status;
  switch (type) {
    case "planned":
      return !executing;
    case "approved":
      return run.state === "ORCHESTRATION_PLANNING" && (status === undefined || status === "pending");
    case "step_started":
      return executing && status === "pending";
    case "step_succeeded":
    case "step_failed":
      return executing && status === "running";
    case "handled":
      return run.state === "FAILED";
    case "interrupted":
    case "abandoned":
      return executing;
    case "completed":
      return executing && status === undefined;
  }
}

/** The run after the event. An event that the protocol forbids throws. */
export function advance(run: Run, event: RunEvent): Run {
  if (!allows(run, event.type)) throw new Error(`"${event.type}" cannot happen now, in the state ${run.state}`);
  switch (event.type) {
    case "planned":
      return replan(run, event.plan, event.redoFrom);
    case "approved": {
      const { error, recovery, recovery_error, interruption, baseline, ...rest } = run;
      return { ...rest, state: "ORCHESTRATION_EXECUTION" };
    }
    case "step_started":
      return withNext(run, ({ name }) => ({ name, status: "running" }));
    case "step_succeeded": {
      const { output, duration_ms, undeclared } = event;
      const done = { key: nextKey(run), output };
      return keepFinished(withNext(run, ({ name }) => ({ name, status: "success", duration_ms, done, undeclared })));
    }
    case "step_failed": {
      const { error, duration_ms, undeclared } = event;
      return {
        ...withNext(run, ({ name }) => ({ name, status: "failure", duration_ms, undeclared })),
        state: "FAILED",
        error,
      };
    }
    case "handled":
      return { ...run, recovery: event.recovery, recovery_error: event.error };
    case "interrupted":
      return { ...endRunning(run, "interrupted"), interruption: event.reason };
    case "abandoned":
      return { ...endRunning(run, "unknown"), interruption: "the process that drove it died" };
    case "completed":
      return { ...run, state: "COMPLETED" };
  }
}

/** A run that has a plan and has done nothing. */
export function newRun(id: string, root: string, plan: Plan, goal?: string): Run {
  const empty: Run = {
    format: JOURNAL_FORMAT,
    run_id: id,
    root,
    state: "ORCHESTRATION_PLANNING",
    goal,
    plan,
    steps: [],
  };
  return replan(empty, plan);
}
