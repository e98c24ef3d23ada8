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
import { assess } from "./assess.ts";
import { drive } from "./drive.ts";
import { passGate } from "./gate.ts";
import { pruneRuns } from "./history.ts";
import { obtainPlan, type PlanSource } from "./planning.ts";
import { type Review, reviewPlan } from "./review.ts";
import { commandFor, type Session } from "./session.ts";
import { loadIdle, loadRun, RUNS, runPath, saveRun, withRun } from "./store.ts";

/** What `plan`, `run` and `resume` are given. */
export interface Request extends PlanSource, Approval {
  /** For `resume`: the name of a step to run again, with all after it. */
  from?: string | undefined;
  /** The arguments that gave the plan and its input, to be repeated in the commands that are printed. */
  sourceArgs?: readonly string[] | undefined;
}

function own<Result>(session: Session, id: string, work: () => Promise<Result>): Promise<Result> {
  return withRun(session.project, id, work, () => {
    const message = `Another process is driving the run ${id}. Wait for it, or stop it with: ${plain(commandFor(session, "cancel", id))}`;
    throw new Failure("lock_timeout", message, { run_id: id });
  });
}

async function create<Result>(session: Session, draft: Run, work: (run: Run) => Promise<Result>): Promise<Result> {
  const { project } = session;
  const run_id = runId(new Date(), randomBytes(2).toString("hex"));
  ensureStateDir(project, RUNS, run_id);
  return own(session, run_id, async () => {
    const run = saveRun(project, { ...draft, run_id });
    await pruneRuns(project);
    return work(run);
  });
}

function reopen<Result>(session: Session, id: string, work: (run: Run) => Promise<Result>): Promise<Result> {
  // Reading first leaves a journal that cannot be used exactly as it was, with no lock file beside it.
  loadRun(session.project, id);
  return own(session, id, () => {
    removeAbandoned(runPath(session.project, id));
    return work(loadIdle(session.project, id));
  });
}

async function draftOf(session: Session, request: Request): Promise<Run> {
  return newRun("", session.project.root, await obtainPlan(session, request), request.goal);
}

/** Gives a run its next plan. A planner's is journalled at once, since asking again could give another. */
async function revise(session: Session, earlier: Run, request: Request): Promise<Run> {
  const { root } = session.project;
  if (earlier.root !== root && request.plan === undefined && request.planner === undefined) {
    const message = `The run ${earlier.run_id} was started in another folder, ${named(earlier.root)}. Give that as --root, or name the plan to run here with --plan FILE.`;
    throw new Failure("bad_input", message, { run_id: earlier.run_id });
  }
  const plan = await obtainPlan(session, request, earlier);
  const { from } = request;
  const redoFrom =
    from === undefined ? undefined : plan.steps.findIndex(({ name }) => name.normalize() === from.normalize());
  if (redoFrom === -1) throw new Failure("usage", `--from: the plan has no step ${quote(from ?? "")}.`);
  const run = { ...advance(earlier, { type: "planned", plan, redoFrom }), root, goal: request.goal ?? earlier.goal };
  return request.planner === undefined ? run : saveRun(session.project, run);
}

async function conclude(session: Session, run: Run, review: Review, { planner }: Request): Promise<Report> {
  const report = await assess(session, run, review);
  const resume = plain(report.next_command ?? "");
  if (run.state === "COMPLETED") return report;
  if (run.error) {
    const handled = run.plan.on_failure && !run.recovery_error && !run.interruption ? run.recovery : undefined;
    throw new Failure("step_failed", failureMessage(run.error, run.recovery_error, handled, resume), report);
  }
  const stopped = `The run ${run.run_id} was interrupted (${plain(run.interruption ?? "")})`;
  if (planner !== undefined && typedRequest(run.interruption ?? "") === "replan") {
    const replanned = await assess(session, await revise(session, run, { planner }));
    const message = `${stopped}, and the planner wrote a new plan:\n${stepTable(replanned).join("\n")}\nTo run it: ${resume}`;
    throw new Failure("interrupted", message, replanned);
  }
  const message = `${stopped} and is back in planning.\nTo go on (add --plan FILE if you edit the plan): ${resume}`;
  throw new Failure("interrupted", message, report);
}

async function approve(session: Session, run: Run, request: Request, again: readonly string[]): Promise<Review> {
  const review = await reviewPlan(session, run.plan);
  await passGate(session, await assess(session, run, review), request, commandFor(session, ...again));
  return review;
}

async function execute(session: Session, run: Run, request: Request, review: Review): Promise<Report> {
  return conclude(session, await drive(session, run, review), review, request);
}

/** Checks and flags a plan, and runs no step. A planner's plan is kept as a run, or as the next plan of the run `id`. */
export async function planRun(session: Session, request: Request, id?: string): Promise<Report> {
  if (id !== undefined) return reopen(session, id, async (run) => assess(session, await revise(session, run, request)));
  const draft = await draftOf(session, request);
  if (request.planner !== undefined) return create(session, draft, (run) => assess(session, run));
  return { ...(await assess(session, draft)), next_command: commandFor(session, "run", ...(request.sourceArgs ?? [])) };
}

/** Starts a run. */
export async function startRun(session: Session, request: Request): Promise<Report> {
  const draft = await draftOf(session, request);
  const written = request.planner === undefined;
  const review = written ? await approve(session, draft, request, ["run", ...(request.sourceArgs ?? [])]) : undefined;
  return create(session, draft, async (run) =>
    execute(session, run, request, review ?? (await approve(session, run, request, ["resume", run.run_id]))),
  );
}

/** Goes on with a run, keeping the finished steps whose definition and input are unchanged. */
export function resumeRun(session: Session, request: Request, id: string): Promise<Report> {
  return reopen(session, id, async (earlier) => {
    const run = await revise(session, earlier, request);
    const repeated = request.planner === undefined ? (request.sourceArgs ?? []) : [];
    const review = await approve(session, run, request, ["resume", id, ...repeated]);
    for (const { name, status } of earlier.steps) {
      if (status === "unknown") await log("warn", `The outcome of the step ${named(name)} is unknown: it is not kept.`);
    }
    return execute(session, run, request, review);
  });
}
