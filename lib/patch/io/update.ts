// One update of the map. It writes nothing; it returns the write that would store it.

import type { Skipped } from "../../base/files/skipped.ts";
import { codeVersion } from "../../base/io/code-version.ts";
import { log } from "../../base/io/log.ts";
import type { Project } from "../../base/io/project.ts";
import type { FileWrite } from "../../base/io/write.ts";
import type { CacheHeader } from "../cache/header.ts";
import type { FileChanges } from "../compare.ts";
import type { FileState, Snapshot } from "../snapshot.ts";
import { asDamaged, type Baseline, borrowedBaseline, cacheSettings, checkVersion, readBaseline } from "./baseline.ts";
import { statePaths } from "./cache-file.ts";
import { digestOfChanges, keeping, savedCache, storeLater, unsavedWrites } from "./kept-cache.ts";
import { assembly, type Scan, type ScanOptions, scanProject } from "./scan.ts";

/** What an update is asked to do. */
export interface UpdateOptions extends ScanOptions {
  /** Fail with `version_conflict` unless the cache has this version (0 for none). */
  expectVersion?: number | undefined;
  /** A resident process may store the cache after it has answered. */
  canWait?: boolean | undefined;
}

/** The `data` of `patch` and `map`. */
export type UpdateData = Project["carried"] &
  FileChanges & {
    cache: string;
    version: number;
    parsed: number;
    /** Whether every file was parsed afresh. */
    full_scan: boolean;
    /** The listed paths that had no effect, and what cannot be read. */
    skipped: Skipped[];
    /** The parts of the stored map that a full scan found to be wrong. */
    drift: string[];
  };

/** An update that has been worked out. */
export interface Update {
  data: UpdateData;
  /** What was last rendered, if it is known how the map differs from that. */
  rendered: CacheHeader["rendered"];
  /** The work tree whose cache it started from, if that was not its own. That one has the last document. */
  sibling: Project | undefined;
  /** Every file with its hash. Unlike the snapshot, they cost nothing to decode. */
  files: readonly FileState[];
  snapshot(): Promise<Snapshot>;
  /** The write that stores it; none if there is nothing to store, unless it is wanted `always`. */
  writes(rendered: CacheHeader["rendered"], always?: boolean): Promise<FileWrite[]>;
}

const MOST_WARNINGS = 20;

/** Scans against the baseline, and from nothing if its facts turn out to make no sense. */
async function scanOrRebuild(project: Project, options: UpdateOptions, baseline: Baseline): Promise<Scan> {
  const scan = await scanProject(project, options, baseline);
  if (!scan) return scanOrRebuild(project, options, asDamaged(baseline));
  if (baseline.unusable && baseline.unusable !== "missing") {
    await log("warn", `The cache is ${baseline.unusable}, so the map is rebuilt by a full scan.`);
  }
  return scan;
}

/** The snapshot that a scan made. If it had no need to make one, the stored one is current. */
async function snapshotOf(project: Project, options: UpdateOptions, scan: Scan): Promise<Snapshot> {
  const { index } = scan.baseline;
  const snapshot = scan.snapshot ?? (index && (await assembly()).tryDecode(index, options.analyser.languages));
  return snapshot ?? snapshotOf(project, options, await scanOrRebuild(project, options, asDamaged(scan.baseline)));
}

/** Whether a scan has found the very state that a resident process has given a version, and not stored. */
function isUnsavedVersion({ baseline: { index, unsaved }, snapshot }: Scan): boolean {
  if (!index || !unsaved || !snapshot) return false;
  return unsaved.changes === digestOfChanges(index, { files: snapshot.entries, skipped: snapshot.skipped });
}

/** The record of the last document, with what a scan has made stale in it. */
function renderedAfter(last: CacheHeader["rendered"] | undefined, { effect, stale }: Scan): CacheHeader["rendered"] {
  if (last && stale) return { ...last, stale: [...new Set([...(last.stale ?? []), ...stale])] };
  return (effect === "none" && last) || null;
}

/** Works out an update against the stored cache. To store it, hold the map's lock from before this call. */
export async function computeUpdate(project: Project, options: UpdateOptions): Promise<Update> {
  const settings = cacheSettings(project, options.strictNames);
  const own = readBaseline(project, settings);
  const baseline =
    (own.unusable === "missing" && options.scan !== "full" && borrowedBaseline(project, settings)) || own;
  checkVersion(options.expectVersion, baseline.version);
  const scan = await scanOrRebuild(project, options, baseline);
  for (const { path, reason } of scan.report.skipped.slice(0, MOST_WARNINGS)) await log("warn", `${path}: ${reason}`);

  const stored = scan.baseline.sibling ? undefined : scan.baseline.index?.header;
  const raised = scan.effect === "new version";
  const version = baseline.version + (raised && !isUnsavedVersion(scan) ? 1 : 0);
  let made: Promise<Snapshot> | undefined;
  const snapshot = (): Promise<Snapshot> => (made ??= snapshotOf(project, options, scan));
  return {
    data: { ...project.carried, cache: statePaths(project).cache, version, ...scan.report },
    rendered: renderedAfter(scan.baseline.index?.header.rendered, scan),
    sibling: scan.baseline.sibling,
    files: scan.snapshot?.entries ?? scan.baseline.index?.files ?? [],
    snapshot,
    async writes(rendered, always = false) {
      if (scan.effect === "none" && !always) return options.canWait ? [] : unsavedWrites(project);
      const header: CacheHeader = {
        version,
        generated_at: stored && !raised ? stored.generated_at : new Date().toISOString(),
        project_name: project.name,
        project_path: project.root,
        extractor: codeVersion(),
        settings,
        rendered,
        folders: scan.folders(),
      };
      const { snapshotWrite } = await assembly();
      const next = await snapshot();
      const index = { header, skipped: next.skipped, files: next.entries, lines: () => Buffer.of(), snapshot: next };
      const last = scan.report.full_scan ? undefined : (savedCache(project) ?? scan.baseline.index);
      const encode = (isRaised: boolean): FileWrite =>
        keeping(project, index, snapshotWrite(project, header, next, isRaised && stored !== undefined, last));
      if (options.canWait && !scan.report.full_scan && storeLater(project, index, encode)) return [];
      return [...options.analyser.writes(next), encode(raised)];
    },
  };
}
