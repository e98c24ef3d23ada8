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
import { readProtectedFiles } from "./protected-files.ts";
import { loadData } from "./store.ts";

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

/** What has changed since the snapshot and is not claimed. The earlier content of each such file is copied. */
export async function undeclaredChanges(
  context: RunContext,
  before: ProtectedFiles,
  claims: readonly Claim[],
): Promise<Change[]> {
  const { project, protectedPaths } = context;
  const found = differences(before, readProtectedFiles(project.root, protectedPaths));
  if (found.length === 0) return [];
  const covers = await coverOf(claims);
  return found
    .filter(({ file }) => !file.places.some(covers))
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
  return undeclaredChanges(context, files, baseline.claims);
}
