// The files that a caller says have changed or are gone.
import { join } from "node:path";
import { ancestorsOf, baseOf, dirOf, isWithin } from "../../base/files/paths.ts";
import { SECRET_FILE, type Skipped } from "../../base/files/skipped.ts";
import type { Project } from "../../base/io/project.ts";
import { inaccessible } from "../../base/io/read.ts";
import { leadsToSecret, pathFromRoot, realLocation, statusOf } from "../../base/io/safe-path.ts";
import { globMatcher, locate, looksLikeGlob } from "../../hash/io/select.ts";
import { linkProblem, listProject } from "../../hash/io/walk.ts";
import type { CacheIndex } from "../cache/header.ts";

/** The paths that a caller names. */
export interface ListedOptions {
  /** Paths, folders or globs, as typed on a command line. */
  paths?: readonly string[] | undefined;
  /** Paths or folders, always literal. */
  changedFiles?: readonly string[] | undefined;
  /** Paths or folders said to be gone. The disk has the last word. */
  deletedFiles?: readonly string[] | undefined;
}

/** Those paths, checked. */
export interface Listed {
  changed: string[];
  deleted: string[];
  /** Everything that must be looked at for them. */
  scope: Set<string>;
}

/** The paths in the values of a flag like `--changed-files "a,b"`. A name that exists may hold commas itself. */
export function splitLists(root: string, values: readonly string[]): string[] {
  const exists = (path: string): boolean => statusOf(path.startsWith("/") ? path : join(root, path)) !== undefined;
  return values.flatMap((value) => {
    const pieces = value.split(/\r?\n/).join(",").split(",");
    const paths: string[] = [];
    while (pieces.length > 0) {
      const longest = [4, 3, 2].find((size) => size <= pieces.length && exists(pieces.slice(0, size).join(","))) ?? 1;
      const path = pieces.splice(0, longest).join(",");
      if (path.trim() !== "") paths.push(exists(path) ? path : path.trim());
    }
    return paths;
  });
}

/** Checks every path, and expands globs over the files on disk and in the cache. Undefined if nothing is listed. */
export async function resolveListed(
  project: Project,
  options: ListedOptions,
  known: Pick<CacheIndex, "files" | "skipped">,
): Promise<Listed | undefined> {
  const { root } = project;
  const { paths, changedFiles, deletedFiles } = options;
  if (!paths && !changedFiles && !deletedFiles) return undefined;
  const changed = (changedFiles ?? []).map((path) => locate(root, path));
  let candidates: string[] | undefined;
  for (const path of (paths ?? []).map((each) => locate(root, each))) {
    let matching: string[] = [];
    if (looksLikeGlob(path) && !statusOf(join(root, path)) && !known.files.some((file) => isWithin(path, file.path))) {
      candidates ??= [...new Set([...listProject(project).files, ...known.files.map((file) => file.path)])];
      matching = candidates.filter(await globMatcher(path));
    }
    for (const each of matching.length > 0 ? matching : [path]) changed.push(each);
  }
  const deleted = (deletedFiles ?? []).map((path) => locate(root, path));
  const scope = new Set([...changed, ...deleted]);
  for (const path of changed) {
    if (!statusOf(join(root, path))?.isSymbolicLink()) continue;
    if (linkProblem(root, path) === "broken link") throw inaccessible(path, "it is a broken link");
    scope.add(pathFromRoot(root, realLocation(join(root, path))) ?? path);
  }
  // An ignore file decides about everything beside and below it.
  for (const path of [...scope]) if (baseOf(path) === ".gitignore") scope.add(dirOf(path));
  // What was a file or a gap, and now has a listed path under it, is no longer what the cache says.
  const above = new Set([...scope].flatMap(ancestorsOf));
  for (const { path } of [...known.files, ...known.skipped]) if (above.has(path)) scope.add(path);
  return { changed, deleted, scope };
}

/** The listed paths that had no effect, and why. `seen` are the paths in the map or its gaps, now or before. */
export function withoutEffect({ root }: Project, listed: Listed, seen: readonly { path: string }[]): Skipped[] {
  const paths = new Set(seen.map(({ path }) => path));
  const unknown = [...new Set(listed.changed)].filter((path) => !paths.has(path));
  const folders = new Set(unknown.length > 0 ? ["", ...seen.flatMap(({ path }) => ancestorsOf(path))] : []);
  const unused = unknown.filter((path) => !folders.has(path));
  const reasonFor = (path: string): string => {
    if (leadsToSecret(root, path)) return SECRET_FILE;
    return statusOf(join(root, path)) ? "ignored, excluded or generated" : "no such file, on disk or in the map";
  };
  const present = listed.deleted.filter((path) => paths.has(path) && statusOf(join(root, path)));
  return [
    ...unused.map((path) => ({ path, reason: reasonFor(path) })),
    ...present.map((path) => ({ path, reason: "listed as deleted, but it exists" })),
  ];
}
