// Two versions of a project, as `diff` and the rules of `check` see them.

import type { Settings } from "../base/input/settings.ts";
import type { Linked } from "../model/links.ts";
import type { ProjectMap } from "../model/project-map.ts";
import type { Tokens } from "../model/tokens.ts";
import type { Inspected } from "../query/access/code.ts";
import type { Uses } from "../query/symbols/uses.ts";

/** One version of a project: the work tree, a commit, what is staged, or a merge. */
export interface Version extends Linked {
  map(): ProjectMap;
  uses: Uses;
  /** A file's text, or "" if this version has no such file. */
  read(path: string): string;
  stored?: Inspected["stored"];
  /** Those of some paths that git ignores. A build may make them. */
  ignored(paths: readonly string[]): Promise<Set<string>>;
}

/** A file that differs, is new or is gone. Each version of it has tokens if it is source, and could be parsed. */
export interface ChangedFile {
  path: string;
  before: Tokens | undefined;
  after: Tokens | undefined;
}

/** A change. */
export interface Comparison {
  before: Version;
  after: Version;
  /** By path, in order. */
  changed: ReadonlyMap<string, ChangedFile>;
  settings: Settings;
}

/** Whether a version has a file. */
export function has({ sources }: Linked, path: string): boolean {
  return sources.byPath.has(path);
}

/** Whether a file's new version has a syntax error, or could not be read at all. */
export function hasGap({ after, changed }: Comparison, path: string): boolean {
  return after.uses.resolver.file(path)?.head.gap !== undefined || changed.get(path)?.after?.error !== undefined;
}

/**
 * Whether what a file's new version lacks is gone. That is not known after a new syntax error. An old one is rather
 * syntax that the parser does not know, and it has read both versions around that.
 */
export function isWhole(comparison: Comparison, path: string): boolean {
  if (!hasGap(comparison, path)) return true;
  const { before, after, changed } = comparison;
  const [old, now] = [changed.get(path)?.before?.error?.line, changed.get(path)?.after?.error?.line];
  const textAt = ({ read }: Version, line: number): string | undefined => read(path).split("\n")[line - 1];
  const isRead = (after.uses.resolver.file(path)?.symbols.length ?? 0) > 0;
  return isRead && typeof old === "number" && typeof now === "number" && textAt(before, old) === textAt(after, now);
}
