// Refreshes the map and compares it with a commit's, for the command, the library and the MCP tool.

import { Failure } from "../../base/failure.ts";
import { openForReading, type Project } from "../../base/io/project.ts";
import { subfolderCaveats } from "../../base/io/subfolder.ts";
import type { CacheOptions } from "../../patch/io/update-flags.ts";
import type { ImpactOptions } from "../../query/impact/lines.ts";
import { whenSettled } from "../../query/index/io/settled.ts";
import { limited } from "../../query/limit.ts";
import type { Difference } from "../../render/section.ts";
import { gapCaveats } from "../caveats.ts";
import type { DiffImpact, Review } from "../diff/impact.ts";
import { subtract } from "../diff/subtract.ts";
import { resolveCommit } from "./objects.ts";
import { commitOverlay } from "./overlays.ts";
import { compare, mapVersion, WORK_TREE, withVersions, withWorkspace } from "./workspace.ts";

/** What to compare the work tree with. `only` and `certain` imply `impact`. */
export interface DiffOptions extends CacheOptions, ImpactOptions {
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
export function diff(options: DiffOptions): Promise<DiffData> {
  return whenSettled((watchful) => diffOnce({ ...options, ...watchful }));
}

async function diffOnce(options: DiffOptions): Promise<DiffData> {
  const ref = options.ref.trim();
  if (ref === "") throw new Failure("usage", "Name a git ref to compare with, such as HEAD or main.");
  const project = await openForReading(options);
  const commit = await resolveCommit(project.root, ref, options.mergeBase === true);
  return withWorkspace(project, options, async (workspace) => {
    const overlay = await commitOverlay(workspace, commit);
    const [past, today] = [await mapVersion(workspace, overlay), await mapVersion(workspace, WORK_TREE)];
    const review = async (): Promise<Review> => {
      const { diffImpact } = await import("../diff/impact.ts");
      return withVersions(workspace, { past, today }, async (versions) =>
        diffImpact(await compare(workspace, versions.past, versions.today), options),
      );
    };
    const reviewed = options.impact || options.only || options.certain ? await review() : undefined;
    const [added, removed] = [subtract(today.map(), past.map()), subtract(past.map(), today.map())];
    const lists = { added, removed, ...(reviewed && { impact: reviewed.impact }) };
    const changed = [...overlay.files.keys(), ...added.gaps.map(({ file }) => file)];
    const gaps = gapCaveats(today.map().gaps, changed, reviewed?.subject, workspace.sources.read);
    return {
      ...project.carried,
      version: workspace.version,
      ref,
      commit,
      parsed: past.parsed,
      ...(options.limit === undefined ? lists : limited(lists, options.limit)),
      caveats: [...subfolderCaveats(project.root), ...overlay.caveats, ...(reviewed?.caveats ?? []), ...gaps],
    };
  });
}
