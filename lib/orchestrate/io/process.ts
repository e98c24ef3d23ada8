// Runs a program in a process group of its own, and leaves nothing of that group behind.
import { type ChildProcess, spawn } from "node:child_process";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { causeOf, errnoOf, quote } from "../../base/failure.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { writeStderr } from "../../base/io/stdio.ts";
import { decode } from "../../base/text.ts";
import { type Exit, MAX_OUTPUT_BYTES, TAIL_SIZE } from "../outcome.ts";
import { groupRuns, signalGroup } from "./group.ts";
import { closeAll, drain, openPipes, type Pipes, pipeFolder } from "./pipes.ts";

const POLL_MS = 10;
const KILL_AFTER_MS = 2000;
/** How long a filter such as `tee` may go on printing after the program itself has exited. */
const LINGER_MS = 1000;

// Its input closes only when this process exits, so even after kill -9 no step runs on unwatched, and no journal holds a process id.
const WATCHDOG = 'read -r group || exec rm -rf -- "$0"; read -r _; kill -s KILL -- "-$group"';

/** What to run. */
export interface Launch {
  command: readonly string[];
  cwd: string;
  env: Record<string, string>;
  input: string;
  timeoutSeconds: number;
  signal: AbortSignal;
}

function notStarted({ command: [program = ""], cwd }: Launch, error: unknown): Exit {
  const exists = program.includes("/") && statusOf(resolve(cwd, program)) !== undefined;
  const causes: Record<string, string> = {
    ENOENT: exists
      ? "the interpreter on its #! line was not found, or that line ends in CRLF"
      : "it was not found (no such program)",
    EACCES: "permission denied (it is not an executable file)",
    ENOEXEC: "it has no #! line",
    E2BIG: "its arguments are too long",
  };
  const cause = causes[errnoOf(error) ?? ""] ?? causeOf(error);
  return { code: null, signal: null, stdout: "", stderr: "", notStarted: `Cannot start ${quote(program)}: ${cause}.` };
}

async function supervise(child: ChildProcess, group: number, pipes: Pipes, launch: Launch): Promise<Exit> {
  const output: Buffer[] = [];
  let size = 0;
  let tail = Buffer.alloc(0);
  let ended: { code: number | null; signal: string | null; at: number } | undefined;
  child.once("exit", (code, signal) => {
    ended = { code, signal, at: performance.now() };
  });
  const pump = (): string[] => [
    drain(pipes.stdout, (chunk) => {
      size += chunk.length;
      if (size <= MAX_OUTPUT_BYTES) output.push(chunk);
    }),
    drain(pipes.stderr, (chunk) => {
      writeStderr(chunk);
      tail = Buffer.concat([tail, chunk]).subarray(-TAIL_SIZE);
    }),
  ];
  const pumpUntil = async (done: (closed: boolean) => boolean): Promise<void> => {
    for (let states = pump(); !done(states.every((state) => state === "closed")); states = pump()) {
      await sleep(states.every((state) => state === "idle") ? POLL_MS : 1);
    }
  };

  let stopped: Exit["stopped"];
  const deadline = performance.now() + launch.timeoutSeconds * 1000;
  await pumpUntil((closed) => {
    if (ended) return closed || performance.now() > ended.at + LINGER_MS;
    if (launch.signal.aborted) stopped = "interrupted";
    else if (performance.now() > deadline) stopped = "timeout";
    return stopped !== undefined || size > MAX_OUTPUT_BYTES;
  });
  if (signalGroup(group, "SIGTERM")) {
    const killAt = performance.now() + KILL_AFTER_MS;
    await pumpUntil(() => !groupRuns(group) || performance.now() > killAt);
    signalGroup(group, "SIGKILL");
  }
  await pumpUntil(() => ended !== undefined);
  if (size > MAX_OUTPUT_BYTES) stopped ??= "output_limit";
  if (tail.length > 0 && tail.at(-1) !== 10) writeStderr("\n");
  const stdout = stopped ? "" : decode(Buffer.concat(output));
  return { code: ended?.code ?? null, signal: ended?.signal ?? null, stdout, stderr: decode(tail), stopped };
}

/** Runs a program to its end, passing its standard error through. Its group gets TERM and then KILL when it is over. */
export async function runProcess(launch: Launch): Promise<Exit> {
  const [program = "", ...args] = launch.command;
  const folder = pipeFolder();
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, folder], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  watchdog.stdin.on("error", () => {});
  let pipes: Pipes | undefined;
  try {
    let child: ChildProcess;
    try {
      pipes = openPipes(folder, launch.input);
      const env = { ...process.env, PWD: launch.cwd, ...launch.env };
      child = spawn(program, args, { cwd: launch.cwd, env, detached: true, stdio: pipes.stdio });
    } catch (error) {
      return notStarted(launch, error);
    } finally {
      if (pipes) closeAll(pipes.stdio);
    }
    if (!child.pid) return notStarted(launch, await new Promise((settle) => child.once("error", settle)));
    watchdog.stdin.write(`${child.pid}\n`);
    return await supervise(child, child.pid, pipes, launch);
  } finally {
    watchdog.kill("SIGKILL");
    if (pipes) closeAll([pipes.stdout, pipes.stderr]);
  }
}
