// The map as it is right now, for commands that answer from it.

import type { Project } from "../../base/io/project.ts";
import { writeAtomically } from "../../base/io/write.ts";
import type { Snapshot } from "../snapshot.ts";
import { withMapLock } from "./cache-file.ts";
import { computeUpdate, type Update, type UpdateData, type UpdateOptions } from "./update.ts";
import type { CacheOptions } from "./update-flags.ts";

/** Brings the cache up to date under its lock. */
export function updateCache(
  project: Project,
  options: CacheOptions & Pick<UpdateOptions, "verify" | "parsers">,
  scan: UpdateOptions["scan"],
): Promise<Update> {
  return withMapLock(project, options.lockTimeout, async () => {
    const update = await computeUpdate(project, {
      ...options,
      scan,
      output: undefined,
      canWait: scan === "sweep" && !options.verify,
    });
    writeAtomically(...(await update.writes(null)));
    return update;
  });
}

/** Sweeps the project for changes, stores them, and returns the result. `mapOf` gives its map. */
export async function currentSnapshot(
  project: Project,
  options: CacheOptions,
): Promise<{ data: UpdateData; snapshot: Snapshot }> {
  const update = await updateCache(project, options, "sweep");
  return { data: update.data, snapshot: await update.snapshot() };
}
