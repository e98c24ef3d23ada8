// Turns the paths, folders and globs that a user names into project files.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Failure, quote } from "../../base/failure.ts";
import { byPath, childOf, isWithin } from "../../base/files/paths.ts";
import type { Skipped } from "../../base/files/skipped.ts";
import type { Project } from "../../base/io/project.ts";
import { pathFromRoot, realLocation, statusOf, toProjectPath } from "../../base/io/safe-path.ts";
import { type Listing, listProject } from "./walk.ts";

/** The files that some arguments select. */
export interface Selection extends Listing {
  /** The files named one by one. These may be ignored, secret, unreadable or missing: the caller decides. */
  named: ReadonlySet<string>;
}

/** Whether an argument that names nothing on disk could be a glob. */
export function looksLikeGlob(argument: string): boolean {
  return /[*?]|\[.+\]|\{.+\}/.test(argument);
}

/** A test of project paths against a glob. Parentheses are literal, as in `app/(shop)/**`, and so is `[id]` if it fits. */
export async function globMatcher(glob: string): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch(glob.normalize().replace(/[()]/g, "\\$&"), { dot: true, nonegate: true });
  return (path) => matches(path.normalize());
}

/** A name as the folder spells it, if it holds one that differs only in Unicode form. */
export function spellingIn(absoluteDir: string, name: string): string {
  try {
    const names = readdirSync(absoluteDir);
    return names.includes(name) ? name : (names.find((each) => each.normalize() === name.normalize()) ?? name);
  } catch {
    return name;
  }
}

/** The checked project path for an argument, in the Unicode form on disk, and trimmed unless a file has the spaces. */
export function locate(root: string, given: string): string {
  const path = toProjectPath(root, given);
  const trimmed = given.trim();
  if (trimmed !== given && trimmed !== "" && !statusOf(join(root, path))) {
    const bare = locate(root, trimmed);
    if (statusOf(join(root, bare))) return bare;
  }
  if (path.normalize("NFD") === path.normalize("NFC") || statusOf(join(root, path))) return path;
  const spelt = path.split("/").reduce((dir, name) => childOf(dir, spellingIn(join(root, dir), name)), "");
  return toProjectPath(root, spelt);
}

/**
 * Resolves arguments. One that exists is literal; a folder or a glob selects among the files the project lists,
 * unless the glob names a folder in which it matches only ignored files.
 */
export async function selectFiles(project: Project, args: readonly string[], globs = true): Promise<Selection> {
  const named = new Set<string>();
  const folders = new Set<string>();
  const files = new Set<string>();
  const skipped = new Map<string, Skipped>();
  const take = (listing: Listing, wanted: (path: string) => boolean): number => {
    const matching = listing.files.filter(wanted);
    for (const path of matching) files.add(path);
    for (const each of listing.skipped) if (wanted(each.path)) skipped.set(each.path, each);
    return matching.length;
  };
  let whole: Listing | undefined;
  for (const argument of args) {
    const path = locate(project.root, argument);
    const real = realLocation(join(project.root, path));
    if (statusOf(real)?.isDirectory()) folders.add(pathFromRoot(project.root, real) ?? path);
    else if (!globs || statusOf(join(project.root, path)) || !looksLikeGlob(path)) named.add(path);
    else {
      const fixed = path.slice(0, Math.max(0, path.lastIndexOf("/", path.search(/[*?[{]/))));
      const matches = await globMatcher(path);
      whole ??= listProject(project);
      const onlyIgnored = fixed !== "" && isFolder(project.root, fixed) && !whole.files.some(matches);
      const listing = onlyIgnored ? (await import("./walk-ignored.ts")).listIgnored(project, fixed, path) : whole;
      if (take(listing, matches) === 0) {
        if (!/[*?]/.test(path)) named.add(path);
        else throw new Failure("file_inaccessible", `${quote(argument)} matches no file.`, { path: argument });
      }
      // A folder that could not be read may hold matches.
      take({ files: [], skipped: listing.skipped }, (each) => isWithin(fixed, each) && isFolder(project.root, each));
    }
  }
  if (folders.size > 0) take(listProject(project, folders), () => true);
  return {
    files: [...new Set([...named, ...files])].sort(),
    skipped: [...skipped.values()].filter(({ path }) => !named.has(path)).sort(byPath),
    named,
  };
}

function isFolder(root: string, path: string): boolean {
  return statusOf(join(root, path))?.isDirectory() === true;
}
