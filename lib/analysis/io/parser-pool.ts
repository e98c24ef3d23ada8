// Parses files in child processes, one for each core. A file that kills or hangs its parser becomes a gap.

import { causeOf, Failure } from "../../base/failure.ts";
import { extensionOf } from "../../base/files/paths.ts";
import { addBallast } from "../../base/io/heap.ts";
import { keepsState } from "../../base/io/kept.ts";
import { selfCommand } from "../../base/io/runtime.ts";
import { type Outline, TOO_DEEP } from "../../model/facts.ts";
import { programKey } from "../../model/program.ts";
import type { Parsers } from "../../patch/io/analyser.ts";
import { type Parsed, unparsed } from "../../patch/parsed.ts";
import { ANSWER, TASKS, type Task } from "../tasks.ts";
import { type Child, type Command, type Listener, runChild, startChild } from "./child.ts";

/** A parser's line of JSON, or why it gave none. */
export type Result = string | { gap: string };

interface Job {
  task: Task;
  path: string;
  bytes: Uint8Array;
  resolve(result: Result): void;
  reject(error: Failure): void;
  /** It was in a batch that killed its parser, so it is answered by itself. */
  suspect?: true;
}

interface Worker {
  /** Undefined while it waits for the next pool. */
  pool: ParserPool | undefined;
  child: Child;
  /** Sent and not yet answered, in order. */
  jobs: Job[];
  started: boolean;
  sentBytes: number;
  timer?: ReturnType<typeof setInterval>;
  timedOut?: true;
  /** It has waited between pools, and anything may have ended it meanwhile. */
  isReused?: boolean;
}

const MAX_WORKERS = 4;
/** Fewer files are parsed sooner than another parser starts. */
const FILES_FOR_A_WORKER = 100;
const JOBS_PER_WORKER = 48;
const SECONDS_FOR_A_FILE = 20;
const TOO_SLOW = `not parsed: the parser took more than ${SECONDS_FOR_A_FILE} s`;

/** A parser that has been sent more holds too much memory to be kept. */
const MOST_BYTES_KEPT = 4 << 20;

/** Left to itself, Bun spends a third of a scan's CPU time on optimizing code that a parser is about to be done with. */
const ENGINE_SETTINGS = {
  BUN_JSC_useFTLJIT: "0",
  BUN_JSC_thresholdForOptimizeAfterWarmUp: "30000",
  BUN_JSC_thresholdForOptimizeAfterLongWarmUp: "30000",
  BUN_JSC_thresholdForOptimizeSoon: "30000",
  // The same for WebAssembly, where optimizing C#'s grammar took longer than all the rest of an update.
  BUN_JSC_thresholdForOMGOptimizeAfterWarmUp: "5000000",
  BUN_JSC_thresholdForOMGOptimizeSoon: "5000000",
  // With the usual 8 MB, garbage is collected for every other batch.
  BUN_JSC_largeHeapSize: String(48 << 20),
};

/** With less inlining and without the grammars' huge lexers, optimizing WebAssembly is cheap enough to start sooner. */
const CHEAP_WASM_OPTIMIZATION = {
  BUN_JSC_thresholdForOMGOptimizeAfterWarmUp: "1000000",
  BUN_JSC_useOMGInlining: "0",
  BUN_JSC_wasmOMGOptimizationLevel: "1",
  BUN_JSC_maximumOMGCandidateCost: "20000",
};

// Bun does not start with a setting that it has dropped, so only the versions known to have these are given them.
const JIT_SETTINGS = {
  ...(/^1\.[0-5]\./.test(process.versions.bun ?? "") && ENGINE_SETTINGS),
  ...(process.versions.bun?.startsWith("1.5.") && CHEAP_WASM_OPTIMIZATION),
};

function mostWorkers(): number {
  return Math.min(navigator.hardwareConcurrency, MAX_WORKERS);
}

/** How a parser for files like this one is started: outside the project, where it can find no configuration to run. */
function launchOf(path: string): [Command, Parameters<typeof startChild>[1]] {
  const command: Command = [...selfCommand("lib/query/index/io/parser-child"), `file${extensionOf(path)}`];
  return [command, { cwd: "/", env: { ...process.env, ...JIT_SETTINGS } }];
}

/** A request as a parser reads it. */
function frameOf(task: Task, path: string, bytes: Uint8Array, answer: number): [Buffer, Buffer, Uint8Array] {
  const name = Buffer.from(path);
  const head = Buffer.allocUnsafe(10);
  head.writeUInt32LE(name.length, 0);
  head.writeUInt32LE(bytes.length, 4);
  head.writeUInt8(answer, 8);
  head.writeUInt8(TASKS.indexOf(task), 9);
  return [head, name, bytes];
}

/** A signal from outside, such as Ctrl-C or the kernel's out-of-memory killer, says nothing about the file. */
function isInterruption(signal: string | null): boolean {
  return /^SIG(?:KILL|TERM|INT|HUP)$/.test(signal ?? "");
}

function endedBy(signal: string | null): string {
  return `its process ended${signal ? ` by ${signal}` : ""}`;
}

/** The parser that a resident process keeps between updates. It ends when its standard input does. */
let spare: Worker | undefined;

/** The parser processes of one update. None starts until it is needed; call `close` at the end. */
export class ParserPool implements Parsers {
  /** The packed programs that came with files' facts, by their keys. */
  readonly lowered = new Map<string, string>();
  private readonly workers = new Set<Worker>();
  private queue: Job[] = [];
  private announced = 0;
  private failure: Failure | undefined;
  private wake: (() => void) | undefined;

  /** Announces a file, so that enough parsers for files like it load while the caller does other work. */
  warm(path: string): void {
    if (this.announced++ >= this.workers.size * FILES_FOR_A_WORKER && this.workers.size < mostWorkers())
      this.start(path);
  }

  /** A file's facts. It rejects only if no parser can be started. */
  parse(path: string, bytes: Uint8Array): Promise<Parsed> {
    const facts = this.run("facts", path, bytes).then((result): Parsed => {
      if (typeof result !== "string") return unparsed(result.gap);
      const [outline = "", wiring = "", hex, program] = result.split("\t");
      if (program) this.lowered.set(programKey({ path, hash: `sha256:${hex}` }), program);
      return { outline: JSON.parse(outline) as Outline, wiring };
    });
    // Callers hand over every file first, and hear of a failure only when they await the facts.
    facts.catch(() => {});
    return facts;
  }

  /** Hands a file to a parser. It rejects only if no parser can be started. */
  run(task: Task, path: string, bytes: Uint8Array): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ task, path, bytes, resolve, reject });
      this.dispatch();
    });
  }

  /** Has a file parsed, and waits without returning to the event loop. It throws only if no parser can be started. */
  runNow(task: Task, path: string, bytes: Uint8Array): Result {
    if (this.failure) throw this.failure;
    const worker = [...this.workers].find(({ jobs }) => jobs.length === 0) ?? this.start(path);
    const [head, ...body] = frameOf(task, path, bytes, ANSWER.directly);
    try {
      const line = worker.child.ask(head, Buffer.concat(body), SECONDS_FOR_A_FILE);
      Object.assign(worker, { started: true, sentBytes: worker.sentBytes + bytes.length });
      if (!line.startsWith("!")) return line;
    } catch {
      // Whether that was the file's doing shows in a parser that has no other work.
    }
    this.workers.delete(worker);
    worker.pool = undefined;
    worker.child.kill();
    const input = Buffer.concat(frameOf(task, path, bytes, ANSWER.now));
    const { lines, signal, timedOut } = runChild(...launchOf(path), input, SECONDS_FOR_A_FILE);
    const last = lines.at(-1);
    if (last && !last.startsWith("!")) return last;
    if (timedOut || (last === "" && !isInterruption(signal))) return { gap: timedOut ? TOO_SLOW : TOO_DEEP };
    throw this.fail(last?.slice(1) || endedBy(signal));
  }

  /** Whether the parsers have all the work they can hold. Wait for `room` then, so that files do not pile up in memory. */
  get full(): boolean {
    return this.queue.length >= JOBS_PER_WORKER;
  }

  /** Resolves when the waiting files have been handed over. */
  room(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      this.dispatch();
    });
  }

  close(): void {
    for (const worker of this.workers) {
      clearInterval(worker.timer);
      worker.pool = undefined;
      const isFit = !this.failure && worker.jobs.length === 0 && worker.sentBytes < MOST_BYTES_KEPT;
      if (keepsState() && isFit && !spare) spare = worker;
      else worker.child.kill();
    }
    this.workers.clear();
  }

  private start(path: string): Worker {
    if (spare) {
      const kept = Object.assign(spare, { pool: this, isReused: true });
      this.workers.add(kept);
      spare = undefined;
      return kept;
    }
    const listener: Listener = {
      lines(lines) {
        worker.started ||= lines[0] === "";
        for (const line of lines) worker.pool?.receive(worker, line);
        worker.pool?.watch(worker);
        worker.pool?.dispatch();
      },
      ended(signal) {
        if (spare === worker) spare = undefined;
        worker.pool?.onExit(worker, signal);
      },
      failed: (error) => worker.pool?.fail(causeOf(error)),
    };
    const child = startChild(...launchOf(path), listener);
    addBallast();
    const worker: Worker = { pool: this, child, jobs: [], started: false, sentBytes: 0 };
    this.workers.add(worker);
    return worker;
  }

  private receive(worker: Worker, line: string): void {
    if (line.startsWith("!")) this.fail(line.slice(1));
    else if (line !== "") worker.jobs.shift()?.resolve(line);
  }

  private watch(worker: Worker): void {
    clearInterval(worker.timer);
    if (worker.jobs.length === 0) return;
    // Ticks are counted, not time: while this process is stopped or busy hashing, it cannot hear a parser's answer.
    let seconds = 0;
    worker.timer = setInterval(() => {
      if (++seconds < SECONDS_FOR_A_FILE) return;
      worker.timedOut = true;
      worker.child.kill();
    }, 1000);
  }

  private onExit(worker: Worker, signalCode: string | null): void {
    clearInterval(worker.timer);
    const interrupted = !worker.timedOut && isInterruption(signalCode);
    const isLost = interrupted || !worker.started;
    if (isLost && !worker.isReused) return void this.fail(endedBy(signalCode));
    this.workers.delete(worker);
    const { jobs } = worker;
    const reason = worker.timedOut ? TOO_SLOW : TOO_DEEP;
    // One crash may be the machine's doing, such as a failed allocation. Only a second is the file's.
    if (!isLost && (jobs[0]?.suspect || (worker.timedOut && jobs.length === 1))) jobs.shift()?.resolve({ gap: reason });
    else for (const job of jobs) job.suspect = true;
    this.queue = [...jobs, ...this.queue];
    this.dispatch();
  }

  private fail(cause: string): Failure {
    this.failure ??= new Failure(
      "parser_unavailable",
      `The parser cannot run: ${cause}. Try again, or reinstall freshmap's dependencies.`,
    );
    this.queue.push(...[...this.workers].flatMap(({ jobs }) => jobs));
    this.close();
    this.dispatch();
    return this.failure;
  }

  private dispatch(): void {
    if (this.failure) for (const job of this.queue.splice(0)) job.reject(this.failure);
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      const idlest = [...this.workers].sort((a, b) => a.jobs.length - b.jobs.length)[0];
      // A few files are parsed sooner than a second parser starts.
      if (!idlest || (idlest.jobs.length >= 16 && this.workers.size < mostWorkers()))
        this.start(next.task === "symbols" ? "" : next.path);
      else if (idlest.jobs.length > JOBS_PER_WORKER / 2) break;
      else this.send(idlest, this.queue.splice(0, JOBS_PER_WORKER / 2));
    }
    if (this.queue.length === 0) this.wake?.();
  }

  private send(worker: Worker, jobs: Job[]): void {
    const frames = jobs.flatMap(({ task, path, bytes, suspect }, at) => {
      worker.sentBytes += bytes.length;
      const isLast = suspect || jobs[at + 1]?.suspect || at === jobs.length - 1;
      return frameOf(task, path, bytes, isLast ? ANSWER.now : ANSWER.later);
    });
    if (worker.jobs.push(...jobs) === jobs.length) this.watch(worker);
    worker.child.send(Buffer.concat(frames));
  }
}
