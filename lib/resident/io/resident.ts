// Makes this process a project's resident: it keeps its state, watches the files, and runs commands for others.
import { chmodSync, readdirSync, renameSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:net";
import { join } from "node:path";
import { codeVersion } from "../../base/io/code-version.ts";
import type { Main } from "../../base/io/command.ts";
import { openInotify } from "../../base/io/inotify.ts";
import { doChores, keepState } from "../../base/io/kept.ts";
import type { Project } from "../../base/io/project.ts";
import { isBuilt, ownPath, packageRoot } from "../../base/io/runtime.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { useWatcher } from "../../patch/io/kept-cache.ts";
import { Watcher } from "../../patch/io/watch/watcher.ts";
import { isTurnedOff, socketFolder, socketName } from "./address.ts";
import { connect } from "./connection.ts";
import { serve } from "./serve.ts";

/** How often the events are read while nothing is asked. */
const TICK_MS = 100;
/** How often a process that does not listen looks whether the one that did has gone. */
const CLAIM_MS = 2000;
/** The pause between idle sweeps. On a large project it is longer, so that they take at most this share of a core. */
const SWEEP_MS = 30_000;
const SWEEP_SHARE = 0.005;

const BUILT_CODE = ["package.json", "scripts/bin.js", "dist/freshmap.js"];
const SOURCE_CODE = ["package.json", "scripts", "lib", "dist/freshmap.js"];

/** Gives another text once freshmap has been upgraded, rebuilt or edited. */
function codeKey(): () => string {
  const files = (isBuilt ? BUILT_CODE : SOURCE_CODE)
    .map(ownPath)
    .flatMap((path) =>
      statusOf(path)?.isDirectory()
        ? readdirSync(path, { recursive: true }).map((name) => join(path, String(name)))
        : path,
    );
  // It is the version of the code that is loaded, and must not be worked out after an edit.
  codeVersion();
  return () =>
    files
      .map(statusOf)
      .map((status) => `${status?.mtimeMs} ${status?.ctimeMs}`)
      .join();
}

/** The resident state of this process. */
export class Resident {
  readonly watcher: Watcher;
  readonly #project: Project;
  readonly #main: Main;
  readonly #codeKey = codeKey();
  readonly #code = this.#codeKey();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS);
  #listening: { server: Server; path: string; inode: number | undefined } | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #nextClaim = 0;
  #nextSweep = performance.now() + SWEEP_MS;
  /** Whether this process has stopped answering others, for good. */
  isRetired = isTurnedOff();
  /** When a command was last run for another process. */
  lastAsked = performance.now();

  private constructor(project: Project, main: Main, watcher: Watcher) {
    this.#project = project;
    this.#main = main;
    this.watcher = watcher;
  }

  /** Starts to keep state, and listens unless another process does. `main` runs a whole command line. */
  static async start(project: Project, main: Main): Promise<Resident> {
    keepState();
    const watcher = new Watcher(openInotify());
    useWatcher(project, watcher);
    const resident = new Resident(project, main, watcher);
    await resident.inTurn(() => resident.#claim());
    return resident;
  }

  /** Whether commands come to this process. */
  get isListening(): boolean {
    return this.#listening !== undefined && statusOf(this.#listening.path)?.ino === this.#listening.inode;
  }

  /** Runs work when no command is running for another process, and lets none run meanwhile. */
  readonly inTurn = <Result>(work: () => Result | Promise<Result>): Promise<Result> => {
    this.#waiting++;
    const result = this.#turn.then(work).finally(() => this.#waiting--);
    this.#turn = result.catch(() => {});
    return result;
  };

  /** Stops listening. */
  retire(): void {
    this.isRetired = true;
    this.#close();
  }

  /** Stops listening, finishes the command that is running, and stores what is unsaved. */
  async stop(): Promise<void> {
    this.retire();
    clearInterval(this.#timer);
    await this.inTurn(() => doChores(Number.POSITIVE_INFINITY));
  }

  #close(): void {
    if (this.#listening && this.isListening) rmSync(this.#listening.path, { force: true });
    this.#listening?.server.close();
    this.#listening = undefined;
  }

  /** Takes the project's socket, unless a living process has it. Of two that take it at once, one finds it has lost. */
  async #claim(): Promise<void> {
    this.#nextClaim = performance.now() + CLAIM_MS;
    const folder = this.isRetired || this.isListening ? undefined : socketFolder(true);
    if (!folder) return;
    this.#close();
    const path = join(folder, socketName(packageRoot, this.#project.root));
    const rival = await connect(path);
    if (rival) return rival.close();
    const server = createServer((socket) => {
      socket.on("error", () => {});
      void this.inTurn(async () => {
        if (this.#codeKey() !== this.#code) this.retire();
        if (this.isRetired) return void socket.destroy();
        await serve(socket, this.#project, this.#main);
        if (socket.bytesRead > 0) this.lastAsked = performance.now();
      });
    });
    // A server removes the name that it listened on when it closes, and by then that may be another's.
    const own = `${path}.${process.pid}`;
    rmSync(own, { force: true });
    if (await new Promise((resolve) => server.on("error", resolve).listen(own, () => resolve(undefined)))) return;
    chmodSync(own, 0o600);
    this.#listening = { server, path, inode: statusOf(own)?.ino };
    renameSync(own, path);
  }

  #tick(): void {
    this.watcher.folders.drain();
    if (this.#waiting > 0) return;
    this.inTurn(async () => {
      const now = performance.now();
      if (now >= this.#nextClaim) await this.#claim();
      await doChores();
      if (now < this.#nextSweep || now < this.lastAsked + CLAIM_MS) return;
      this.#nextSweep = now + SWEEP_MS;
      const began = performance.now();
      this.watcher.sweep();
      this.#nextSweep = now + Math.max(SWEEP_MS, (performance.now() - began) / SWEEP_SHARE);
    }).catch(() => this.watcher.touch(""));
  }
}
