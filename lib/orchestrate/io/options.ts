// The options of `orchestrate`, and the context that they open.
import { Failure, quote } from "../../base/failure.ts";
import { openProject, type ProjectOptions } from "../../base/io/project.ts";
import { realLocation, statusOf } from "../../base/io/safe-path.ts";
import { contains, protectedPaths } from "../protection.ts";
import type { InstallPaths } from "../writes.ts";
import type { RunContext } from "./context.ts";
import { protectedRoots, shownPath } from "./protected-files.ts";
import type { Request } from "./start.ts";
import { openTerminal } from "./terminal.ts";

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
  // `/lib` beside a project's own `lib` is spelt as in .gitignore, and does not mean the system's.
  const paths = protectedPaths(project.settings).map((path) =>
    path.startsWith("/") && statusOf(project.root + path) ? `.${path}` : path,
  );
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
