// What every action works with, and the ways in which a user can stop it.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { hasOwnStateDir, type Project } from "../../base/io/project.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { writeStderr } from "../../base/io/stdio.ts";
import { commandLine } from "../display.ts";
import { STOP_WORDS, typedRequest } from "../stop-words.ts";
import type { InstallPaths } from "../writes.ts";
import type { Terminal } from "./terminal.ts";

const POLL_MS = 25;

/** One call of `orchestrate`. */
export interface RunContext {
  project: Project;
  /** The protected paths, read once, before any step can change the settings. */
  protectedPaths: string[];
  installPaths: InstallPaths;
  /** Aborted, with a reason in words, when the whole call must stop. */
  signal: AbortSignal;
  terminal?: Terminal | undefined;
}

/** Aborts on the signals that ask a process to end. For a command, which owns its process. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const) {
    process.on(name, () => controller.abort(name));
  }
  return controller.signal;
}

/**
 * Runs `work` with a signal that is also aborted by a typed command, or by the file `cancelFile` appearing anew.
 * `catchUp` takes in any request that has been made but not yet seen.
 */
export async function interruptible<Result>(
  { signal, terminal }: RunContext,
  cancelFile: string | undefined,
  work: (signal: AbortSignal, catchUp: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  if (cancelFile !== undefined) rmSync(cancelFile, { force: true, recursive: true });
  const controller = new AbortController();
  const poll = (): void => {
    if (cancelFile !== undefined && statusOf(cancelFile)) controller.abort("orchestrate cancel");
    const line = terminal?.take()?.trim();
    if (line && typedRequest(line)) controller.abort(line.normalize());
    else if (line) writeStderr(`To interrupt, type one of: ${STOP_WORDS}.\n`);
  };
  const timer = setInterval(poll, POLL_MS);
  try {
    return await work(AbortSignal.any([signal, controller.signal]), () => sleep(1).then(poll));
  } finally {
    clearInterval(timer);
  }
}

/** Why a signal was aborted, in words. */
export function reasonOf({ reason }: AbortSignal): string {
  return typeof reason === "string" ? reason : "the caller aborted";
}

/** A command line of `orchestrate` that opens the same project from the current folder. */
export function commandFor({ project }: RunContext, ...args: string[]): string {
  const root = project.root === process.cwd() ? [] : ["--root", project.root];
  const stateDir = hasOwnStateDir(project) ? ["--state-dir", project.stateDir] : [];
  return commandLine(["freshmap", "orchestrate", ...args, ...root, ...stateDir]);
}
