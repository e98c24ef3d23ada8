// Two versions of a project, as `diff` and the rules of `check` see them.

import type { Settings } from "../base/input/settings.ts";
import type { Linked } from "../model/links.ts";
import type { ProjectMap } from "../model/project-map.ts";
import type { Tokens } from "../model/tokens.ts";
import type { Uses } from "../query/symbols/uses.ts";

/** One version of a project: the work tree, a commit, what is staged, or a merge. */
export interface Version extends Linked {
  map(): ProjectMap;
  uses: Uses;
  /** A file's text, or "" if this version has no such file. */
  read(path: string): string;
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

/** Whether all of a file's new version was read. What one with a syntax error lacks is not known to be gone. */
export function isWhole({ after, changed }: Comparison, path: string): boolean {
  return !after.uses.resolver.file(path)?.head.gap && !changed.get(path)?.after?.error;
}
