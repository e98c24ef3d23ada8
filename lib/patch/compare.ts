// How two versions of the map's state differ.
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
  if (before === after) return changes;
  let at = 0;
  for (const file of after) {
    // Most files are the very same record.
    if (file === before[at]) {
      at++;
      continue;
    }
    const { path, hash } = file;
    for (let old = before[at]; old && old.path < path; old = before[++at]) changes.removed.push(old.path);
    if (before[at]?.path !== path) changes.added.push(path);
    else if (before[at++]?.hash !== hash) changes.changed.push(path);
  }
  for (const { path } of before.slice(at)) changes.removed.push(path);
  return changes;
}

/** The parts of the map in which two maps differ, recent files aside. */
export function differingParts(a: ProjectMap, b: ProjectMap): string[] {
  const parts = Object.keys(b) as (keyof ProjectMap)[];
  return parts.filter((part) => part !== "recent_files" && JSON.stringify(a[part]) !== JSON.stringify(b[part]));
}
