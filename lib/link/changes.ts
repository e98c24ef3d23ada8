// Which of the last update's links an edit invalidates. Whatever is in doubt is linked again.

import { languageOf } from "../languages/list.ts";
import type { Wiring } from "../model/facts.ts";
import type { SourceFile, Sources } from "../model/sources.ts";
import { closure, type ImportGraph, passesOn, reversed } from "./graph.ts";

/** How two versions of a project differ, as far as linking can tell. */
export interface Changes {
  added: string[];
  removed: string[];
  /** The files that were there before and whose wiring differs. */
  rewired: string[];
  /** A package.json or a tsconfig differs, so any import may lead elsewhere. */
  configured: boolean;
}

function configOf(file: SourceFile | undefined): string {
  const { package: manifest, entries, tsconfig } = file?.outline ?? {};
  return manifest || tsconfig ? JSON.stringify([manifest, entries, tsconfig]) : "";
}

/** Compares two versions. */
export function changesBetween(before: Sources, after: Sources): Changes {
  const changes: Changes = { added: [], removed: [], rewired: [], configured: false };
  for (const file of after.files) {
    const old = before.byPath.get(file.path);
    if (!old) changes.added.push(file.path);
    else if (old.wiring !== file.wiring) changes.rewired.push(file.path);
    if (old?.outline !== file.outline) changes.configured ||= configOf(old) !== configOf(file);
  }
  for (const file of before.files) {
    if (after.byPath.has(file.path)) continue;
    changes.removed.push(file.path);
    changes.configured ||= configOf(file) !== "";
  }
  return changes;
}

/** What other files can see of a module: its names and where they come from, but not their lines. */
function signatureOf({ exports = [], stars = [] }: Wiring): string {
  return JSON.stringify([exports.map(([name, , ...origin]) => [name, origin]), stars.map(([specifier]) => specifier)]);
}

/** The files whose edges must be worked out again, or undefined for all of them. */
export function staleEdges(
  changes: Changes,
  before: Sources,
  after: Sources,
  graph: ImportGraph,
): Set<string> | undefined {
  const { added, removed, rewired } = changes;
  const reshaped = rewired.filter((path) => signatureOf(before.wiringOf(path)) !== signatureOf(after.wiringOf(path)));
  const isIndex = (path: string): boolean => languageOf(path)?.isPackageIndex?.(path) === true;
  if (changes.configured || added.length + removed.length > 0 || reshaped.some(isIndex)) return undefined;
  const stale = new Set(rewired);
  if (reshaped.length === 0) return stale;
  const passers = reversed(graph, ({ reexports }) => reexports);
  const affected = closure(reshaped, passers);
  // An import of a module that passes nothing on leads to that module, whatever names it has.
  for (const path of reshaped)
    if (!passesOn(before.wiringOf(path)) && !passesOn(after.wiringOf(path))) affected.delete(path);
  if (affected.size === 0) return stale;
  for (const [file, { targets }] of graph) {
    if (affected.has(file) || targets.some((target) => affected.has(target))) stale.add(file);
  }
  return stale;
}
