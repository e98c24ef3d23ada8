// Lists a project's files as git would. Every folder that cannot be read is reported, never taken for empty.

import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../../base/failure.ts";
import { compilePatterns, DEFAULT_EXCLUDES, type IgnoreRules, isIgnored } from "../../base/files/ignore-rules.ts";
import { ancestorsOf, byPath, childOf } from "../../base/files/paths.ts";
import { isSecret } from "../../base/files/secrets.ts";
import { isGone, NESTED_REPOSITORY, SECRET_FILE, type Skipped, unreadable } from "../../base/files/skipped.ts";
import type { Project } from "../../base/io/project.ts";
import { inaccessible } from "../../base/io/read.ts";
import { gitDirOf, repositoryAround, repositoryAt, stackRules, type Tracked } from "../../base/io/repository.ts";
import { leadsToSecret, pathFromRoot, realLocation, statusOf } from "../../base/io/safe-path.ts";
import { TEMP_SUFFIX } from "../../base/io/write.ts";

/** A project's files, sorted, and what was skipped. Ignored and excluded paths are in neither. */
export interface Listing {
  files: string[];
  skipped: Skipped[];
}

/** The names that decide about everything beside and below them. */
export const DECIDING_NAMES: ReadonlySet<string> = new Set([".gitignore", ".git", "pyvenv.cfg"]);

/** What git's rules say at one folder. */
interface GitView {
  /** The folder's path from the top of its repository, with a final `/` unless it is the top. */
  base: string;
  rules: IgnoreRules | undefined;
  /** Undefined outside a repository. */
  tracked: Tracked | undefined;
}

function viewOfRoot(root: string): GitView {
  const alone: GitView = { base: "", rules: undefined, tracked: undefined };
  const repository = repositoryAround(root);
  if (!repository) return alone;
  const path = pathFromRoot(repository.top, root) ?? "";
  let { rules } = repository;
  for (const dir of ancestorsOf(path).reverse()) {
    rules = stackRules(rules, dir && `${dir}/`, join(repository.top, dir, ".gitignore"));
  }
  // A root that its repository ignores was still asked for by name, so it is treated as a project of its own.
  if (path !== "" && isIgnored(rules, `${path}/`) && !repository.tracked.has(`${path}/`)) return alone;
  return { base: path && `${path}/`, rules, tracked: repository.tracked };
}

/** A text that changes whenever anything outside a folder, or in its `.git`, would have it listed otherwise. */
export function gitViewKey(folder: string): string {
  return gitViewKeys(folder).exact();
}

/** The same, and a `quick` one that reads no index. That changes more often, and is undefined if the index is too new to tell. */
export function gitViewKeys(folder: string): { exact(): string; quick(): string | undefined } {
  const { base, rules, tracked } = viewOfRoot(folder);
  const texts: unknown[] = [];
  for (let each = rules; each; each = each.outer) texts.push([each.base, each.text, each.ignoreCase]);
  const keyWith = (index: unknown): string => JSON.stringify([base, texts, index]);
  return {
    exact: () => keyWith(tracked?.digest()),
    quick: () => (tracked?.stamp?.racy === false ? keyWith(tracked.stamp) : undefined),
  };
}

/** Why a link is not listed, or undefined if it leads to an ordinary file of the project. */
export function linkProblem(root: string, path: string): string | undefined {
  const target = realLocation(join(root, path));
  if (pathFromRoot(root, target) === undefined) return "link leads outside the project";
  if (leadsToSecret(root, path)) return SECRET_FILE;
  const status = statusOf(target);
  if (!status || status.isSymbolicLink()) return "broken link";
  if (status.isDirectory()) return "link to a folder, not followed";
  return status.isFile() ? undefined : "not a regular file";
}

function fileProblem(root: string, path: string, entry: Dirent): string | undefined {
  if (isSecret(path)) return SECRET_FILE;
  if (entry.name.includes("\uFFFD") && !statusOf(join(root, path))) return "name is not valid UTF-8";
  if (entry.isFile()) return undefined;
  return entry.isSymbolicLink() ? linkProblem(root, path) : "not a regular file";
}

/** What a caller wants to hear of during a walk. */
export interface Observer {
  /** A folder is about to be read. */
  enter?(dir: string): void;
  /** A folder below the root holds a `.git`, which is about to be read. */
  repository?(dir: string): void;
  /** A folder's ignore file is about to be read. */
  rules?(dir: string): void;
  /** Whether a file, or a folder, passed the ignore rules before. It is not asked below a folder that is listed whole. */
  passedBefore?(path: string, isFolder: boolean): boolean;
  /** A file will be in the listing. */
  found?(path: string): void;
}

/** Lists the project, or only the paths in `within` and below. */
export function listProject(project: Project, within?: ReadonlySet<string>, observer: Observer = {}): Listing {
  const { enter, found } = observer;
  const { root } = project;
  const files: string[] = [];
  const skipped: Skipped[] = [];
  const excluded = project.exclude.length > 0 ? compilePatterns(project.exclude) : undefined;
  const statePath = pathFromRoot(root, project.stateDir);
  const onTheWay = new Set([...(within ?? [])].flatMap(ancestorsOf));

  const visit = (dir: string, outer: GitView, wanted: boolean): void => {
    const absolute = dir === "" ? root : `${root}/${dir}`;
    enter?.(dir);
    let entries: Dirent[];
    try {
      entries = readdirSync(absolute, { withFileTypes: true });
    } catch (error) {
      if (dir === "") throw inaccessible(root, causeOf(error));
      const gone = isGone(error) && !dir.includes("\uFFFD");
      if (!gone) skipped.push(unreadable("folder", dir, error));
      return;
    }
    let { base, rules, tracked } = outer;
    let hasIgnoreFile = false;
    for (const entry of entries) {
      if (entry.name === ".git" && dir !== "") observer.repository?.(dir);
      if (entry.name === ".gitignore") hasIgnoreFile = entry.isFile();
      else if (entry.name === "pyvenv.cfg" && dir !== "" && !tracked?.has(base + entry.name)) return;
      else if (entry.name === ".git" && dir !== "" && !outer.tracked?.has(outer.base) && gitDirOf(absolute)) {
        if (outer.tracked) return void skipped.push({ path: dir, reason: NESTED_REPOSITORY });
        base = "";
        ({ rules, tracked } = repositoryAt(absolute) ?? outer);
      }
    }
    if (hasIgnoreFile) {
      observer.rules?.(dir);
      rules = stackRules(rules, base, `${absolute}/.gitignore`);
    }

    for (const entry of entries) {
      const { name } = entry;
      const path = childOf(dir, name);
      const inScope = wanted || within?.has(path) === true;
      if (!inScope && !onTheWay.has(path)) continue;
      if (DEFAULT_EXCLUDES.has(name) || path === statePath || name.endsWith(TEMP_SUFFIX)) continue;
      const slash = entry.isDirectory() ? "/" : "";
      const fromTop = base === "" ? name : base + name;
      if (wanted || !observer.passedBefore?.(path, slash !== "")) {
        if (isIgnored(rules, fromTop + slash) && !tracked?.has(fromTop + slash)) continue;
        if (excluded?.ignores(path + slash)) continue;
      }
      if (slash) visit(path, { base: `${fromTop}/`, rules, tracked }, inScope);
      else if (inScope) {
        const reason = fileProblem(root, path, entry);
        if (reason) skipped.push({ path, reason });
        else {
          files.push(path);
          found?.(path);
        }
      }
    }
  };

  visit("", viewOfRoot(root), within === undefined || within.has(""));
  return { files: files.sort(), skipped: skipped.sort(byPath) };
}
