// Finds changes to protected files that nobody declared, and keeps what they replaced.

import { basename, join } from "node:path";
import * as v from "valibot";
import { sha256 } from "../../base/io/digest.ts";
import { ensureStateDir, type Project } from "../../base/io/project.ts";
import { readIfPresent } from "../../base/io/read.ts";
import { writeAtomically } from "../../base/io/write.ts";
import { damaged, protectedFilesSchema, type Run } from "../journal.ts";
import { type Change, type Claim, differences, type ProtectedFiles } from "../protection.ts";
import { coverOf } from "./claims.ts";
import type { RunContext } from "./context.ts";
import { neighboursOf } from "./neighbours.ts";
import { readProtectedFiles } from "./protected-files.ts";
import { loadData, saveData } from "./store.ts";

/** Outside the folder of runs, so that pruning never takes a copy. */
const COPIES = "protected";

function keepCopy(project: Project, path: string, base64: string): string {
  const content = Buffer.from(base64, "base64");
  const safeName = basename(path).replace(/[^\p{L}\p{N}._-]/gu, "_");
  const name = `${sha256(content).slice(0, 16)}-${safeName.slice(-50)}`;
  const copy = join(ensureStateDir(project, COPIES), name);
  if (!readIfPresent(copy)?.equals(content)) writeAtomically({ path: copy, content, mode: 0o600 });
  return copy;
}

/** The protected files at one moment of a run, and the places that its step was then approved to change. */
export interface Checkpoint {
  runId: string;
  /** In milliseconds, from before the files were read. */
  time: number;
  before: ProtectedFiles;
  claims: readonly Claim[];
}

/**
 * What has changed since the checkpoint, is not claimed, and is no other run's approved edit. The earlier content of
 * each such file is copied.
 */
export async function undeclaredChanges(
  context: RunContext,
  { runId, time, before, claims }: Checkpoint,
): Promise<Change[]> {
  const { project, protectedPaths } = context;
  const read = (): ProtectedFiles => readProtectedFiles(project.root, protectedPaths);
  const changed = new Set(differences(before, read()).map(({ file }) => file.path));
  if (changed.size === 0) return [];
  const others = await neighboursOf(project, runId, time);
  const covers = await coverOf([...claims, ...others.claims]);
  // Another run's step may have ended, or another begun, since the files were read.
  return differences(others.withApproved(before), read())
    .filter(({ file }) => changed.has(file.path) && !file.places.some(covers))
    .map(({ file: { path, content }, change }) =>
      change === "added" || content === undefined
        ? { path, change }
        : { path, change, copy: keepCopy(project, path, content) },
    );
}

/** The undeclared changes of an earlier attempt at the run that have not been put back. */
export async function unsettledChanges(context: RunContext, { run_id, baseline }: Run): Promise<Change[]> {
  if (!baseline) return [];
  const { files } = loadData(context.project, run_id, baseline.snapshot);
  if (!v.is(protectedFilesSchema, files)) throw damaged(run_id, "Its record of the protected files is not one.");
  return undeclaredChanges(context, {
    runId: run_id,
    time: baseline.time ?? Date.now(),
    before: files,
    claims: baseline.claims,
  });
}

/** The record that a step leaves for other runs, if it declared any change. */
export async function appliedBy(
  { project, protectedPaths }: RunContext,
  { runId, before, claims }: Checkpoint,
  modifies: string[] = [],
): Promise<NonNullable<Run["applied"]>> {
  if (claims.length === 0) return modifies.length > 0 ? [{ time: Date.now(), modifies, paths: [] }] : [];
  const [after, covers] = [readProtectedFiles(project.root, protectedPaths), await coverOf(claims)];
  const paths = differences(before, after).flatMap(({ file }) => (file.places.some(covers) ? file.path : []));
  const snapshot = saveData(project, runId, { files: after.filter(({ path }) => paths.includes(path)) });
  return [{ time: Date.now(), modifies, paths, snapshot }];
}
