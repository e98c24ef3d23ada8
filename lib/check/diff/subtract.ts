// What one map has that another lacks.
import type { ProjectMap } from "../../model/project-map.ts";
import { without } from "../../render/compare.ts";
import { SECTIONS } from "../../render/sections/list.ts";

function importsWithout(map: ProjectMap, other: ProjectMap): ProjectMap["imports"] {
  const before = new Map(other.imports.map((row) => [row.file, row]));
  return map.imports
    .map(({ file, targets, reexports }) => ({
      file,
      targets: without(targets, before.get(file)?.targets ?? [], String),
      reexports: without(reexports, before.get(file)?.reexports ?? [], String),
    }))
    .filter(({ targets, reexports }) => targets.length + reexports.length > 0);
}

/**
 * The rows of a map that the other lacks, shaped like a map. A row that changed is in both directions' results.
 * The part of a section with no `diff`, such as `ranking`, stays empty.
 */
export function subtract(map: ProjectMap, other: ProjectMap): ProjectMap {
  const parts = SECTIONS.map(({ part, diff }) => diff?.subtract(map, other) ?? (part && { [part]: [] }));
  return Object.assign({ ...map, imports: importsWithout(map, other) }, ...parts);
}
