// Compares a project with its baseline: survey, parse, link, and say what that means for the stored state.

import { Failure } from "../../base/failure.ts";
import { isCovered } from "../../base/files/paths.ts";
import { isUnreadable, unreadablePaths } from "../../base/files/skipped.ts";
import { timed } from "../../base/io/log.ts";
import type { Project } from "../../base/io/project.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import type { CacheIndex, FolderStamps } from "../cache/header.ts";
import { compareFiles, type FileChanges } from "../compare.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Analyser, Parsers, Reading } from "./analyser.ts";
import { type Baseline, cacheSettings } from "./baseline.ts";
import { lookByStamps } from "./folder-stamps.ts";
import { watcherOf } from "./kept-cache.ts";
import type { ListedOptions } from "./listed.ts";
import { type Survey, survey } from "./survey.ts";
import type { UpdateData } from "./update.ts";

/** What to look at, and how closely. */
export interface ScanOptions extends ListedOptions {
  /** `full` trusts no cache; `sweep` compares every file's metadata with it; `listed` looks only at the listed paths. */
  scan: "full" | "sweep" | "listed";
  strictNames?: boolean | undefined;
  /** The project path of the document about to be written. */
  output?: string | undefined;
  /** Check that the stored facts still make a map, even if the update has changed none of it. */
  verify?: boolean | undefined;
  /** Work to do while the parsers do theirs, if anything has changed. */
  meanwhile?(): Promise<unknown>;
  /** Parsers that the caller will use again, and close. */
  parsers?: Parsers | undefined;
  analyser: Analyser;
}

/** What a scan found. */
export interface Scan {
  baseline: Baseline;
  /** What there is to store. New metadata, as after a touch, is stored under the same version. */
  effect: "none" | "new metadata" | "new version";
  report: Pick<UpdateData, keyof FileChanges | "parsed" | "full_scan" | "skipped" | "drift">;
  /** Undefined if the stored one is current, and was not even decoded. */
  snapshot: Snapshot | undefined;
  folders(): FolderStamps | undefined;
  /** The parts of the map that can differ from the stored one's, if the snapshot was made from that. */
  stale?: (keyof ProjectMap)[] | undefined;
}

type Known = Pick<CacheIndex, "files" | "skipped">;

/** Linking and the cache's codec load only when something has changed or is asked for. */
export const assembly = (): Promise<typeof import("./assemble.ts")> => import("./assemble.ts");

/** The files gained, changed and lost. One that only cannot be read is not lost. */
function changesBetween(known: Known, found: Known): FileChanges {
  const changes = compareFiles(known.files, found.files);
  const hidden = unreadablePaths(found.skipped);
  return { ...changes, removed: changes.removed.filter((path) => !isCovered(hidden, path)) };
}

function effectOf(
  project: Project,
  { index, unusable, unsaved, sibling }: Baseline,
  found: Survey,
  changes: FileChanges,
): Scan["effect"] {
  if (!index || unusable || unsaved || sibling || Object.values(changes).some((paths) => paths.length > 0))
    return "new version";
  if (JSON.stringify(index.skipped) !== JSON.stringify(found.skipped)) return "new version";
  return found.restamped || index.header.project_path !== project.root ? "new metadata" : "none";
}

/** Links what was found. Returns undefined if the cached facts are corrupt, so that the caller rescans. */
async function linked(
  found: Survey,
  { index, unusable }: Baseline,
  { scan, verify, meanwhile }: ScanOptions,
  reading: Reading,
): Promise<(Pick<Scan, "snapshot" | "stale"> & { drift: string[] }) | undefined> {
  const { assemble, driftBetween, mapOf, staleParts, tryDecode } = await assembly();
  // What fails to load here fails again where it is needed, after any failure of the parsers.
  await Promise.allSettled([reading.analyser.loadLinker(), meanwhile?.()]);
  if (!index || unusable) return { snapshot: await assemble(found, undefined, reading), drift: [] };
  const last = tryDecode(index, reading.analyser.languages);
  if (!last) return undefined;
  try {
    const snapshot = await assemble(found, scan === "full" ? undefined : last, reading);
    if (scan === "full") return { snapshot, drift: driftBetween(last, snapshot) };
    // Made here, the map shows up bad cached facts while they can still be dropped.
    if (verify) Object.values(mapOf(snapshot));
    return { snapshot, drift: [], stale: staleParts(last, snapshot) };
  } catch (error) {
    if (error instanceof Failure) throw error;
    // If the stored facts were not the cause, the scan without them fails in the same way, and reports it.
    return undefined;
  }
}

/** Scans a project. Undefined if the baseline's checksum holds and its content still makes no sense. */
export async function scanProject(
  project: Project,
  options: ScanOptions,
  baseline: Baseline,
): Promise<Scan | undefined> {
  const known: Known = baseline.index ?? { files: [], skipped: [] };
  const lister = (options.paths ?? options.changedFiles ?? options.deletedFiles) && (await import("./listed.ts"));
  const listed = await lister?.resolveListed(project, options, known);
  const full = options.scan === "full" || baseline.unusable !== undefined;
  // A cache that was made elsewhere says nothing about the files that nobody listed.
  const isOwn = baseline.index?.header.project_path === project.root && !baseline.unsaved;
  const narrow = !full && options.scan === "listed" && isOwn;
  const parsers = options.parsers ?? options.analyser.startParsers();
  const reading = { project, analyser: options.analyser, parsers };
  const [trusted, also] = [full ? undefined : baseline.index, listed?.scope ?? []];
  const warm = (path: string): unknown => options.analyser.languages.hasFacts(path) && parsers.warm(path);
  const look = narrow
    ? undefined
    : (watcherOf(project)?.look(project, trusted, also) ?? lookByStamps(project, trusted, also, warm));
  const request = {
    settings: cacheSettings(project, options.strictNames),
    known,
    trusted: !full,
    isBorrowed: baseline.sibling !== undefined,
    within: narrow ? (listed?.scope ?? new Set<string>()) : look?.within,
    rehash: new Set(listed?.changed),
    output: options.output,
    look,
  };
  try {
    const found = await timed("list, hash and parse", () => survey(reading, request));
    const changes = changesBetween(baseline.sibling ? { files: [], skipped: [] } : known, found);
    const effect = effectOf(project, baseline, found, changes);
    const result =
      full || effect !== "none" ? await linked(found, baseline, options, reading) : { snapshot: undefined, drift: [] };
    if (!result) return undefined;
    const { drift, ...made } = result;
    look?.settle?.(made.snapshot ? { files: made.snapshot.entries, skipped: made.snapshot.skipped } : known);
    // It was left out, but is a file like any other if it is not written after all.
    if (options.output !== undefined) look?.recheck?.(options.output);
    const unused = listed && lister?.withoutEffect(project, listed, [...known.files, ...found.files, ...found.skipped]);
    const skipped = [...(unused ?? []), ...found.skipped.filter(isUnreadable)];
    return {
      baseline,
      effect: drift.length > 0 ? "new version" : effect,
      report: { ...changes, parsed: found.parsed, full_scan: full, skipped, drift },
      folders: () => look?.stamps?.(found.files),
      ...made,
    };
  } finally {
    if (!options.parsers) parsers.close();
  }
}
