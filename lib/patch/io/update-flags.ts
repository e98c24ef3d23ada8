// The flags that `patch` and `map` share, and what they print for a person.
import { resolve } from "node:path";
import type { Flags, FlagValues } from "../../base/input/flags.ts";
import { EXCLUDE_FLAG, NUL_FLAG, type Request } from "../../base/io/input.ts";
import type { ProjectOptions } from "../../base/io/project.ts";
import { count, printable } from "../../base/text.ts";
import type { UpdateData, UpdateOptions } from "./update.ts";

/** The flags that decide which files are in the map, and how long its lock is waited for. */
export const SCAN_FLAGS = {
  ...EXCLUDE_FLAG,
  "strict-names": { type: "boolean", help: "Take only names made of letters, digits and _ - . /" },
  "lock-timeout": { type: "number", value: "SECONDS", help: "How long to wait for the lock (default: 30)" },
} as const satisfies Flags;

/** The flags of an update. */
export const UPDATE_FLAGS = {
  "changed-files": { type: "list", value: "A,B", help: "Files that have changed" },
  "deleted-files": { type: "list", value: "A,B", help: "Files that are gone" },
  "expect-version": { type: "integer", value: "N", help: "Fail unless the cache is at this version" },
  ...SCAN_FLAGS,
  ...NUL_FLAG,
} as const satisfies Flags;

/** The options of every operation that updates the cache. */
export interface CacheOptions
  extends ProjectOptions,
    Omit<UpdateOptions, "scan" | "output" | "verify" | "parsers" | "analyser" | "meanwhile"> {
  /** In seconds. */
  lockTimeout?: number | undefined;
}

/** The options that the flags and the piped data give. A piped list of the whole project asks for a sweep instead. */
export async function cacheOptions(
  flags: FlagValues<typeof UPDATE_FLAGS>,
  { project, named, piped }: Request,
): Promise<CacheOptions> {
  const merge = async (
    flag: string[] | undefined,
    ...lists: (string[] | undefined)[]
  ): Promise<string[] | undefined> => {
    const all = [flag && (await import("./listed.ts")).splitLists(resolve(project.root ?? "."), flag), ...lists].filter(
      (list) => list !== undefined,
    );
    return all.length > 0 ? all.flat() : undefined;
  };
  return {
    ...project,
    paths: named.length > 0 ? named : undefined,
    changedFiles: await merge(
      flags["changed-files"],
      piped.changed_files,
      piped.scope === "all" ? undefined : piped.files,
    ),
    deletedFiles: await merge(flags["deleted-files"], piped.deleted_files),
    strictNames: flags["strict-names"],
    expectVersion: flags["expect-version"],
    lockTimeout: flags["lock-timeout"],
  };
}

/** An update in a few lines. */
export function summarizeUpdate({ version, added, changed, removed, parsed, drift, full_scan }: UpdateData): string {
  const lists = Object.entries({ added, changed, removed }).filter(([, paths]) => paths.length > 0);
  const lines = lists.map(
    ([verb, paths]) => `  ${verb}: ${paths.length > 5 ? count(paths.length, "file") : printable(paths.join(", "))}`,
  );
  if (drift.length > 0) lines.push(`  the stored map had drifted in: ${drift.join(", ")}`);
  const work = `${full_scan ? "full scan, " : ""}${count(parsed, "file")} parsed`;
  return [`Version ${version} (${work})${lines.length > 0 ? "" : ": nothing changed."}`, ...lines].join("\n");
}
