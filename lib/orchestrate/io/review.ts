// The PlanningExpert's check: which steps reach protected paths and need approval. It is recomputed, never stored.

import { join, resolve } from "node:path";
import { warningFor } from "../approval.ts";
import type { Run } from "../journal.ts";
import { nextStep } from "../machine.ts";
import type { Claim, ProtectedFiles } from "../protection.ts";
import { expertsOf, HANDLER } from "../read.ts";
import { type Report, reportOf } from "../report.ts";
import type { Data, Plan, Step } from "../schema.ts";
import { type Carried, carriedBy, scriptWrites } from "../writes.ts";
import { unsettledChanges } from "./changes.ts";
import { claimsOf, type Zones, zonesOf } from "./claims.ts";
import { commandFor, type RunContext } from "./context.ts";
import { readProtectedFiles, shownPath } from "./protected-files.ts";
import { loadData } from "./store.ts";

/** The flagged experts of a plan, by name. `paths` are their claims as they are shown. */
export type Review = ReadonlyMap<string, { claims: Claim[]; paths: string[] }>;

/** The protected zones of the context's project, as a snapshot found them. */
export function zonesIn({ project, protectedPaths }: RunContext, snapshot?: ProtectedFiles): Zones {
  return zonesOf(project.root, protectedPaths, snapshot ?? readProtectedFiles(project.root, protectedPaths));
}

/** The protected places that a step may change when given this input. */
export function claimsOfStep(context: RunContext, zones: Zones, step: Step, input: Carried | Data): Promise<Claim[]> {
  const { root, stateDir, settings } = context.project;
  const written = scriptWrites(step, input, context.installPaths, settings.output).filter(
    (path) => resolve(root, path) !== stateDir,
  );
  return claimsOf(zones, step.modifies ?? [], written);
}

/** Claims as messages show them. */
export function shownClaims(root: string, claims: readonly Claim[]): string[] {
  return claims.map(({ base, glob }) => shownPath(root, join(base, glob))).sort();
}

/** Flags the experts that reach a protected path, and those that the plan flags itself. */
export async function reviewPlan(context: RunContext, plan: Plan): Promise<Review> {
  const zones = zonesIn(context);
  const review = new Map<string, { claims: Claim[]; paths: string[] }>();
  let input: Carried | Data = plan.input ?? {};
  for (const step of expertsOf(plan)) {
    if (step.name === HANDLER) input = {};
    const claims = await claimsOfStep(context, zones, step, input);
    if (claims.length > 0 || step.requires_special_approval) {
      review.set(step.name, { claims, paths: shownClaims(zones.root, claims) });
    }
    input = carriedBy(step, input);
  }
  return review;
}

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
