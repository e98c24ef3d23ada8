// Knows which paths can have changed since a list of files was last right, so that a sweep may look at those alone.
import { rowAt, rowsWithin } from "../../../base/files/paths.ts";
import { unreadablePaths } from "../../../base/files/skipped.ts";
import { isAsStamped } from "../../../base/files/stamp.ts";
import type { Inotify } from "../../../base/io/inotify.ts";
import type { Project } from "../../../base/io/project.ts";
import { type Stat, withStat } from "../../../base/io/statx.ts";
import type { CacheIndex } from "../../cache/header.ts";
import type { FileState } from "../../snapshot.ts";
import type { Look } from "../survey.ts";
import { FolderWatch } from "./folders.ts";

type Known = Pick<CacheIndex, "files" | "skipped">;

/** With more changed paths than this, a sweep is as quick. */
const MOST_PATHS = 20_000;

function isSame({ path, stamp }: FileState, stat: Stat): boolean {
  const status = stat(path);
  return status !== undefined && isAsStamped(stamp, status);
}

/** The changes of one project. */
export class Watcher {
  readonly folders: FolderWatch;
  /** Hears of each path that changes. */
  listener: ((path: string) => void) | undefined;
  /** Counts changes. Each changed path has the count of its latest, and each list of files the count when it was right. */
  #clock = 0;
  readonly #changed = new Map<string, number>();
  readonly #settled = new WeakMap<Known["files"], number>();
  /** What changed up to this count has been forgotten. */
  #horizon = 0;
  #latest: { project: Project; state: Known } | undefined;

  constructor(inotify: Inotify | undefined) {
    this.folders = new FolderWatch(inotify, (path) => this.touch(path));
  }

  /** The files as the last update found them. It is the same list for as long as nothing changes. */
  get files(): Known["files"] | undefined {
    return this.#latest?.state.files;
  }

  /** Notes that something at or under a path may have changed. */
  touch(path: string): void {
    this.#changed.set(path, ++this.#clock);
    if (path === "" || this.#changed.size > MOST_PATHS) this.#forget(this.#clock);
    this.listener?.(path);
  }

  /** Begins an update from a known state, or from none. `also` is looked at whatever has been heard. */
  look(project: Project, known: Known | undefined, also: Iterable<string>): Look {
    this.folders.drain();
    this.folders.probe();
    const since = (known && this.#settled.get(known.files)) ?? -1;
    const paths = new Set([...unreadablePaths(known?.skipped ?? []), ...also]);
    const isProven = since >= this.#horizon && this.folders.problem === undefined && !paths.has("");
    // A whole walk may be under other settings, and end watches that an earlier state relies on.
    this.#forget(isProven ? since : ++this.#clock);
    const within = isProven ? new Set([...paths, ...this.#changed.keys()]) : undefined;
    const began = this.#clock;
    const part = within && (within.size === 0 ? { files: [], skipped: [] } : this.folders.list(project, within));
    // That listing may itself have cast doubt on every file.
    if (part && since < this.#horizon) return this.look(project, known, paths);
    return {
      within,
      list: (observer) => part ?? this.folders.list(project, undefined, observer),
      recheck: (path) => this.#changed.set(path, ++this.#clock),
      settle: (state) => {
        this.#settled.set(state.files, began);
        if (began >= this.#horizon) this.#latest = { project, state };
      },
    };
  }

  /** The files that are not as the last update found them. A write through an open `mmap` sends no event. */
  changedAmong(paths: Iterable<string>): string[] {
    if (!this.#latest) return [];
    const { project, state } = this.#latest;
    return withStat(project.root, true, (stat) =>
      [...paths].filter((path) => {
        const file = rowAt(state.files, path);
        return file && !isSame(file, stat);
      }),
    );
  }

  /** Whether any of these paths was a part of the project, or is one now. A busy ignored log is not. */
  matters(paths: ReadonlySet<string>): boolean {
    if (!this.#latest || paths.has("") || paths.has("freshmap.json")) return true;
    const { project, state } = this.#latest;
    const { files, skipped } = this.folders.list(project, paths);
    return (
      files.length + skipped.length + rowsWithin(state.files, paths).size + rowsWithin(state.skipped, paths).size > 0
    );
  }

  /** Compares the whole project with the last update, and notes whatever differs, for the next one. */
  sweep(): void {
    if (!this.#latest) return;
    const { project, state } = this.#latest;
    const { files, skipped } = this.folders.list(project, undefined);
    const unknown = new Set(files);
    withStat(project.root, true, (stat) => {
      for (const file of state.files)
        if (!unknown.delete(file.path) || file.stamp.racy || !isSame(file, stat)) this.touch(file.path);
    });
    for (const path of [...unknown, ...[...skipped, ...state.skipped].map((each) => each.path)]) this.touch(path);
  }

  #forget(upTo: number): void {
    for (const [path, at] of this.#changed) if (at <= upTo) this.#changed.delete(path);
    this.#horizon = upTo;
  }
}
