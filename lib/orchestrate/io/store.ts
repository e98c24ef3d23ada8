// Runs on disk: <state>/runs/<id>/ holds the journal, the lock, and the data that the journal names by SHA-256.

import { join } from "node:path";
import { causeOf, Failure, quote } from "../../base/failure.ts";
import { MAX_INPUT_BYTES } from "../../base/input/limits.ts";
import { parseJson } from "../../base/input/piped.ts";
import { conform, jsonObject } from "../../base/input/schema.ts";
import { sha256 } from "../../base/io/digest.ts";
import { withLock } from "../../base/io/lock.ts";
import { ensureStateDir, type Project } from "../../base/io/project.ts";
import { readDocument } from "../../base/io/read.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { cameWithProject } from "../../base/io/trust.ts";
import { writeAtomically } from "../../base/io/write.ts";
import { damaged, isRunId, parseJournal, type Run } from "../journal.ts";
import { advance } from "../machine.ts";
import type { Data } from "../schema.ts";

/** The name of the folder of runs. */
export const RUNS = "runs";

const JOURNAL = "journal.json";
/** Long enough to outlast another process that only looks, as `status` does. */
const GLANCE_SECONDS = 0.15;

/** The folder of a run, or a file in it. */
export function runPath({ stateDir }: Project, id: string, name = ""): string {
  if (!isRunId(id)) {
    throw new Failure("bad_input", `${quote(id)} is not the id of a run. "freshmap orchestrate status" lists them.`);
  }
  const dir = join(stateDir, RUNS, id);
  for (const path of [join(stateDir, RUNS), dir]) {
    if (statusOf(path)?.isSymbolicLink()) {
      throw new Failure("unsafe_path", `${quote(path)} is a link, and runs are never kept behind one. Remove it.`);
    }
  }
  return join(dir, name);
}

/** The file that asks the process driving a run to stop. */
export function cancelFile(project: Project, id: string): string {
  return runPath(project, id, "cancel");
}

/** Whether the run's folder has a journal. */
export function hasJournal(project: Project, id: string): boolean {
  return statusOf(runPath(project, id, JOURNAL)) !== undefined;
}

function readStored(project: Project, id: string, name: string): string {
  const path = runPath(project, id, name);
  if (!statusOf(path)?.isFile()) throw damaged(id, `${quote(path)} is missing, or not a regular file.`);
  if (cameWithProject(project.root, path)) throw damaged(id, `git tracks ${quote(path)}, so it came with the project.`);
  return readDocument(path, MAX_INPUT_BYTES);
}

/** A run as its journal has it. */
export function loadRun(project: Project, id: string): Run {
  if (hasJournal(project, id)) return parseJournal(readStored(project, id, JOURNAL), id);
  const message = `There is no run ${id} in ${quote(project.stateDir)}. "freshmap orchestrate status" lists the runs.`;
  throw new Failure("bad_input", message, { run_id: id });
}

function store(project: Project, id: string, name: string, content: string): void {
  if (Buffer.byteLength(content) > MAX_INPUT_BYTES) {
    throw new Failure("limit_exceeded", `The data of the run ${id} is larger than ${MAX_INPUT_BYTES >> 20} MiB.`);
  }
  writeAtomically({ path: join(ensureStateDir(project, RUNS, id), name), content, mode: 0o600 });
}

/** Writes the journal, durably, and returns the run. */
export function saveRun(project: Project, run: Run): Run {
  store(project, run.run_id, JOURNAL, `${JSON.stringify(run)}\n`);
  return run;
}

/** Stores data beside the journal, and returns its address, which is its SHA-256. */
export function saveData(project: Project, id: string, data: object): string {
  const text = JSON.stringify(data);
  const address = sha256(text);
  const name = `${address}.json`;
  const path = runPath(project, id, name);
  if (!statusOf(path)?.isFile() || readDocument(path, MAX_INPUT_BYTES) !== text) store(project, id, name, text);
  return address;
}

/** The data stored under a hash, verified with that hash. */
export function loadData(project: Project, id: string, address: string): Data {
  const text = readStored(project, id, `${address}.json`);
  try {
    if (sha256(text) !== address) throw new Error(`Its file ${address}.json is not as it was written.`);
    return conform(jsonObject, parseJson(text, "Its data"), "Its data");
  } catch (error) {
    throw damaged(id, causeOf(error));
  }
}

/** Runs `work` holding a run's lock, or `busy` if another process still holds it after the wait. */
export async function withRun<Result>(
  project: Project,
  id: string,
  work: () => Result | Promise<Result>,
  busy: () => Result,
  waitSeconds = GLANCE_SECONDS,
): Promise<Result> {
  let held = false;
  try {
    return await withLock(runPath(project, id, "lock"), waitSeconds, () => {
      held = true;
      return work();
    });
  } catch (error) {
    if (held || !(error instanceof Failure) || error.code !== "lock_timeout") throw error;
    return busy();
  }
}

/** A run whose lock we hold. If its journal says that it is executing, the process that drove it has died. */
export function loadIdle(project: Project, id: string): Run {
  const run = loadRun(project, id);
  return run.state === "ORCHESTRATION_EXECUTION" ? advance(run, { type: "abandoned" }) : run;
}

/** A run as it is now, whether or not a process drives it. */
export async function observeRun(project: Project, id: string): Promise<Run> {
  const run = loadRun(project, id);
  if (run.state !== "ORCHESTRATION_EXECUTION") return run;
  const reload = (): Run => loadRun(project, id);
  return withRun(project, id, () => loadIdle(project, id), reload);
}
