// One call of `orchestrate`: its options, its context, and the ways in which a user can stop it.

import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, quote } from "../../base/failure.ts";
import { log } from "../../base/io/log.ts";
import { hasOwnStateDir, openProject, type Project, type ProjectOptions } from "../../base/io/project.ts";
import { realLocation, statusOf } from "../../base/io/safe-path.ts";
import { commandLine } from "../display.ts";
import { contains } from "../protection.ts";
import { STOP_WORDS, typedRequest } from "../stop-words.ts";
import type { InstallPaths } from "../writes.ts";
import { protectedPathsOf, protectedRoots, shownPath } from "./protected-files.ts";
import type { Request } from "./start.ts";
import { openTerminal, type Terminal } from "./terminal.ts";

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

/** Runs `work` with a signal that a typed command or a new `cancelFile` also aborts. `catchUp` polls for both now. */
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
    else if (line) void log("log", `To interrupt, type one of: ${STOP_WORDS}.`);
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

/** The options of `orchestrate`. */
export interface OrchestrateOptions extends ProjectOptions, Request {
  action: "plan" | "run" | "status" | "cancel" | "resume";
  /** The id of a run: for `resume` and `cancel`, for `status`, and for `plan` with a `planner`. */
  run?: string | undefined;
  /** Interrupts the run. A reason that is text is journalled. */
  signal?: AbortSignal | undefined;
  /** Ask for approval and take typed commands, if standard input is a terminal (default: false). */
  interactive?: boolean | undefined;
}

function problemWith({ action, run, plan, planner, goal }: OrchestrateOptions): string | undefined {
  if (run === undefined && (action === "resume" || action === "cancel")) return `"${action}" needs the id of a run`;
  if (plan !== undefined && planner !== undefined) return "Give a plan or --planner, not both";
  if (planner === undefined && goal !== undefined) return "--goal needs --planner";
  if (run !== undefined || action === "status") return undefined;
  if (planner !== undefined) return goal === undefined ? "--planner needs --goal" : undefined;
  return plan === undefined ? `"${action}" needs a plan's file, or --goal and --planner` : undefined;
}

/** Checks the options and opens the project. The caller closes the context's terminal. */
export async function openContext(options: OrchestrateOptions, installPaths: InstallPaths): Promise<RunContext> {
  const problem = problemWith(options);
  if (problem) throw new Failure("usage", `${problem}. See --help.`);
  const project = await openProject(options);
  const paths = protectedPathsOf(project);
  const around = protectedRoots(project.root, paths).find((path) => contains(realLocation(path), project.stateDir));
  if (around !== undefined) {
    const message = `The state folder lies in the protected path ${quote(shownPath(project.root, around))}. Give another with --state-dir.`;
    throw new Failure("unsafe_path", message);
  }
  const listens = options.interactive && (options.action === "run" || options.action === "resume");
  return {
    project,
    protectedPaths: paths,
    installPaths,
    signal: options.signal ?? new AbortController().signal,
    terminal: listens ? openTerminal() : undefined,
  };
}
