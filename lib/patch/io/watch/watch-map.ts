// Keeps the map current for as long as it is asked to.
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Envelope, failureEnvelope, successEnvelope } from "../../../base/envelope.ts";
import { Failure } from "../../../base/failure.ts";
import { log } from "../../../base/io/log.ts";
import { openProject, type Project } from "../../../base/io/project.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { TEMP_SUFFIX } from "../../../base/io/write.ts";
import { warmIndex } from "../../../query/index/io/warm.ts";
import { type MapData, type MapOptions, writeMap } from "../write-map.ts";
import { Changes } from "./changes.ts";
import { FolderWatch } from "./folders.ts";

/** A sweep runs this often even if nothing is heard: a network file system tells nothing, and a flood loses events. */
const SWEEP_MS = 30_000;

/** The same, while some folder has no watch or after an update has failed. It doubles with each failure. */
const RETRY_MS = 1000;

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
export async function* watchMap(options: MapOptions, signal: AbortSignal): AsyncGenerator<WatchResult> {
  const changes = new Changes();
  const folders = new FolderWatch((path) => basename(path).endsWith(TEMP_SUFFIX) || changes.add(path));
  let project: Project = await openProject(options);
  let written = { path: "", identity: "" };
  let told: number | string | null | undefined;
  let warned = false;
  let failures = 0;

  const update = async (): Promise<WatchResult> => {
    try {
      project = await openProject(options);
      folders.follow(project);
      const { data } = await writeMap({ ...options, incremental: true });
      written = { path: data.output, identity: identityOf(data.output) };
      failures = 0;
      if (data.version !== told) await warmIndex(project);
      return { ...successEnvelope(data), status: "success" };
    } catch (error) {
      if (told === undefined && !(error instanceof Failure && error.code === "lock_timeout")) throw error;
      failures++;
      return { ...failureEnvelope(error), status: "failure" };
    }
  };
  const matters = (paths: Set<string>): boolean => {
    const others = [...paths].filter((path) => join(project.root, path) !== written.path);
    if (identityOf(written.path) !== written.identity) return true;
    try {
      return others.length > 0 && folders.matters(project, new Set(others));
    } catch {
      return true;
    }
  };

  try {
    while (!signal.aborted) {
      const result = await update();
      const gist = result.status === "success" ? result.data.version : result.error_message;
      if (gist !== told || (result.status === "success" && result.data.full_scan)) yield result;
      told = gist;
      // A watch that could not be opened may say so only on the next turn of the event loop.
      await setTimeout(0);
      if (folders.problem && !warned) await log("warn", `Some folders are polled instead: ${folders.problem}.`);
      warned ||= folders.problem !== undefined;
      const pause = failures > 0 || folders.problem ? Math.min(RETRY_MS * 2 ** (failures - 1), SWEEP_MS) : SWEEP_MS;
      const deadline = performance.now() + Math.max(RETRY_MS, pause);
      while (!signal.aborted && performance.now() < deadline && !matters(await changes.next(deadline, signal)));
    }
  } finally {
    folders.close();
  }
}
