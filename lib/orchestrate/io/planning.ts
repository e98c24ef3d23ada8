// Where a plan comes from: a file, a value, or an outside planner.
import { Failure, quote } from "../../base/failure.ts";
import { readDocument } from "../../base/io/read.ts";
import type { Run } from "../journal.ts";
import { parsePlannerOutput, runSoFar } from "../planner.ts";
import { checkPlan, parsePlan } from "../read.ts";
import { describeError } from "../recovery.ts";
import type { Data, Plan, Step } from "../schema.ts";
import { interruptible, type RunContext, reasonOf } from "./context.ts";
import { callExpert } from "./expert.ts";
import { readProtectedFiles } from "./protected-files.ts";
import { cancelFile, loadData } from "./store.ts";

/** The ways to give a plan. */
export interface PlanSource {
  /** The path of a plan, relative to the current folder, or the plan itself. */
  plan?: string | Plan | undefined;
  /** A shell command that prints a plan for `goal`. */
  planner?: string | undefined;
  goal?: string | undefined;
  /** Replaces the plan's `input`. */
  input?: Data | undefined;
}

async function askPlanner(context: RunContext, source: PlanSource, earlier: Run | undefined): Promise<Plan> {
  const { project, protectedPaths } = context;
  const outputs = earlier?.steps.map(({ status, done }) =>
    status === "success" && done ? loadData(project, earlier.run_id, done.output) : undefined,
  );
  const input = {
    goal: source.goal ?? earlier?.goal ?? null,
    root: project.root,
    protected_paths: protectedPaths,
    schema: (await import("../json-schema.ts")).planJsonSchema(),
    run: earlier && outputs ? runSoFar(earlier, outputs) : null,
  };
  const step: Step = { name: "planner", run: ["/bin/sh", "-c", source.planner ?? ""], output: "text" };
  const time = Date.now();
  const before = readProtectedFiles(project.root, protectedPaths);
  return interruptible(context, earlier && cancelFile(project, earlier.run_id), async (signal) => {
    const call = { step, input, claims: [], before, time, signal, runId: earlier?.run_id ?? "" };
    const { verdict } = await callExpert(context, call);
    if (verdict.status === "success") return parsePlannerOutput(String(verdict.data.stdout));
    if (verdict.status === "interrupted") {
      throw new Failure("interrupted", `The planner was interrupted (${quote(reasonOf(signal))}). Nothing was run.`);
    }
    const { error } = verdict;
    throw new Failure("step_failed", `The planner failed: ${describeError(error)}`, { error });
  });
}

/** The checked plan that the source gives; with none, that of the `earlier` run. */
export async function obtainPlan(context: RunContext, source: PlanSource, earlier?: Run): Promise<Plan> {
  const { plan: given, planner, input } = source;
  let plan: unknown = given ?? earlier?.plan;
  if (planner !== undefined) plan = await askPlanner(context, source, earlier);
  else if (typeof given === "string") plan = parsePlan(readDocument(given), quote(given));
  const checked = checkPlan(plan, "The plan");
  return input ? checkPlan({ ...checked, input }, "The input") : checked;
}
