// What an update starts from: the stored cache, and how far it can be relied on.

import { basename } from "node:path";
import { Failure } from "../../base/failure.ts";
import { codeVersion } from "../../base/io/code-version.ts";
import type { Project } from "../../base/io/project.ts";
import type { CacheHeader, CacheIndex } from "../cache/header.ts";
import { MAX_PARSE_BYTES } from "../parsed.ts";
import { openCache, statePaths } from "./cache-file.ts";
import { keptCache, readUnsaved, type Unsaved } from "./kept-cache.ts";
import { fromSibling } from "./siblings.ts";

/** What is said of a cache that has no seal of this user's. */
export const FOREIGN = "from another user or machine";

/** The stored state. */
export interface Baseline {
  /** The stored version; 0 if there is none. */
  version: number;
  /** Undefined if the cache is missing, damaged or foreign. */
  index: CacheIndex | undefined;
  /** Present if `version` is that of a state which a resident process has not stored. */
  unsaved?: Unsaved | undefined;
  /** The other work tree whose cache `index` is, if it is one's. */
  sibling?: Project | undefined;
  /** Why its facts cannot be used, if they cannot. */
  unusable:
    | "missing"
    | "damaged"
    | typeof FOREIGN
    | "from another extractor version"
    | "from other settings"
    | undefined;
}

/** The settings that a cache is made under. */
export function cacheSettings(
  { exclude, settings }: Project,
  strictNames: boolean | undefined,
): CacheHeader["settings"] {
  return {
    exclude,
    strict_names: strictNames ?? settings.strict_names ?? false,
    max_parse_bytes: settings.max_parse_bytes ?? MAX_PARSE_BYTES,
  };
}

/** Reads the cache, and compares it with this release and these settings. */
export function readBaseline(project: Project, settings: CacheHeader["settings"]): Baseline {
  const { cache, backup } = statePaths(project);
  const reading = keptCache(project, () => openCache(project, cache));
  if (!reading) return { version: 0, index: undefined, unusable: "missing" };
  if (reading.state === "foreign") return { version: 0, index: undefined, unusable: FOREIGN };
  if (reading.state === "damaged") {
    // Versions never go back, even when the damage took the number with it.
    const previous = openCache(project, backup);
    const atLeast = previous?.state === "whole" ? previous.index.header.version + 1 : 0;
    return { version: Math.max(reading.version, atLeast), index: undefined, unusable: "damaged" };
  }
  const { index } = reading;
  const unsaved = readUnsaved(project, index.header.version);
  const { version, extractor } = { ...index.header, ...unsaved };
  if (extractor !== codeVersion()) return { version, index, unusable: "from another extractor version" };
  const same = JSON.stringify(index.header.settings) === JSON.stringify(settings);
  return { version, index, unsaved, unusable: same ? undefined : "from other settings" };
}

/** In place of a missing cache, that of another work tree. A file's facts depend only on its path and its bytes. */
export function borrowedBaseline(project: Project, settings: CacheHeader["settings"]): Baseline | undefined {
  return fromSibling(project, basename(statePaths(project).cache), (sibling) => {
    const { index, unusable } = readBaseline(sibling, settings);
    return unusable ? undefined : { version: 0, index, unusable, sibling };
  });
}

/** The same baseline, once its content has turned out to make no sense. */
export function asDamaged({ version }: Baseline): Baseline {
  return { version, index: undefined, unusable: "damaged" };
}

/** The optimistic lock: fails unless the cache is at the version that the caller expects, if it expects one. */
export function checkVersion(expected: number | undefined, version: number): void {
  if (expected === undefined || expected === version) return;
  const message = `The cache is at version ${version}, not ${expected}. Read it again, then retry.`;
  throw new Failure("version_conflict", message, { expected, version });
}
