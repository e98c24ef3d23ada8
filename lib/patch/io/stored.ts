// Opens a stored snapshot as it is, and restores the previous one.

import { Failure, quote } from "../../base/failure.ts";
import type { Project } from "../../base/io/project.ts";
import { writeAtomically } from "../../base/io/write.ts";
import type { Languages } from "../../model/languages.ts";
import type { CacheHeader } from "../cache/header.ts";
import { isKnownExtractor, migrated } from "../cache/migrate.ts";
import { compareFiles } from "../compare.ts";
import type { Snapshot } from "../snapshot.ts";
import { snapshotWrite, tryDecode } from "./assemble.ts";
import { cacheSettings, checkVersion, FOREIGN, readBaseline } from "./baseline.ts";
import { openCache, statePaths } from "./cache-file.ts";
import type { UpdateData } from "./update.ts";

/** The snapshot in a cache file, or a `no_cache` failure that ends with the advice given. */
export function readStored(
  languages: Languages,
  project: Project,
  path: string,
  advice: string,
): { header: CacheHeader; snapshot: Snapshot } {
  const reading = openCache(project, path);
  const index = reading?.state === "whole" ? reading.index : undefined;
  const unknown = index !== undefined && !isKnownExtractor(index.header.extractor);
  const snapshot = index && !unknown && tryDecode(index, languages);
  if (index && snapshot) return { header: index.header, snapshot: migrated(snapshot, index.header.extractor) };
  const flaw = reading?.state === "foreign" ? FOREIGN : unknown ? "from another extractor version" : "damaged";
  const problem = reading ? `is ${flaw}` : "does not exist";
  throw new Failure("no_cache", `${quote(path)} ${problem}. ${advice}`, { path });
}

/** Swaps the cache and its backup. The version still rises, so that no number is ever used for two states. */
export function rollBack(languages: Languages, project: Project, expectVersion: number | undefined): UpdateData {
  const { cache, backup } = statePaths(project);
  const baseline = readBaseline(project, cacheSettings(project, undefined));
  checkVersion(expectVersion, baseline.version);
  const { header, snapshot } = readStored(languages, project, backup, "There is no version to roll back to.");
  const version = Math.max(baseline.version, header.version) + 1;
  const restored = { ...header, version, generated_at: new Date().toISOString() };
  writeAtomically(snapshotWrite(project, restored, snapshot, baseline.index !== undefined));
  const changes = compareFiles(baseline.index?.files ?? [], snapshot.entries);
  return { ...project.carried, cache, version, ...changes, parsed: 0, full_scan: false, skipped: [], drift: [] };
}
