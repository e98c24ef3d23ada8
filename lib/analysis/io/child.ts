// A child process that is sent bytes and answers in lines. On Bun it does without node:child_process, whose streams
// take 20 ms to load.
import { closeSync, constants, openSync, readSync } from "node:fs";
import { errnoOf, unlessThrown } from "../../base/failure.ts";
import { loadLibc } from "../../base/io/libc.ts";
import { deno } from "../../base/io/runtime.ts";
import { writeAll } from "../../base/io/stdio.ts";
import { once } from "../../base/memoized.ts";

/** A running child. */
export interface Child {
  /** Bytes that cannot be delivered are dropped: the child's end says why. */
  send(bytes: Uint8Array): void;
  /**
   * Sends a request to an idle child, and waits for a line without returning to the event loop. The child reads `head`
   * from its standard input, and the rest goes through `DIRECT`. It throws if the child ends or takes too long.
   */
  ask(head: Uint8Array, body: Uint8Array, seconds: number): string;
  kill(): void;
}

/** The descriptors on which a child is asked and answers. Bun gives no direct access to a child's standard streams. */
export const DIRECT: readonly [input: number, output: number] = deno ? [0, 1] : [3, 3];

/** What is heard of a child. None of it is called before `startChild` returns. */
export interface Listener {
  lines(lines: string[]): void;
  /** It has ended, and all its lines have been heard. */
  ended(signal: string | null): void;
  /** It could not be started. */
  failed(error: unknown): void;
}

/** A program and its arguments. */
export type Command = [program: string, ...args: string[]];

type Place = { cwd: string; env: Record<string, string | undefined> };

function lineReader(listener: Listener): (chunk: Uint8Array) => void {
  const decoder = new TextDecoder();
  let partial = "";
  return (chunk) => {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    listener.lines(lines);
  };
}

const PIPE_BUF = 512;
const received = Buffer.allocUnsafe(1 << 16);

const libc = once(() => unlessThrown(() => loadLibc({ poll: ["buffer", "usize", "i32"] })));
const POLLIN = 1;

/** Waits a little for something to read, and returns the milliseconds that count as waited. */
function pause(fd: number, waited: number): number {
  const ready = libc()?.poll(new Uint8Array(Int32Array.of(fd, POLLIN).buffer), 1, 100);
  if (ready !== undefined && ready >= 0) return ready === 0 ? 100 : 0;
  const time = 0.1 + Math.min(waited / 8, 20);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, time);
  return time;
}

/** The first line that is not empty. The descriptor does not block, so that a child that hangs can be given up. */
function awaitLine(fd: number, seconds: number): string {
  let text = "";
  // Pauses are counted, not time, which also passes while both processes are stopped.
  for (let waited = 0; waited < seconds * 1000; ) {
    waited += pause(fd, waited);
    try {
      const size = readSync(fd, received, 0, received.length, null);
      if (size === 0) break;
      text += received.toString("latin1", 0, size);
      if (received[size - 1] === 10 && text !== "\n") return Buffer.from(text, "latin1").toString().trim();
    } catch (error) {
      if (errnoOf(error) !== "EAGAIN") throw error;
    }
  }
  throw new Error("The child gave no answer.");
}

/** Runs a function with a descriptor of our own for a pipe of Deno's. */
function withPipe<Result>(stream: object | null, mode: number, use: (fd: number) => Result): Result {
  const fd = openSync(`/dev/fd/${(stream as { _handle?: { fd: number } })._handle?.fd}`, mode);
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

function startOnDeno([program, ...args]: Command, place: Place, listener: Listener): Child {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(program, args, { ...place, stdio: ["pipe", "pipe", "ignore"] });
  child.stdout?.on("data", lineReader(listener));
  child.stdin?.on("error", () => {});
  child.on("error", listener.failed).on("close", () => listener.ended(child.signalCode));
  return {
    send: (bytes) => child.stdin?.write(bytes),
    ask(head, body, seconds) {
      const request = Buffer.concat([head, body]);
      withPipe(child.stdin, constants.O_WRONLY | constants.O_NONBLOCK, (fd) => {
        // When a pipe is full, Deno does not say how much it has written. A write this small is all or nothing.
        for (let at = 0; at < request.length; at += PIPE_BUF) writeAll(fd, request.subarray(at, at + PIPE_BUF));
      });
      return withPipe(child.stdout, constants.O_RDONLY | constants.O_NONBLOCK, (fd) => awaitLine(fd, seconds));
    },
    kill: () => child.kill("SIGKILL"),
  };
}

function startOnBun(command: Command, place: Place, listener: Listener): Child {
  const child = Bun.spawn(command, { ...place, stdio: ["pipe", "pipe", "ignore", "pipe"] });
  const direct = child.stdio[3] ?? -1;
  const hear = async (): Promise<void> => {
    const [reader, read] = [child.stdout.getReader(), lineReader(listener)];
    for (let next = await reader.read(); !next.done; next = await reader.read()) read(next.value);
    await child.exited;
    closeSync(direct);
    listener.ended(child.signalCode?.toString() ?? null);
  };
  hear().catch(listener.failed);
  const deliver = async (bytes: Uint8Array): Promise<unknown> =>
    Promise.all([child.stdin.write(bytes), child.stdin.flush()]);
  const send = (bytes: Uint8Array): unknown => deliver(bytes).catch(() => {});
  return {
    send,
    ask(head, body, seconds) {
      send(head);
      writeAll(direct, body);
      return awaitLine(direct, seconds);
    },
    kill: () => child.kill("SIGKILL"),
  };
}

/** Starts a child. */
export function startChild(command: Command, place: Place, listener: Listener): Child {
  try {
    return (deno ? startOnDeno : startOnBun)(command, place, listener);
  } catch (error) {
    queueMicrotask(() => listener.failed(error));
    const ask = (): never => {
      throw error;
    };
    return { send() {}, ask, kill() {} };
  }
}

/** Runs a child on all of its input, and waits for it to end. This is slow, but tells how it ended. */
export function runChild(
  [program, ...args]: Command,
  place: Place,
  input: Uint8Array,
  seconds: number,
): { lines: string[]; signal: string | null; timedOut: boolean } {
  const limits = { timeout: seconds * 1000, killSignal: "SIGKILL", maxBuffer: Number.POSITIVE_INFINITY } as const;
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { stdout, signal, error } = spawnSync(program, args, {
    ...place,
    ...limits,
    input,
    stdio: ["pipe", "pipe", "ignore"],
  });
  return {
    lines: String(stdout ?? "")
      .split("\n")
      .slice(0, -1),
    signal,
    timedOut: errnoOf(error) === "ETIMEDOUT",
  };
}
