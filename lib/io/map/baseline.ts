// What an update starts from: the stored cache, and how far it can be relied on.
import { EXTRACTOR_VERSION } from "../../extract/facts.ts";
import { MAX_PARSE_BYTES } from "../../extract/languages.ts";
import type { CacheHeader, CacheIndex } from "../../map/cache-index.ts";
import type { Project } from "../project.ts";
import { openCache, statePaths } from "./cache-file.ts";

/** The stored state. */
export interface Baseline {
  /** The stored version; 0 if there is none. */
  version: number;
  /** Undefined if the cache is missing or damaged. */
  index: CacheIndex | undefined;
  /** Why its facts cannot be used, if they cannot. */
  unusable: "missing" | "damaged" | "from another extractor version" | "from other settings" | undefined;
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

/** Reads the cache, and holds it against this release and these settings. */
export function readBaseline(project: Project, settings: CacheHeader["settings"]): Baseline {
  const { cache, backup } = statePaths(project);
  const reading = openCache(cache);
  if (!reading) return { version: 0, index: undefined, unusable: "missing" };
  if (reading.state === "damaged") {
    // Versions never go back, even when the damage took the number with it.
    const previous = reading.version === 0 ? openCache(backup) : undefined;
    const version = previous?.state === "whole" ? previous.index.header.version + 1 : reading.version;
    return { version, index: undefined, unusable: "damaged" };
  }
  const { index } = reading;
  const { version, extractor } = index.header;
  if (extractor !== EXTRACTOR_VERSION) return { version, index, unusable: "from another extractor version" };
  const same = JSON.stringify(index.header.settings) === JSON.stringify(settings);
  return { version, index, unusable: same ? undefined : "from other settings" };
}
