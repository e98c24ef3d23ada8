// Which of the files that an agent is about to write are protected.
import { join, resolve } from "node:path";
import type { Settings } from "../../../base/input/settings.ts";
import { type Project, readProjectDocument } from "../../../base/io/project.ts";
import { realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { ownLocation, protectedRoots, shownPath } from "../../../orchestrate/io/protected-files.ts";
import { contains, protectedPaths } from "../../../orchestrate/protection.ts";

/** Checking all the settings would be a quarter of this hook's cost, and a mistake in another must not lift protection. */
async function protectionSettings(root: string): Promise<Settings> {
  if (!statusOf(join(root, "freshmap.json"))) return {};
  let settings: Settings | null;
  try {
    const text = readProjectDocument(root, "freshmap.json");
    if (!/protected_paths|approve_on_terminal_only/.test(text)) return {};
    settings = await (async () => JSON.parse(text))().catch(async () =>
      (await import("../../../base/input/json.ts")).parseJsonc(text, "freshmap.json"),
    );
  } catch {
    return {};
  }
  const paths = [settings?.protected_paths].flat().filter((path) => typeof path === "string");
  // A glob is a mistake that `orchestrate` reports. Until it is mended, the folder before it is protected.
  const folders = paths.map((path) => path.replace(/[^/]*(?:[*?]|\{.*,).*/, "")).filter((path) => path !== "");
  return { protected_paths: folders, approve_on_terminal_only: settings?.approve_on_terminal_only };
}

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
  const placesOf = (path: string): string[] => [path, ownLocation(path), realLocation(path)];
  const zones = protectedRoots(root, protectedPaths(await protectionSettings(root))).flatMap(placesOf);
  const isProtected = (place: string): boolean => zones.some((zone) => contains(zone, place));
  const found = given.map((path) => resolve(root, path)).filter((path) => placesOf(path).some(isProtected));
  if (found.length === 0) return [];
  const isApproved = await approvedByPlan(project).catch(() => () => false);
  return [...new Set(found.filter((path) => !placesOf(path).some(isApproved)).map((path) => shownPath(root, path)))];
}
