// Which of the files that an agent is about to write are protected.
import { resolve } from "node:path";
import type { Project } from "../../../base/io/project.ts";
import { placesOf, protectionTest, shownPath } from "../../../orchestrate/io/protected-files.ts";

/** What the step of an approved plan may change, if the agent runs as one. */
async function approvedByPlan(project: Project): Promise<(path: string) => boolean> {
  const id = process.env.FRESHMAP_RUN_ID;
  if (!id) return () => false;
  const [{ hasJournal, observeRun }, { coverOf }] = await Promise.all([
    import("../../../orchestrate/io/store.ts"),
    import("../../../orchestrate/io/claims.ts"),
  ]);
  const run = hasJournal(project, id) ? await observeRun(project, id) : undefined;
  return coverOf(run?.state === "ORCHESTRATION_EXECUTION" ? (run.baseline?.claims ?? []) : []);
}

/** The protected paths among those given, as messages show them. Links are followed both ways. */
export async function protectedAmong(project: Project, given: readonly string[]): Promise<string[]> {
  const { root } = project;
  const found = given.map((path) => resolve(root, path)).filter(protectionTest(project));
  if (found.length === 0) return [];
  const isApproved = await approvedByPlan(project).catch(() => () => false);
  return [...new Set(found.filter((path) => !placesOf(path).some(isApproved)).map((path) => shownPath(root, path)))];
}
