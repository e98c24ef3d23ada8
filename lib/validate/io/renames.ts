// Finds the content of missing files under other names.

import { join } from "node:path";
import { sha256 } from "../../base/io/digest.ts";
import type { Project } from "../../base/io/project.ts";
import { readIfPresent } from "../../base/io/read.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { listProject } from "../../hash/io/walk.ts";
import type { Unreachable } from "../messages.ts";
import type { Entry } from "../session-index.ts";
import type { CacheSession } from "./session.ts";

/** The problems, each with `found_as` if its file is gone and another file has its content. */
export async function withRenames(
  project: Project,
  session: CacheSession,
  problems: readonly Unreachable[],
): Promise<Unreachable[]> {
  const entryOf = ({ path }: Unreachable): Entry | undefined =>
    statusOf(join(project.root, path)) ? undefined : session.entries.get(path);
  // An empty file says nothing about where it came from.
  const sizes = new Set(problems.flatMap((problem) => entryOf(problem)?.stamp.size || []));
  if (sizes.size === 0) return [...problems];
  const candidates = listProject(project).files.filter((path) =>
    sizes.has(statusOf(join(project.root, path))?.size ?? 0),
  );
  const byHash = Map.groupBy(candidates, (path) => sha256(readIfPresent(join(project.root, path)) ?? ""));
  return problems.map((problem) => {
    const found = byHash.get(entryOf(problem)?.hex ?? "");
    return found ? { ...problem, found_as: found } : problem;
  });
}
