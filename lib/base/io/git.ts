// Starts git so that it only reads objects and refs, and runs no program that the repository's configuration names.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { causeOf, errnoOf, Failure } from "../failure.ts";

// Git sets these for its hooks. Here the project's folder alone says which repository is meant.
const LOCATING = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX)$/;

/** A git process. `ended` gives its exit status and the first line of its standard error; it never rejects. */
export interface GitProcess {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<{ status: number | null; complaint: string }>;
}

/** Starts a plumbing command in a folder. It gets `input` on standard input, and `more` in its environment. */
export function startGit(
  folder: string,
  args: readonly string[],
  input = "",
  more: NodeJS.ProcessEnv = {},
): GitProcess {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING.test(name))),
    // A partial clone would fetch what it lacks, through a transport or helper of the configuration's choosing.
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_OPTIONAL_LOCKS: "0",
    LC_ALL: "C",
    ...more,
  };
  const child = spawn("git", ["--no-pager", "-c", "core.fsmonitor=false", "-C", folder, ...args], { env });
  let stderr = "";
  const ended: GitProcess["ended"] = new Promise((resolve) => {
    child.on("error", (error) =>
      resolve({ status: null, complaint: errnoOf(error) === "ENOENT" ? "git is not installed" : causeOf(error) }),
    );
    child.on("close", (status) => resolve({ status, complaint: stderr.replace(/^fatal: |\n.*/gs, "") }));
  });
  child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
    stderr += chunk;
  });
  child.stdin?.on("error", () => {}).end(input);
  return { child, ended };
}

/** The failure for a git command that went wrong. */
export function gitFailure(complaint: string): Failure {
  return new Failure("git_failed", `Cannot read the project's git history: ${complaint || "git was stopped"}.`);
}

/** What a command prints, or undefined if it answers "no" with status 1. */
export async function askGit(...command: Parameters<typeof startGit>): Promise<string | undefined> {
  const { child, ended } = startGit(...command);
  const chunks: Buffer[] = [];
  child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
  const { status, complaint } = await ended;
  if (status !== 0 && status !== 1) throw gitFailure(complaint);
  return status === 0 ? Buffer.concat(chunks).toString() : undefined;
}
