// How two versions of the map's state differ.
import { differingRows } from "../base/files/paths.ts";
import type { ProjectMap } from "../model/project-map.ts";
import type { FileState } from "./snapshot.ts";

/** The files that an update gained, changed and lost. */
export interface FileChanges {
  added: string[];
  changed: string[];
  removed: string[];
}

/** Compares two sorted lists of files by their hashes. */
export function compareFiles(before: readonly FileState[], after: readonly FileState[]): FileChanges {
  const changes: FileChanges = { added: [], changed: [], removed: [] };
  for (const { path, old, now } of differingRows(before, after, (a, b) => a.hash === b.hash))
    changes[!old ? "added" : now ? "changed" : "removed"].push(path);
  return changes;
}

/** The parts of the map in which two maps differ, recent files aside. */
export function differingParts(a: ProjectMap, b: ProjectMap): string[] {
  const parts = Object.keys(b) as (keyof ProjectMap)[];
  return parts.filter((part) => part !== "recent_files" && JSON.stringify(a[part]) !== JSON.stringify(b[part]));
}
