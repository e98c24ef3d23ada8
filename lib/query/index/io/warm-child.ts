// The background process that brings an existing index up to date with the stored cache. It changes nothing else.
import { setPriority } from "node:os";
import { openProject } from "../../../base/io/project.ts";
import { openCache, statePaths } from "../../../patch/io/cache-file.ts";
import { catchUpIndex } from "./catch-up.ts";

/** After a burst of edits, processes that still wait for the lock give up. */
const LOCK_SECONDS = 5;
const LOW_PRIORITY = 10;

const [root, stateDir, ...build] = process.argv.slice(2);
try {
  setPriority(LOW_PRIORITY);
} catch {
  // It runs at a lower priority already.
}
const project = await openProject({ root, stateDir });
const cache = openCache(project, statePaths(project).cache);
if (cache?.state === "whole") await catchUpIndex(project, cache.index.files, { lockTimeout: LOCK_SECONDS, build });
