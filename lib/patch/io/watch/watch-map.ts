// Keeps the map current for as long as it is asked to.

import { relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Envelope, failureEnvelope, successEnvelope } from "../../../base/envelope.ts";
import { Failure } from "../../../base/failure.ts";
import { log } from "../../../base/io/log.ts";
import { openProject, type Project } from "../../../base/io/project.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import type { Analyser } from "../analyser.ts";
import { type MapData, type MapOptions, writeMap } from "../write-map.ts";
import type { Watcher } from "./watcher.ts";

/** How often the events are read, the pause that ends a burst of them, and the length at which a burst is cut. */
const POLL_MS = 25;
const QUIET_MS = 75;
const LONGEST_BURST_MS = 1000;

/** The pause between updates where events prove nothing, and after a failure, with each of which it doubles. */
const RETRY_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

/** Where events prove nothing, sweeps take at most this share of a core. */
const POLLING_SHARE = 0.02;

/** The process that watches. Commands of other processes run in it too, so its own work waits its turn. */
export interface Watching {
  watcher: Watcher;
  analyser: Analyser;
  /** Told of each new version of the map. */
  onVersion(project: Project): Promise<void>;
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result>;
}

/** One update, or why it failed. */
export type WatchResult = (Envelope<MapData> & { status: "success" }) | (Envelope & { status: "failure" });

function identityOf(path: string): string {
  const status = statusOf(path);
  return `${status?.ino} ${status?.size} ${status?.mtimeMs}`;
}

/**
 * Yields the first update, each later one that raises the version, and each new failure, until the signal. A failure
 * of the first update is thrown, unless it only met a held lock: it means that the options are wrong.
 */
export async function* watchMap(
  options: MapOptions,
  { watcher, analyser, onVersion, inTurn }: Watching,
  signal: AbortSignal,
): AsyncGenerator<WatchResult> {
  let heard = new Set<string>();
  watcher.listener = (path) => heard.add(path);
  let written = { path: "", inProject: "", identity: "" };
  let files = watcher.files;
  let told: number | string | null | undefined;
  let warned = false;
  let failures = 0;

  const update = async (): Promise<WatchResult> => {
    try {
      watcher.folders.drain();
      heard.clear();
      const { data } = await writeMap(analyser, { ...options, incremental: true });
      written = { path: data.output, inProject: relative(data.root, data.output), identity: identityOf(data.output) };
      failures = 0;
      files = watcher.files;
      if (data.version !== told) await onVersion(await openProject(options));
      return { ...successEnvelope(data), status: "success" };
    } catch (error) {
      if (told === undefined && !(error instanceof Failure && error.code === "lock_timeout")) throw error;
      failures++;
      return { ...failureEnvelope(error), status: "failure" };
    }
  };
  const hasNews = (looksCloser: boolean): boolean => {
    try {
      watcher.folders.drain();
      if (looksCloser) watcher.folders.probe();
      const paths = heard;
      heard = new Set();
      paths.delete(written.inProject);
      // Another command may have taken a change in, which is not in the Markdown yet.
      const wasUpdated = files !== watcher.files;
      files = watcher.files;
      return wasUpdated || (paths.size > 0 && watcher.matters(paths));
    } catch {
      return true;
    }
  };
  /** Waits for the end of the next burst of changes, or for a deadline. */
  const nextBurst = async (deadline: number): Promise<void> => {
    let [due, latest] = [deadline, deadline];
    for (let polls = 1; !signal.aborted && performance.now() < due; polls++) {
      await setTimeout(POLL_MS);
      const looksCloser = polls % (RETRY_MS / POLL_MS) === 0;
      if (await inTurn(() => hasNews(looksCloser))) {
        latest = Math.min(latest, performance.now() + LONGEST_BURST_MS);
        due = Math.min(performance.now() + QUIET_MS, latest);
      } else if (failures === 0 && identityOf(written.path) !== written.identity) return;
    }
  };

  while (!signal.aborted) {
    const began = performance.now();
    const result = await inTurn(update);
    const polling = Math.min((performance.now() - began) / POLLING_SHARE, LONGEST_PAUSE_MS);
    const gist = result.status === "success" ? result.data.version : result.error_message;
    if (gist !== told || (result.status === "success" && result.data.full_scan)) yield result;
    told = gist;
    const { problem } = watcher.folders;
    if (problem && !warned && process.platform === "linux") await log("warn", `The project is polled: ${problem}.`);
    warned ||= problem !== undefined;
    const retry = Math.min(RETRY_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS);
    const pause = failures > 0 ? retry : problem ? Math.max(RETRY_MS, polling) : LONGEST_PAUSE_MS;
    await nextBurst(performance.now() + pause);
  }
}
