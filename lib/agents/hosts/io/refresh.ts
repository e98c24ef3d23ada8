// Keeps the map current from a hook, which the host is waiting for.

import { Failure } from "../../../base/failure.ts";
import type { Project } from "../../../base/io/project.ts";
import { startDetached } from "../../../base/io/runtime.ts";
import { hasBaseline, storeBaseline } from "../../../check/dispatch/io/baseline.ts";
import { analyser } from "../../../languages/io/analyser.ts";
import type { Update } from "../../../patch/io/update.ts";
import { writeMap } from "../../../patch/io/write-map.ts";
import type { HookOptions } from "./options.ts";

/** Another update is usually done within this. */
const LOCK_SECONDS = 0.5;
const BACKGROUND_LOCK_SECONDS = "300";

/** Where the map is, and whether any file differed from the last update. */
export interface Refreshed {
  path: string;
  changed: boolean;
  update: Update;
}

/** Updates the map. If another process holds the lock, the update waits its turn in the background. */
export async function refreshMap(project: Project, { output }: HookOptions): Promise<Refreshed | undefined> {
  const { root, stateDir } = project;
  try {
    const { data, update } = await writeMap(analyser, {
      root,
      stateDir,
      output,
      incremental: true,
      lockTimeout: LOCK_SECONDS,
      canWait: true,
    });
    if (!hasBaseline(project)) storeBaseline(project, update);
    return {
      update,
      path: data.output,
      changed: data.added.length + data.changed.length + data.removed.length > 0,
    };
  } catch (error) {
    if (!(error instanceof Failure && error.code === "lock_timeout")) throw error;
    const flags = ["--state-dir", stateDir, "--lock-timeout", BACKGROUND_LOCK_SECONDS, "--keep-baseline"];
    startDetached("scripts/freshmap", [
      "map",
      root,
      "--incremental",
      ...flags,
      ...(output ? ["--output", output] : []),
    ]);
    return undefined;
  }
}
