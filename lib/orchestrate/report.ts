// The data that `orchestrate` returns, and its summary on a terminal.
import { commandOf, elapsed, glimpse, listed, named, plain } from "./display.ts";
import { planDigest } from "./identity.ts";
import type { Run, StepError, StepRecord } from "./journal.ts";
import { describeError } from "./recovery.ts";
import type { Data, Plan } from "./schema.ts";

/** One step of a report. `protected_paths` are those that it may change. */
export interface StepReport {
  name: string;
  status: StepRecord["status"];
  requires_special_approval: boolean;
  protected_paths: string[];
  /** The files that it changed outside its `modifies`. A step without that field is not watched. */
  undeclared: string[];
  duration_ms: number | null;
}

/** A run in the list that `status` gives. One whose journal cannot be read has a `problem` and no state. */
export interface RunListing {
  run_id: string;
  name: string | null;
  state: Run["state"] | null;
  problem?: string;
}

/** A plan or a run, as every action reports it. A plan that has not become a run has no `run_id`. */
export interface Report {
  run_id: string | null;
  state: Run["state"];
  plan_digest: string;
  plan: Plan;
  steps: StepReport[];
  /** The PromptExpert's warning, if what is left to run needs approval. */
  warning: string | null;
  /** The last step's data, once the run is completed. */
  result: Data | null;
  error: StepError | null;
  /** The error handler's data; the built-in handler's if `on_failure` failed too. */
  recovery: Data | null;
  recovery_error: StepError | null;
  interruption: string | null;
  /** The command that starts or resumes it, without any approval. */
  next_command: string | null;
  runs?: RunListing[];
}

/** For each flagged expert, by name, the protected paths that it may change. */
export type Flagged = ReadonlyMap<string, { paths: string[] }>;

/** Reports a run. */
export function reportOf(
  run: Run,
  flagged: Flagged,
  rest: Pick<Report, "warning" | "result" | "next_command">,
): Report {
  return {
    run_id: run.run_id || null,
    state: run.state,
    plan_digest: planDigest(run.plan),
    steps: run.steps.map(({ name, status, duration_ms, undeclared = [] }) => ({
      name,
      status,
      requires_special_approval: flagged.has(name),
      protected_paths: flagged.get(name)?.paths ?? [],
      undeclared: status === "pending" ? [] : undeclared,
      duration_ms: status === "pending" ? null : (duration_ms ?? null),
    })),
    ...rest,
    error: run.error ?? null,
    recovery: run.recovery ?? null,
    recovery_error: run.recovery_error ?? null,
    interruption: run.interruption ?? null,
    plan: run.plan,
  };
}

/** One line for each step: its state, time, name and command. A flagged step is marked with `!`. */
export function stepTable({ steps, plan }: Report): string[] {
  const width = Math.min(30, Math.max(...steps.map(({ name }) => plain(name).length)));
  return steps.map(({ name, status, duration_ms, requires_special_approval }, index) => {
    const state = `${status}${duration_ms === null ? "" : ` ${elapsed(duration_ms)}`}`.padEnd(15);
    const mark = requires_special_approval ? "!" : " ";
    return `${mark} ${state} ${plain(name).padEnd(width)}  ${commandOf(plan.steps[index] ?? {})}`;
  });
}

/** A report for a person. `steps` is false when they were just seen running. */
export function summarize(report: Report, steps: boolean): string {
  const { run_id, plan, error, recovery_error, interruption, result, warning, next_command, runs = [] } = report;
  const others = runs.filter((each) => each.run_id !== run_id);
  return [
    ...(warning ? [warning, ""] : []),
    `${run_id ? `Run ${run_id}` : "Plan"}${plan.name ? ` ${named(plan.name)}` : ""}: ${report.state}`,
    ...(steps ? stepTable(report) : []),
    ...report.steps.flatMap(({ name, undeclared }) =>
      undeclared.length > 0
        ? `${named(name)} changed files outside its "modifies": ${listed(undeclared.map(named))}`
        : [],
    ),
    ...[error, recovery_error].flatMap((each) => (each ? `${named(each.step)} failed: ${describeError(each)}` : [])),
    ...(interruption ? [`Interrupted: ${plain(interruption)}`] : []),
    ...(result ? [`Result: ${glimpse(result)}`] : []),
    ...(warning ? [`Digest: ${report.plan_digest}`] : []),
    ...(next_command ? [`Next: ${plain(next_command)}`] : []),
    ...(others.length > 0 ? ["", "Other runs:"] : []),
    ...others.slice(0, 10).map((each) => plain(`  ${each.run_id}  ${each.state ?? "unreadable"}  ${each.name ?? ""}`)),
  ].join("\n");
}
