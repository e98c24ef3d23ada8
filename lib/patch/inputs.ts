// What the parts of the map are made from, and which of that differs between two versions of a project.
import { differingFields } from "../base/text.ts";
import type { Outline } from "../model/facts.ts";
import type { Linked, Links } from "../model/links.ts";
import type { ProjectMap } from "../model/project-map.ts";
import type { SourceFile } from "../model/sources.ts";

/** The list of files, what was skipped, the files' times, a field of any outline, or one of the links. */
export type Input =
  "paths" | "skipped" | "times" | "has.declarations" | `outline.${keyof Outline}` | `links.${keyof Links}`;

/** How two versions differ. */
export interface Difference {
  inputs: ReadonlySet<Input>;
  /** The parts of the map that can differ. */
  parts: (keyof ProjectMap)[];
}

/** Whether a file declares anything that the map lists. */
export function hasDeclarations({ types, symbols, components }: Outline): boolean {
  return (types ?? symbols ?? components) !== undefined;
}

/** The inputs that differ, other than what was skipped and the times. */
export function changedInputs(before: Linked, after: Linked): Set<Input> {
  const changed = new Set(differingFields(before.links, after.links).map((field) => `links.${field}` as Input));
  if (before.links.graph !== after.links.graph) changed.add("links.graph");
  const compare = (old: SourceFile | undefined, now: SourceFile | undefined): void => {
    if (old?.outline === now?.outline) return;
    const [first, second] = [old?.outline ?? {}, now?.outline ?? {}];
    if (!old || !now) changed.add("paths");
    if (hasDeclarations(first) !== hasDeclarations(second)) changed.add("has.declarations");
    for (const field of differingFields(first, second)) changed.add(`outline.${field}` as Input);
  };
  const { files, byPath } = before.sources;
  after.sources.files.forEach((now, at) => {
    if (now !== files[at]) compare(files[at]?.path === now.path ? files[at] : byPath.get(now.path), now);
  });
  if (changed.has("paths") || files.length !== after.sources.files.length)
    for (const old of files) if (!after.sources.byPath.has(old.path)) compare(old, undefined);
  return changed;
}
