// Hears what changes in the folders that a walk has entered, and looks for itself wherever no event would come.
import { accessSync, constants, type Stats, statSync, watch as watchTree } from "node:fs";
import { baseOf, childOf, dirOf } from "../../../base/files/paths.ts";
import { stampOf } from "../../../base/files/stamp.ts";
import { isLocal } from "../../../base/io/file-system.ts";
import type { Inotify } from "../../../base/io/inotify.ts";
import type { Project } from "../../../base/io/project.ts";
import { gitDirOf } from "../../../base/io/repository.ts";
import { pathFromRoot, realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { TEMP_SUFFIX } from "../../../base/io/write.ts";
import { DECIDING_NAMES, gitViewKey, type Listing, listProject, type Observer } from "../../../hash/io/walk.ts";

/** Gives another text whenever what it looks at has changed. */
type Probe = () => string;

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Where a path leads, and the stamp of that. A racy stamp gives a new text each time. */
function fileKey(absolute: string): string {
  const stamp = attempt(() => stampOf(statSync(absolute), Date.now()));
  return `${realLocation(absolute)} ${JSON.stringify(stamp)} ${stamp?.racy && performance.now()}`;
}

function rootKey(root: string): string {
  const { dev, ino } = statusOf(root) ?? {};
  return `${dev} ${ino} ${gitDirOf(root)} ${gitViewKey(root)}`;
}

/** The watches of one project. The listener gets the project path at or under which something has changed. */
export class FolderWatch {
  readonly #inotify: Inotify | undefined;
  readonly #listener: (path: string) => void;
  readonly #folders = new Map<number, string>();
  readonly #probes = new Map<string, { probe: Probe; last: string }>();
  /** The inode of each file that is probed. */
  readonly #linked = new Map<string, number>();
  #hints: object | undefined;
  /** Why silence does not prove that nothing has changed, if it does not. */
  problem: string | undefined;

  constructor(inotify: Inotify | undefined, listener: (path: string) => void) {
    this.#inotify = inotify;
    this.#listener = listener;
  }

  /** Passes on the events so far. The queue is short, so call it often. */
  drain(): void {
    for (const { watch, name, isLoss, isEnd } of this.#inotify?.read() ?? []) {
      const dir = isLoss ? "" : this.#folders.get(watch);
      if (isEnd) this.#folders.delete(watch);
      if (dir === undefined || name.endsWith(TEMP_SUFFIX)) continue;
      const path = name === "" ? dir : childOf(dir, name);
      this.#listener(DECIDING_NAMES.has(baseOf(path)) ? dirOf(path) : path);
    }
  }

  /** Looks at all that sends no event: git's rules, links, and files that have another name or are mounts. */
  probe(): void {
    for (const [path, entry] of this.#probes) {
      const now = entry.probe();
      if (now !== entry.last) this.#listener(path);
      entry.last = now;
    }
  }

  /** Lists the project, or a part. Each folder is watched before it is read, so no change slips between. */
  list(project: Project, within: ReadonlySet<string> | undefined, { found }: Observer = {}): Listing {
    const { root } = project;
    const entered = new Set<number>();
    const devices = new Map<string, number | undefined>();
    const hadProbe = new Set(within ? [] : this.#probes.keys());
    if (!within) {
      // What an earlier probe would have seen must not be lost with it.
      this.probe();
      this.#probes.clear();
      this.#linked.clear();
      this.problem = this.#inotify ? undefined : "inotify is not available";
    }
    if (process.platform === "darwin") this.#hints ??= attempt(() => this.#hintsFrom(root));
    if (!within) this.#depend("", () => rootKey(root));
    const observer: Observer = {
      enter: (dir) => {
        devices.set(dir, statusOf(`${root}/${dir}`)?.dev);
        this.#watch(`${root}/${dir}`, dir, entered);
      },
      repository: (dir) => this.#depend(dir, () => rootKey(`${root}/${dir}`)),
      found: (path) => {
        const status = this.problem ? undefined : statusOf(`${root}/${path}`);
        if (status && !isHeard(status, devices.get(dirOf(path)))) {
          // A new link sends no event for the file's other names, and any file of the project may be one of them.
          if (status.nlink > 1 && this.#linked.get(path) !== status.ino && within) this.#listener("");
          this.#linked.set(path, status.ino);
          this.#depend(path, () => fileKey(`${root}/${path}`));
        }
        found?.(path);
      },
    };
    const listing = listProject(project, within, observer);
    for (const { path } of listing.skipped) {
      if (!statusOf(`${root}/${path}`)?.isSymbolicLink()) continue;
      // It may have changed since the walk looked.
      if (!hadProbe.has(path) && !this.#probes.has(path)) this.#listener(path);
      this.#depend(path, () => linkKey(root, path));
    }
    for (const watch of within ? [] : this.#folders.keys()) {
      if (!entered.has(watch) && this.#folders.delete(watch)) this.#inotify?.remove(watch);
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

  #watch(absolute: string, dir: string, entered: Set<number>): void {
    if (!this.#inotify) return;
    const watch = this.#inotify.add(absolute);
    // A folder that is gone or closed to us has no files in the map, and the one above it hears when that changes.
    if (watch < 0) {
      const isReadable = attempt(() => accessSync(`${absolute}/`, constants.R_OK) ?? true);
      if (isReadable) this.problem = "the system's limit on watches is reached";
      return;
    }
    if (entered.has(watch)) this.problem = "a folder is mounted twice";
    if (!isLocal(absolute)) this.problem = "the file system may be written from elsewhere";
    entered.add(watch);
    this.#folders.set(watch, dir);
  }
}

/** Whether the watch of a file's folder hears every write to it. */
function isHeard(status: Stats, folderDevice: number | undefined): boolean {
  return status.isFile() && status.nlink === 1 && status.dev === folderDevice;
}

/** What decides whether a link is listed. */
function linkKey(root: string, path: string): string {
  const target = realLocation(`${root}/${path}`);
  return `${pathFromRoot(root, target)} ${statusOf(target)?.mode}`;
}
