// Refreshes the map and compares it with a commit's, for the command, the library and the MCP tool.

import { caveatsOf, gapsTouching } from "../../../analysis/link/caveats.ts";
import { Failure } from "../../../base/failure.ts";
import { openProject, type Project } from "../../../base/io/project.ts";
import { subfolderCaveats } from "../../../base/io/subfolder.ts";
import { cacheSettings } from "../../../patch/io/baseline.ts";
import { updateCache } from "../../../patch/io/current-map.ts";
import type { CacheOptions } from "../../../patch/io/update-flags.ts";
import { mapOf } from "../../../patch/snapshot.ts";
import { sourcesFor } from "../../../query/io/context.ts";
import { limited } from "../../../query/limit.ts";
import type { Difference } from "../../../render/section.ts";
import type { DiffImpact, Review } from "../impact.ts";
import { subtract } from "../subtract.ts";
import { resolveCommit } from "./objects.ts";
import { pastMap } from "./past-map.ts";

/** What to compare the work tree with. */
export interface DiffOptions extends CacheOptions {
  /** A branch, tag, commit or any other name that git knows for one. */
  ref: string;
  /** Compare with the commit where `ref` and HEAD parted, as a pull request does. */
  mergeBase?: boolean | undefined;
  /** Compare symbols too, and find what the changed ones reach. */
  impact?: boolean | undefined;
  /** The most items to return in any list. */
  limit?: number | undefined;
}

/** The result of `diff`. `parsed` is how many of the commit's files were parsed. */
export type DiffData = Project["carried"] &
  Difference & { version: number; ref: string; commit: string; parsed: number; impact?: DiffImpact; caveats: string[] };

/** Refreshes the map and compares it with that of a commit. Only the state folder is written to. */
export async function diff(options: DiffOptions): Promise<DiffData> {
  const ref = options.ref.trim();
  if (ref === "") throw new Failure("usage", "Name a git ref to compare with, such as HEAD or main.");
  const project = await openProject(options);
  const commit = await resolveCommit(project.root, ref, options.mergeBase === true);
  const update = await updateCache(project, options, "sweep");
  const [snapshot, settings] = [await update.snapshot(), cacheSettings(project, options.strictNames)];
  const past = await pastMap(project, settings, commit, snapshot);
  const today = mapOf(snapshot);
  const { read, uses } = sourcesFor(project, update, options);

  const review = async (): Promise<Review> => {
    const [{ differingFiles }, { diffImpact }] = await Promise.all([
      import("./past-symbols.ts"),
      import("../impact.ts"),
    ]);
    const differing = await differingFiles(project.root, past, today.files, settings.max_parse_bytes);
    return uses((all) => diffImpact(all, { past: past.map, today, differing, read }));
  };
  const reviewed = options.impact ? await review() : undefined;
  const [added, removed] = [subtract(today, past.map), subtract(past.map, today)];
  const lists = { added, removed, ...(reviewed && { impact: reviewed.impact }) };
  const changed = [...past.differing.map(({ path }) => path), ...added.gaps.map(({ file }) => file)];
  const subject = { ...reviewed?.subject, files: [...changed, ...(reviewed?.subject.files ?? [])] };
  const touching = gapsTouching(today.gaps, subject, read);
  const gaps = caveatsOf({ gaps: touching }, ["routes", "entries", "models", "env", "imports", "symbols"], changed);
  return {
    ...project.carried,
    version: update.data.version,
    ref,
    commit,
    parsed: past.parsed,
    ...(options.limit === undefined ? lists : limited(lists, options.limit)),
    caveats: [...subfolderCaveats(project.root), ...(reviewed?.caveats ?? []), ...gaps],
  };
}
