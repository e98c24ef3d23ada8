// A child process that is sent bytes and answers in lines. On Bun it does without node:child_process, whose streams
// take 20 ms to load.
import { deno } from "../../base/io/runtime.ts";

/** A running child. */
export interface Child {
  /** Bytes that cannot be delivered are dropped: the child's end says why. */
  send(bytes: Uint8Array): void;
  kill(): void;
}

/** What is heard of a child. None of it is called before `startChild` returns. */
export interface Listener {
  lines(lines: string[]): void;
  /** It has ended, and all its lines have been heard. */
  ended(signal: string | null): void;
  /** It could not be started. */
  failed(error: unknown): void;
}

type Command = [program: string, ...args: string[]];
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

function startOnDeno([program, ...args]: Command, place: Place, listener: Listener): Child {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(program, args, { ...place, stdio: ["pipe", "pipe", "ignore"] });
  child.stdout?.on("data", lineReader(listener));
  child.stdin?.on("error", () => {});
  child.on("error", listener.failed).on("close", () => listener.ended(child.signalCode));
  return { send: (bytes) => child.stdin?.write(bytes), kill: () => child.kill("SIGKILL") };
}

function startOnBun(command: Command, place: Place, listener: Listener): Child {
  const child = Bun.spawn(command, { ...place, stdio: ["pipe", "pipe", "ignore"] });
  const hear = async (): Promise<void> => {
    const [reader, read] = [child.stdout.getReader(), lineReader(listener)];
    for (let next = await reader.read(); !next.done; next = await reader.read()) read(next.value);
    await child.exited;
    listener.ended(child.signalCode?.toString() ?? null);
  };
  hear().catch(listener.failed);
  const deliver = async (bytes: Uint8Array): Promise<unknown> =>
    Promise.all([child.stdin.write(bytes), child.stdin.flush()]);
  return { send: (bytes) => deliver(bytes).catch(() => {}), kill: () => child.kill("SIGKILL") };
}

/** Starts a child. */
export function startChild(command: Command, place: Place, listener: Listener): Child {
  try {
    return (deno ? startOnDeno : startOnBun)(command, place, listener);
  } catch (error) {
    queueMicrotask(() => listener.failed(error));
    return { send() {}, kill() {} };
  }
}
