// The actions that plan and start work: `plan`, `run` and `resume`.
import { randomBytes } from "node:crypto";
import { Failure, quote } from "../../base/failure.ts";
import { log } from "../../base/io/log.ts";
import { ensureStateDir } from "../../base/io/project.ts";
import { removeAbandoned } from "../../base/io/write.ts";
import type { Approval } from "../approval.ts";
import { named, plain } from "../display.ts";
import { type Run, runId } from "../journal.ts";
import { advance, newRun } from "../machine.ts";
import { failureMessage } from "../recovery.ts";
import { type Report, stepTable } from "../report.ts";
import { typedRequest } from "../stop-words.ts";
import { commandFor, type RunContext } from "./context.ts";
import { drive } from "./drive.ts";
import { passGate } from "./gate.ts";
import { pruneRuns } from "./history.ts";
import { obtainPlan, type PlanSource } from "./planning.ts";
import { assess, type Review, reviewPlan } from "./review.ts";
import { loadIdle, loadRun, RUNS, runPath, saveRun, withRun } from "./store.ts";

/** What `plan`, `run` and `resume` are given. */
export interface Request extends PlanSource, Approval {
  /** For `resume`: the name of a step to run again, with all after it. */
  from?: string | undefined;
  /** The arguments that gave the plan and its input, to be repeated in the commands that are printed. */
  sourceArgs?: readonly string[] | undefined;
}

function own<Result>(context: RunContext, id: string, work: () => Promise<Result>): Promise<Result> {
  return withRun(context.project, id, work, () => {
    const message = `Another process is driving the run ${id}. Wait for it, or stop it with: ${plain(commandFor(context, "cancel", id))}`;
    throw new Failure("lock_timeout", message, { run_id: id });
  });
}

async function create<Result>(context: RunContext, draft: Run, work: (run: Run) => Promise<Result>): Promise<Result> {
  const { project } = context;
  const run_id = runId(new Date(), randomBytes(2).toString("hex"));
  ensureStateDir(project, RUNS, run_id);
  return own(context, run_id, async () => {
    const run = saveRun(project, { ...draft, run_id });
    await pruneRuns(project);
    return work(run);
  });
}

function reopen<Result>(context: RunContext, id: string, work: (run: Run) => Promise<Result>): Promise<Result> {
  // Reading first leaves a journal that cannot be used exactly as it was, with no lock file beside it.
  loadRun(context.project, id);
  return own(context, id, () => {
    removeAbandoned(runPath(context.project, id));
    return work(loadIdle(context.project, id));
  });
}

async function draftOf(context: RunContext, request: Request): Promise<Run> {
  return newRun("", context.project.root, await obtainPlan(context, request), request.goal);
}

/** Gives a run its next plan. A planner's is journalled at once, since asking again could give another. */
async function revise(context: RunContext, earlier: Run, request: Request): Promise<Run> {
  const { root } = context.project;
  if (earlier.root !== root && request.plan === undefined && request.planner === undefined) {
    const message = `The run ${earlier.run_id} was started in another folder, ${named(earlier.root)}. Give that as --root, or name the plan to run here with --plan FILE.`;
    throw new Failure("bad_input", message, { run_id: earlier.run_id });
  }
  const plan = await obtainPlan(context, request, earlier);
  const { from } = request;
  const redoFrom =
    from === undefined ? undefined : plan.steps.findIndex(({ name }) => name.normalize() === from.normalize());
  if (redoFrom === -1) throw new Failure("usage", `--from: the plan has no step ${quote(from ?? "")}.`);
  const run = { ...advance(earlier, { type: "planned", plan, redoFrom }), root, goal: request.goal ?? earlier.goal };
  return request.planner === undefined ? run : saveRun(context.project, run);
}

async function conclude(context: RunContext, run: Run, review: Review, { planner }: Request): Promise<Report> {
  const report = await assess(context, run, review);
  const resume = plain(report.next_command ?? "");
  if (run.state === "COMPLETED") return report;
  if (run.error) {
    const handled = run.plan.on_failure && !run.recovery_error && !run.interruption ? run.recovery : undefined;
    throw new Failure("step_failed", failureMessage(run.error, run.recovery_error, handled, resume), report);
  }
  const stopped = `The run ${run.run_id} was interrupted (${plain(run.interruption ?? "")})`;
  if (planner !== undefined && typedRequest(run.interruption ?? "") === "replan") {
    const replanned = await assess(context, await revise(context, run, { planner }));
    const message = `${stopped}, and the planner wrote a new plan:\n${stepTable(replanned).join("\n")}\nTo run it: ${resume}`;
    throw new Failure("interrupted", message, replanned);
  }
  const message = `${stopped} and is back in planning.\nTo go on (add --plan FILE if you edit the plan): ${resume}`;
  throw new Failure("interrupted", message, report);
}

async function approve(context: RunContext, run: Run, request: Request, again: readonly string[]): Promise<Review> {
  const review = await reviewPlan(context, run.plan);
  await passGate(context, await assess(context, run, review), request, commandFor(context, ...again));
  return review;
}

async function execute(context: RunContext, run: Run, request: Request, review: Review): Promise<Report> {
  return conclude(context, await drive(context, run, review), review, request);
}

/** Checks and flags a plan, and runs no step. A planner's plan is kept as a run, or as the next plan of the run `id`. */
export async function planRun(context: RunContext, request: Request, id?: string): Promise<Report> {
  if (id !== undefined) return reopen(context, id, async (run) => assess(context, await revise(context, run, request)));
  const draft = await draftOf(context, request);
  if (request.planner !== undefined) return create(context, draft, (run) => assess(context, run));
  return { ...(await assess(context, draft)), next_command: commandFor(context, "run", ...(request.sourceArgs ?? [])) };
}

/** Starts a run. */
export async function startRun(context: RunContext, request: Request): Promise<Report> {
  const draft = await draftOf(context, request);
  const written = request.planner === undefined;
  const review = written ? await approve(context, draft, request, ["run", ...(request.sourceArgs ?? [])]) : undefined;
  return create(context, draft, async (run) =>
    execute(context, run, request, review ?? (await approve(context, run, request, ["resume", run.run_id]))),
  );
}

/** Goes on with a run, keeping the finished steps whose definition and input are unchanged. */
export function resumeRun(context: RunContext, request: Request, id: string): Promise<Report> {
  return reopen(context, id, async (earlier) => {
    const run = await revise(context, earlier, request);
    const repeated = request.planner === undefined ? (request.sourceArgs ?? []) : [];
    const review = await approve(context, run, request, ["resume", id, ...repeated]);
    for (const { name, status } of earlier.steps) {
      if (status === "unknown") await log("warn", `The outcome of the step ${named(name)} is unknown: it is not kept.`);
    }
    return execute(context, run, request, review);
  });
}
