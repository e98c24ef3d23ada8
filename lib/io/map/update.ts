// One update of the map: survey, parse, link. It writes nothing; it returns the write that would store it.
import { EXTRACTOR_VERSION } from "../../extract/facts.ts";
import { Failure } from "../../failure.ts";
import { isCovered } from "../../files/paths.ts";
import { isUnreadable, type Skipped } from "../../files/skipped.ts";
import type { CacheHeader, CacheIndex } from "../../map/cache-index.ts";
import { compareFiles, type FileChanges } from "../../map/compare.ts";
import type { Snapshot } from "../../map/snapshot.ts";
import { log } from "../log.ts";
import type { Project } from "../project.ts";
import type { FileWrite } from "../write.ts";
import { type Baseline, cacheSettings, readBaseline } from "./baseline.ts";
import { statePaths } from "./cache-file.ts";
import type { Listed, ListedOptions } from "./listed.ts";
import type { ParserPool } from "./parser-pool.ts";
import { type Survey, survey } from "./survey.ts";

/** What an update is asked to do. */
export interface UpdateOptions extends ListedOptions {
  /** `full` trusts no cache; `sweep` holds every file's metadata against it; `listed` looks only at the listed paths. */
  scan: "full" | "sweep" | "listed";
  strictNames?: boolean | undefined;
  /** Fail with `version_conflict` unless the cache has this version (0 for none). */
  expectVersion?: number | undefined;
  /** The project path of the document about to be written. */
  output?: string | undefined;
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
  /** What was last rendered from the stored state, if that state still stands. */
  rendered: CacheHeader["rendered"];
  snapshot(): Promise<Snapshot>;
  /** The write that stores it; none if there is nothing to store. */
  writes(rendered: CacheHeader["rendered"]): Promise<FileWrite[]>;
}

const NOTHING: Pick<CacheIndex, "files" | "skipped"> = { files: [], skipped: [] };

/** Linking and the cache's codec load only when something has changed or is asked for. */
const assembly = (): Promise<typeof import("./assemble.ts")> => import("./assemble.ts");

async function surveyed(
  project: Project,
  options: UpdateOptions,
  baseline: Baseline,
  listed: Listed | undefined,
): Promise<{ found: Survey; close(): void }> {
  const trusted = options.scan !== "full" && !baseline.unusable;
  // A cache that was made elsewhere says nothing about the files that nobody listed.
  const narrow = trusted && options.scan === "listed" && baseline.index?.header.project_path === project.root;
  let parsers: ParserPool | undefined;
  const pool = async (): Promise<ParserPool> => {
    parsers ??= new (await import("./parser-pool.ts")).ParserPool();
    return parsers;
  };
  const close = (): void => parsers?.close();
  const request = {
    settings: cacheSettings(project, options.strictNames),
    known: baseline.index ?? NOTHING,
    trusted,
    within: narrow ? (listed?.scope ?? new Set<string>()) : undefined,
    rehash: new Set(listed?.changed),
    output: options.output,
  };
  try {
    return { found: await survey(project, request, pool), close };
  } catch (error) {
    close();
    throw error;
  }
}

async function updateFrom(project: Project, options: UpdateOptions, baseline: Baseline): Promise<Update> {
  const { index, unusable } = baseline;
  const known = index ?? NOTHING;
  const lister = (options.paths ?? options.changedFiles ?? options.deletedFiles) && (await import("./listed.ts"));
  const listed = await lister?.resolveListed(project, options, known.files);
  const full = options.scan === "full" || unusable !== undefined;
  const { found, close } = await surveyed(project, options, baseline, listed);

  const changes = compareFiles(known.files, found.files);
  const hidden = found.skipped.filter(isUnreadable);
  changes.removed = changes.removed.filter((path) => !isCovered(new Set(hidden.map((each) => each.path)), path));
  const differs =
    Object.values(changes).some((paths) => paths.length > 0) ||
    JSON.stringify(known.skipped) !== JSON.stringify(found.skipped);
  let stale = differs || found.restamped || unusable !== undefined || index?.header.project_path !== project.root;

  let snapshot: Snapshot | undefined;
  let drift: string[] = [];
  try {
    if (stale || full) {
      const { assemble, driftBetween, tryDecode } = await assembly();
      const last = index && !unusable ? tryDecode(index) : undefined;
      if (!last && !unusable)
        return await rebuild(project, options, { ...baseline, index: undefined, unusable: "damaged" });
      snapshot = await assemble(found, full ? undefined : last);
      if (full && last) drift = driftBetween(last, snapshot);
    }
  } finally {
    close();
  }
  const raised = differs || unusable !== undefined || drift.length > 0;
  stale ||= raised;

  const unused =
    lister && listed ? lister.withoutEffect(project, listed, [...known.files, ...found.files, ...found.skipped]) : [];
  const data: UpdateData = {
    ...project.carried,
    cache: statePaths(project).cache,
    version: baseline.version + (raised ? 1 : 0),
    ...changes,
    parsed: found.parsed,
    full_scan: full,
    skipped: [...unused, ...hidden],
    drift,
  };
  const currentSnapshot = async (): Promise<Snapshot> => {
    snapshot ??=
      (index && (await assembly()).tryDecode(index)) ??
      (await (
        await updateFrom(project, { ...options, scan: "full" }, { ...baseline, index: undefined, unusable: "damaged" })
      ).snapshot());
    return snapshot;
  };
  const writes = async (rendered: CacheHeader["rendered"]): Promise<FileWrite[]> => {
    if (!stale) return [];
    const header: CacheHeader = {
      version: data.version,
      generated_at: index && !raised ? index.header.generated_at : new Date().toISOString(),
      project_name: project.name,
      project_path: project.root,
      extractor: EXTRACTOR_VERSION,
      settings: cacheSettings(project, options.strictNames),
      rendered,
    };
    return [(await assembly()).snapshotWrite(project, header, await currentSnapshot(), raised && index !== undefined)];
  };
  return { data, rendered: stale ? null : (index?.header.rendered ?? null), snapshot: currentSnapshot, writes };
}

async function rebuild(project: Project, options: UpdateOptions, baseline: Baseline): Promise<Update> {
  const update = await updateFrom(project, options, baseline);
  if (baseline.unusable !== "missing")
    await log("warn", `The cache is ${baseline.unusable}, so it is rebuilt by a full scan.`);
  return update;
}

/** Works out an update against the stored cache. To store it, hold the map's lock from before this call. */
export async function computeUpdate(project: Project, options: UpdateOptions): Promise<Update> {
  const baseline = readBaseline(project, cacheSettings(project, options.strictNames));
  checkVersion(options.expectVersion, baseline.version);
  const update = await (baseline.unusable ? rebuild : updateFrom)(project, options, baseline);
  for (const { path, reason } of update.data.skipped.slice(0, 20)) await log("warn", `${path}: ${reason}`);
  return update;
}

/** The optimistic lock: fails unless the cache is at the version that the caller expects, if it expects one. */
export function checkVersion(expected: number | undefined, version: number): void {
  if (expected === undefined || expected === version) return;
  throw new Failure(
    "version_conflict",
    `The cache is at version ${version}, not ${expected}. Read it again, then retry.`,
    { expected, version },
  );
}
