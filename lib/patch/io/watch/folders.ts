// Hears what changes in the folders and files that a walk has found, and looks for itself wherever no event would come.
import { accessSync, constants, watch as watchTree } from "node:fs";
import { unlessThrown } from "../../../base/failure.ts";
import { baseOf, childOf, dirOf } from "../../../base/files/paths.ts";
import { isLocal } from "../../../base/io/file-system.ts";
import type { Inotify } from "../../../base/io/inotify.ts";
import type { Project } from "../../../base/io/project.ts";
import { gitDirOf } from "../../../base/io/repository.ts";
import { pathFromRoot, realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { TEMP_SUFFIX } from "../../../base/io/write.ts";
import { DECIDING_NAMES, gitViewKey, type Listing, listProject, type Observer } from "../../../hash/io/walk.ts";
import { currentStamp } from "../read-source.ts";

/** Gives another text whenever what it looks at has changed. */
type Probe = () => string;

/** The stamp of the file that a path leads to. A racy stamp gives a new text each time. */
function fileKey(absolute: string): string {
  const stamp = currentStamp(absolute, Date.now());
  return stamp?.racy ? `${performance.now()}` : `${JSON.stringify(stamp)}`;
}

function rootKey(root: string): string {
  const { dev, ino } = statusOf(root) ?? {};
  return `${dev} ${ino} ${gitDirOf(root)} ${gitViewKey(root)}`;
}

/** Files are watched only while the project holds less than this share of the user's watches. Editors need them too. */
const SHARE_OF_WATCHES = 0.5;

/**
 * The watches of one project. The listener gets the project path at or under which something has changed.
 *
 * A folder's watch hears only of what is done through the names in that folder. A file can be given another name
 * anywhere and be written through it, so each file is watched too, or else probed.
 */
export class FolderWatch {
  readonly #inotify: Inotify | undefined;
  readonly #listener: (path: string) => void;
  /** The folder or file of each watch. */
  readonly #watched = new Map<number, string>();
  readonly #probes = new Map<string, { probe: Probe; last: string }>();
  #mostWatches: number;
  #hints: object | undefined;
  /** Why silence does not prove that nothing has changed, if it does not. */
  problem: string | undefined;

  constructor(inotify: Inotify | undefined, listener: (path: string) => void) {
    this.#inotify = inotify;
    this.#listener = (path) => listener(DECIDING_NAMES.has(baseOf(path)) ? dirOf(path) : path);
    this.#mostWatches = (inotify?.limit ?? 0) * SHARE_OF_WATCHES;
  }

  /** Passes on the events so far. The queue is short, so call it often. */
  drain(): void {
    for (const { watch, name, isLoss, isEnd } of this.#inotify?.read() ?? []) {
      const path = isLoss ? "" : this.#watched.get(watch);
      if (isEnd) this.#watched.delete(watch);
      if (path !== undefined && !name.endsWith(TEMP_SUFFIX)) this.#listener(name === "" ? path : childOf(path, name));
    }
  }

  /** Looks at all that sends no event: git's rules, links, and files that have another name, are mounts or have no watch. */
  probe(): void {
    for (const [path, entry] of this.#probes) {
      const now = entry.probe();
      if (now !== entry.last) this.#listener(path);
      entry.last = now;
    }
  }

  /** Lists the project, or a part. Each folder and file is watched before it is read, so no change slips between. */
  list(project: Project, within: ReadonlySet<string> | undefined, { found }: Observer = {}): Listing {
    const { root } = project;
    const entered = new Set<number>();
    const devices = new Map<string, number | undefined>();
    const hadProbe = new Set(within ? [] : this.#probes.keys());
    if (!within) {
      // What an earlier probe would have seen must not be lost with it.
      this.probe();
      this.#probes.clear();
      this.problem = this.#inotify ? undefined : "inotify is not available";
    }
    if (process.platform === "darwin") this.#hints ??= unlessThrown(() => this.#hintsFrom(root));
    if (!within) this.#depend("", () => rootKey(root));
    const follow = (path: string): void => {
      if (this.problem) return;
      const absolute = `${root}/${path}`;
      const watch = (within ? this.#watched : entered).size < this.#mostWatches ? this.#add(absolute) : -1;
      const status = statusOf(absolute);
      // A watch stands for one path, so it will not do for a file that has several.
      const isPlain = status?.isFile() && status.nlink === 1 && status.dev === devices.get(dirOf(path));
      if (watch >= 0 && isPlain && (!entered.has(watch) || this.#watched.get(watch) === path)) {
        entered.add(watch);
        this.#watched.set(watch, path);
        return;
      }
      if (watch >= 0 && !this.#watched.has(watch)) this.#inotify?.remove(watch);
      this.#depend(path, () => (status?.isSymbolicLink() ? linkKey(root, path) : "") + fileKey(absolute));
    };
    const listing = listProject(project, within, {
      enter: (dir) => {
        devices.set(dir, statusOf(`${root}/${dir}`)?.dev);
        this.#watchFolder(`${root}/${dir}`, dir, entered);
      },
      repository: (dir) => this.#depend(dir, () => rootKey(`${root}/${dir}`)),
      // It may ignore itself, and then is not among the files.
      rules: (dir) => follow(childOf(dir, ".gitignore")),
      found: (path) => {
        follow(path);
        found?.(path);
      },
    });
    for (const { path } of listing.skipped) {
      if (!statusOf(`${root}/${path}`)?.isSymbolicLink()) continue;
      // It may have changed since the walk looked.
      if (!hadProbe.has(path) && !this.#probes.has(path)) this.#listener(path);
      this.#depend(path, () => linkKey(root, path));
    }
    for (const watch of within ? [] : this.#watched.keys()) {
      if (!entered.has(watch) && this.#watched.delete(watch)) this.#inotify?.remove(watch);
    }
    return listing;
  }

  /** macOS tells of a whole tree's changes at no cost, though late. That proves nothing, but wakes `map --watch`. */
  #hintsFrom(root: string): object {
    const heard = (_: string, path: string | null): unknown =>
      path?.endsWith(TEMP_SUFFIX) || this.#listener(path ?? "");
    return watchTree(root, { recursive: true }, heard).on("error", () => {});
  }

  #depend(path: string, probe: Probe): void {
    const [earlier, last] = [this.#probes.get(path), probe()];
    // Whatever this walk does not cover still rests on the earlier look.
    if (earlier && earlier.last !== last) this.#listener(path);
    this.#probes.set(path, { probe, last });
  }

  /** Returns the watch's number, or -1. Once the user's watches have run out, later walks take fewer for files. */
  #add(absolute: string): number {
    const watch = this.#inotify?.add(absolute) ?? -1;
    if (watch < 0 && isReadable(absolute)) this.#mostWatches = Math.min(this.#mostWatches, this.#watched.size / 2);
    return watch;
  }

  #watchFolder(absolute: string, dir: string, entered: Set<number>): void {
    if (!this.#inotify) return;
    const watch = this.#add(absolute);
    // A folder that is gone or closed to us has no files in the map, and the one above it hears when that changes.
    if (watch < 0) {
      if (isReadable(`${absolute}/`)) this.problem = "the system's limit on watches is reached";
      return;
    }
    if (entered.has(watch)) this.problem = "a folder is mounted twice";
    if (!isLocal(absolute)) this.problem = "the file system may be written from elsewhere";
    entered.add(watch);
    this.#watched.set(watch, dir);
  }
}

function isReadable(absolute: string): boolean {
  return unlessThrown(() => accessSync(absolute, constants.R_OK) ?? true) ?? false;
}

/** What decides whether a link is listed. */
function linkKey(root: string, path: string): string {
  const target = realLocation(`${root}/${path}`);
  return `${pathFromRoot(root, target)} ${statusOf(target)?.mode}`;
}
