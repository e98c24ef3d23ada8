// The PlanningExpert's check: which steps reach protected paths. It is worked out anew each time, and never stored.
import { join, resolve } from "node:path";
import type { Claim, ProtectedFiles } from "../protection.ts";
import { expertsOf, HANDLER } from "../read.ts";
import type { Data, Plan, Step } from "../schema.ts";
import { type Carried, carriedBy, scriptWrites } from "../writes.ts";
import { claimsOf, type Zones, zonesOf } from "./claims.ts";
import type { RunContext } from "./context.ts";
import { readProtectedFiles, shownPath } from "./protected-files.ts";

/** The flagged experts of a plan, by name. `paths` are their claims as they are shown. */
export type Review = ReadonlyMap<string, { claims: Claim[]; paths: string[] }>;

/** The protected zones of the context's project, as a snapshot found them. */
export function zonesIn({ project, protectedPaths }: RunContext, snapshot?: ProtectedFiles): Zones {
  return zonesOf(project.root, protectedPaths, snapshot ?? readProtectedFiles(project.root, protectedPaths));
}

/** The protected places that a step may change when given this input. */
export function claimsOfStep(context: RunContext, zones: Zones, step: Step, input: Carried | Data): Promise<Claim[]> {
  const { root, stateDir } = context.project;
  const written = scriptWrites(step, input, context.installPaths).filter((path) => resolve(root, path) !== stateDir);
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
