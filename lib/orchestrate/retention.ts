// Which runs are kept.
import type { RunListing } from "./report.ts";

/** How many completed runs are kept, and how many others. */
export const KEPT_RUNS = 50;

/** The ids to remove, from runs listed newest first. Successes never evict a run that can be resumed. */
export function expired(runs: readonly RunListing[]): string[] {
  const completed = runs.filter(({ state }) => state === "COMPLETED");
  const resumable = runs.filter(({ state }) => state !== "COMPLETED" && state !== null);
  return [...completed.slice(KEPT_RUNS), ...resumable.slice(KEPT_RUNS)].map(({ run_id }) => run_id);
}
