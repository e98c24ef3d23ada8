// What the parts of the map are made from, and which of that differs between two versions of a project.
import { differingRows } from "../base/files/paths.ts";
import type { Skipped } from "../base/files/skipped.ts";
import { differingFields, isSameJson } from "../base/text.ts";
import type { Outline } from "../model/facts.ts";
import type { Linked, Links } from "../model/links.ts";

/** The list of files, what was skipped, the files' times, a field of any outline, or one of the links. */
export type Input =
  "paths" | "skipped" | "times" | "has.declarations" | `outline.${keyof Outline}` | `links.${keyof Links}`;

type Version = Linked & { skipped: readonly Skipped[] };

/** Whether a file declares anything that the map lists. */
export function hasDeclarations({ types, symbols, components }: Outline): boolean {
  return (types ?? symbols ?? components) !== undefined;
}

/** The inputs that differ, other than the times. */
export function changedInputs(before: Version, after: Version): Set<Input> {
  const changed = new Set(differingFields(before.links, after.links).map((field) => `links.${field}` as Input));
  if (before.links.graph !== after.links.graph) changed.add("links.graph");
  if (!isSameJson(before.skipped, after.skipped)) changed.add("skipped");
  for (const { old, now } of differingRows(before.sources.files, after.sources.files)) {
    const [first, second] = [old?.outline ?? {}, now?.outline ?? {}];
    if (!old || !now) changed.add("paths");
    if (hasDeclarations(first) !== hasDeclarations(second)) changed.add("has.declarations");
    for (const field of differingFields(first, second)) changed.add(`outline.${field}` as Input);
  }
  return changed;
}
