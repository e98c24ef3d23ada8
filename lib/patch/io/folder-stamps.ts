// Spares a sweep the walk. A folder whose stamp is as recorded holds the same names, so it need not be read again.
import { readdirSync, type Stats } from "node:fs";
import { unlessThrown } from "../../base/failure.ts";
import { DEFAULT_EXCLUDES } from "../../base/files/ignore-rules.ts";
import { baseOf, childOf, dirOf, isCovered, rowAt } from "../../base/files/paths.ts";
import { isSecret } from "../../base/files/secrets.ts";
import type { Skipped } from "../../base/files/skipped.ts";
import { type FileStatus, isAsStamped, stampOf } from "../../base/files/stamp.ts";
import { sha256 } from "../../base/io/digest.ts";
import { isLocal } from "../../base/io/file-system.ts";
import type { Project } from "../../base/io/project.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { type Stat, withStat } from "../../base/io/statx.ts";
import { DECIDING_NAMES, gitViewKeys, linkProblem, listProject } from "../../hash/io/walk.ts";
import type { CacheIndex, FolderStamps } from "../cache/header.ts";
import type { FileState } from "../snapshot.ts";
import type { Look } from "./survey.ts";

/** If a larger share of the folders has changed, one walk is quicker. */
const MOST_CHANGED = 0.25;

const IGNORE_FILE = ".gitignore";

/** A stamp in brief; "" if it proves nothing. */
function keyOf(status: FileStatus | undefined, now: number): string {
  const stamp = status && stampOf(status, now);
  return stamp && !stamp.racy ? `${stamp.inode} ${stamp.ctime} ${stamp.ctime - stamp.mtime}` : "";
}

const namesIn = (absolute: string): string[] | undefined => unlessThrown(() => readdirSync(absolute));

/**
 * The paths to look at for what has changed in folders, or undefined if that is too much. It brings `stamps` up to
 * date for the folders that it reads.
 */
function changesInFolders(root: string, stamps: Map<string, string>, { files }: CacheIndex): Set<string> | undefined {
  const now = Date.now();
  const changed = new Map<string, Stats | undefined>();
  withStat(root, false, (stat) =>
    stamps.forEach((key, path) => {
      if (key === "" || key !== keyOf(stat(path), now)) changed.set(path, statusOf(`${root}/${path}`));
    }),
  );
  if (changed.size > Math.max(8, stamps.size * MOST_CHANGED)) return undefined;
  const within = new Set<string>();
  for (const [path, status] of changed) {
    const names = status?.isDirectory() && baseOf(path) !== IGNORE_FILE ? namesIn(`${root}/${path}`) : undefined;
    const children = new Set(names?.map((name) => childOf(path, name)));
    const decides = (child: string): boolean =>
      child !== ".git" && DECIDING_NAMES.has(baseOf(child)) && !stamps.has(child);
    if (!names || [...children].some(decides)) {
      within.add(baseOf(path) === IGNORE_FILE ? dirOf(path) : path);
      continue;
    }
    stamps.set(path, keyOf(status, now));
    for (const child of children) {
      if (!stamps.has(child) && !rowAt(files, child) && !DEFAULT_EXCLUDES.has(baseOf(child))) within.add(child);
    }
  }
  // Where case does not count, a folder is still found under a name that it no longer has.
  for (const path of changed.keys()) {
    if (path !== "" && changed.has(dirOf(path)) && !namesIn(`${root}/${dirOf(path)}`)?.includes(baseOf(path)))
      within.add(path);
  }
  return within.has("") ? undefined : within;
}

/** The files that their stamps do not prove unchanged. It begins at the newest, since the next edit is often near the last. */
function changedFiles(stat: Stat, files: readonly FileState[], onChanged: (path: string) => void): string[] {
  const changed: string[] = [];
  let [first, newest] = [0, 0];
  for (let at = 0; at < files.length; at++) {
    const { mtime } = (files[at] as FileState).stamp;
    if (mtime > newest) [first, newest] = [at, mtime];
  }
  for (let at = 0; at < files.length; at++) {
    const { path, stamp } = files[(first + at) % files.length] as FileState;
    const status = stat(path);
    const isSame = status && isAsStamped(stamp, status);
    if (isSame && !stamp.racy) continue;
    changed.push(path);
    if (isSame === false) onChanged(path);
  }
  return changed;
}

/** Whether a link is still skipped for the same reason. If the rules about it have changed, its folder is listed anyway. */
function isSameLink(root: string, { path, reason }: Skipped): boolean {
  return statusOf(`${root}/${path}`)?.isSymbolicLink() === true && linkProblem(root, path) === reason;
}

/** The paths that no stamp speaks for, other than the links that are as they were. */
function unprovenPaths(root: string, { unsure }: FolderStamps, skipped: readonly Skipped[]): Set<string> {
  const paths = new Set(unsure);
  for (const row of skipped) {
    if (isSameLink(root, row)) paths.delete(row.path);
    else paths.add(row.path);
  }
  return paths;
}

/**
 * Begins an update from a trusted cache, or from none, by the stamps of its folders and files. `also` is looked at
 * whatever they say, and `onChanged` hears early of each file whose stamp differs.
 */
export function lookByStamps(
  project: Project,
  index: CacheIndex | undefined,
  also: Iterable<string>,
  onChanged: (path: string) => void,
): Look | undefined {
  const { root } = project;
  if (!isLocal(root)) return undefined;
  const last = index?.header.project_path === root ? index.header.folders : undefined;
  // First, so that a parser starts while the rest is looked at.
  const changed = index && last ? withStat(root, true, (stat) => changedFiles(stat, index.files, onChanged)) : [];
  const { exact, quick } = gitViewKeys(root);
  const digestOf = (key: string): string => sha256(`${root}\0${project.stateDir}\0${key}`);
  const quickKey = quick();
  const quickView = quickKey && digestOf(quickKey);
  const view = quickView && quickView === last?.quickView ? last.view : digestOf(exact());
  const stored = last?.view === view ? last : undefined;
  const stamps = new Map(stored?.stamps);
  let within = index && stored && changesInFolders(root, stamps, index);
  if (index && stored && within) {
    for (const path of [...changed, ...also, ...unprovenPaths(root, stored, index.skipped)]) within.add(path);
    if (within.has("")) within = undefined;
  }
  const isWalked = (path: string): boolean => !within || isCovered(within, path);
  const walked = new Map<string, string>();
  const unsure = new Set<string>();
  let listed: readonly string[] = [];
  return {
    within,
    lacksStamps: !stored,
    list(observer) {
      if (within?.size === 0) return { files: [], skipped: [] };
      const device = statusOf(root)?.dev;
      const record = (path: string): void => {
        if (!isWalked(path)) return;
        const [now, status] = [Date.now(), statusOf(`${root}/${path}`)];
        walked.set(path, status && (status.dev === device || isLocal(`${root}/${path}`)) ? keyOf(status, now) : "");
      };
      const listing = listProject(project, within, {
        ...observer,
        enter: record,
        rules: (dir) => record(childOf(dir, IGNORE_FILE)),
        repository: (dir) => unsure.add(dir),
        // A changed ignore file has its whole folder listed.
        passedBefore: (path, isFolder) =>
          isFolder ? stamps.has(path) && baseOf(path) !== IGNORE_FILE : !!index && !!rowAt(index.files, path),
      });
      // A link may come to lead elsewhere, with no change to its own folder.
      for (const { path } of listing.skipped) if (!isSecret(path)) unsure.add(path);
      listed = listing.files;
      return listing;
    },
    stamps(files): FolderStamps {
      // Whatever has a stamp lies in a folder that has one.
      const hasWalkedAny = !within || [...within].some((path) => stamps.has(path));
      const kept = hasWalkedAny ? [...stamps].filter(([path]) => !isWalked(path)) : stamps;
      // Such as a map of ours, which may be overwritten with something else.
      const unrecorded = listed.filter((path, at) => files[at]?.path !== path && !rowAt(files, path));
      return { view, quickView, stamps: [...kept, ...walked], unsure: [...new Set([...unsure, ...unrecorded])] };
    },
  };
}
