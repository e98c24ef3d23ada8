// Keeps the map current from a hook, which the host is waiting for.
import { spawn } from "node:child_process";
import { Failure } from "../../../base/failure.ts";
import type { Project } from "../../../base/io/project.ts";
import { selfCommand } from "../../../base/io/runtime.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { statePaths } from "../../../update/io/cache-file.ts";
import { writeMap } from "../../../update/io/write-map.ts";
import type { HookOptions } from "./options.ts";

/** Another update is usually done within this. */
const LOCK_SECONDS = 0.5;
const BACKGROUND_LOCK_SECONDS = "300";

/** Runs a command on the project, and does not wait for it. */
function inBackground({ root, stateDir }: Project, args: readonly string[]): void {
  const [program, ...launcher] = selfCommand("scripts/freshmap");
  const flags = ["--root", root, "--state-dir", stateDir, "--lock-timeout", BACKGROUND_LOCK_SECONDS];
  spawn(program, [...launcher, ...args, ...flags], { detached: true, stdio: "ignore" }).unref();
}

/** Updates the map, and returns its path. If another process holds the lock, the update waits its turn in the background. */
export async function refreshMap(
  project: Project,
  { output }: HookOptions,
  _starts: boolean,
): Promise<string | undefined> {
  const { root, stateDir } = project;
  // An incremental update with no cache would remark on it.
  const incremental = statusOf(statePaths(project).cache) !== undefined;
  try {
    return (await writeMap({ root, stateDir, output, incremental, lockTimeout: LOCK_SECONDS })).data.output;
  } catch (error) {
    if (!(error instanceof Failure && error.code === "lock_timeout")) throw error;
    inBackground(project, ["map", "--incremental", ...(output ? ["--output", output] : [])]);
    return undefined;
  }
}
