// The files' hashes when `map` or `patch` was last asked for, which is what a report is compared with.
// The cache will not do: hooks, queries and the watcher update it while the agent is still working.
import { readSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../../base/io/digest.ts";
import type { Project } from "../../../base/io/project.ts";
import { textIfPresent, withFile } from "../../../base/io/read.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { isSealed, sealFor } from "../../../base/io/trust.ts";
import { writeAtomically } from "../../../base/io/write.ts";
import type { Update } from "../../../patch/io/update.ts";

const BASELINE_FORMAT = 1;

type State = Pick<Project, "stateDir">;

/** A version of the map, and each of its files with a short hash. */
export interface Baseline {
  version: number;
  hashes: Map<string, string>;
}

function baselinePath({ stateDir }: State): string {
  return join(stateDir, "baseline.json");
}

function rowsOf({ files }: Update): [path: string, hash: string][] {
  return files.map(({ path, hash }) => [path, hash.slice(-16)]);
}

/** The baseline that an update would be. */
export function baselineOf(update: Update): Baseline {
  return { version: update.data.version, hashes: new Map(rowsOf(update)) };
}

/** Whether a baseline has been stored. */
export function hasBaseline(state: State): boolean {
  return statusOf(baselinePath(state))?.isFile() ?? false;
}

/** The stored baseline, unless it is damaged or came with the project. */
export function readBaseline(state: State): Baseline | undefined {
  try {
    const { format, version, seal, files } = JSON.parse(textIfPresent(baselinePath(state)));
    const isOurs = format === BASELINE_FORMAT && isSealed(state, sha256(JSON.stringify(files)), seal);
    return isOurs ? { version, hashes: new Map(files) } : undefined;
  } catch {
    return undefined;
  }
}

/** Makes an update the baseline. */
export function storeBaseline(state: State, update: Update): void {
  const { version, added, changed, removed } = update.data;
  const path = baselinePath(state);
  const opening = `{"format":${BASELINE_FORMAT},"version":${version},`;
  if (added.length + changed.length + removed.length === 0 && hasBaseline(state)) {
    const start = Buffer.alloc(opening.length);
    withFile(path, (fd) => readSync(fd, start));
    if (start.toString() === opening) return;
  }
  const files = JSON.stringify(rowsOf(update));
  writeAtomically({
    path,
    content: `${opening}"seal":"${sealFor(state, sha256(files))}","files":${files}}\n`,
    mode: 0o600,
  });
}
