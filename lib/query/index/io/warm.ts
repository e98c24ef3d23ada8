// Keeps an existing index warm in the background, so that the next query finds nothing to parse.
import { later } from "../../../base/io/kept.ts";
import type { Project } from "../../../base/io/project.ts";
import { startDetached } from "../../../base/io/runtime.ts";
import { watcherOf } from "../../../patch/io/kept-cache.ts";
import { hasStore } from "./store.ts";

/** So few files are indexed in less time than another process takes to start. */
export const FEW_FILES = 100;

/** Whether a query has built any part of the index. */
export function hasIndex(project: Project): boolean {
  return hasStore(project, "symbols") || hasStore(project, "search");
}

/**
 * Starts a process that brings the index up to date with the stored cache, and does not wait. It builds a first one only for the parts in `build`.
 * A resident process does it itself, after it has answered, unless it is so much work that it is done `apart`.
 */
export async function warmIndex(project: Project, { build = [] as string[], apart = false } = {}): Promise<void> {
  if (build.length === 0 && !hasIndex(project)) return;
  const watcher = watcherOf(project);
  if (watcher && build.length === 0 && !apart) {
    return later("index", 0, async () => {
      const { catchUpIndex } = await import("./catch-up.ts");
      if (watcher.files) await catchUpIndex(project, watcher.files, { lockTimeout: 0 });
    });
  }
  // The next query does the work if this process cannot.
  startDetached("lib/query/index/io/warm-child", [project.root, project.stateDir, ...build]);
}
