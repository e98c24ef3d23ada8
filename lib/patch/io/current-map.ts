// The map as it is right now, for commands that answer from it.

import type { Project } from "../../base/io/project.ts";
import { writeAtomically } from "../../base/io/write.ts";
import type { Analyser } from "./analyser.ts";
import { withMapLock } from "./cache-file.ts";
import { computeUpdate, type Update, type UpdateOptions } from "./update.ts";
import type { CacheOptions } from "./update-flags.ts";

/** Brings the cache up to date under its lock. */
export function updateCache(
  analyser: Analyser,
  project: Project,
  options: CacheOptions & Pick<UpdateOptions, "verify" | "parsers">,
  scan: UpdateOptions["scan"],
): Promise<Update> {
  return withMapLock(project, options.lockTimeout, async () => {
    const update = await computeUpdate(project, {
      ...options,
      analyser,
      scan,
      output: undefined,
      canWait: scan === "sweep" && !options.verify,
    });
    writeAtomically(...(await update.writes(update.rendered)));
    return update;
  });
}
